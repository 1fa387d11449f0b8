"""The GM's edits mid-fight, and files that do not hang together."""

import pytest

from tests.games.gurps.helpers import (
    SWORD,
    act,
    defend,
    fight,
    fighter,
    harm,
    hit,
    miss,
    now,
    sword,
    tiles,
    timers,
    until,
)
from tracker.engine.errors import BadInput
from tracker.engine.fight import validation
from tracker.engine.gm import edits
from tracker.engine.state.model import value_at
from tracker.engine.views.forms import Field, Rows
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model.condition import Aim


def edit(play, name, field, value):
    play.apply()
    play.do(edits.set_value(play[name], "sheet", field, value))


def test_a_new_maximum_keeps_the_damage_taken():
    play = harm(fight("Ilyra", "Thug"), "Thug", 3)
    edit(play, "Thug", "st", 14)
    assert now(play, "Thug").hp == 11


def test_corrected_hp_brings_no_death_roll_at_the_next_scratch():
    play = fight("Ilyra", "Thug")
    play.set("Thug", hp=-12)
    assert harm(play, "Thug", 1).run.done


def test_a_renamed_gun_keeps_its_shots_and_a_removed_one_leaves_the_hand():
    play = fight("Juno", "Thug")
    miss(play, "Juno")
    edit(play, "Juno", "weapons.0.name", "Old Faithful")
    assert (sword(play, "Juno").name, sword(play, "Juno").shots) == ("Old Faithful", 37)
    edit(play, "Juno", "weapons", ())
    assert tiles(play, "Juno", "Punch") == (14,)


def test_a_change_of_speed_gives_nobody_a_second_turn():
    """GU-03."""
    play = until(fight("Ilyra", ["Dorn", "Tam"]), "Dorn")
    edit(play, "Ilyra", "speed", 4)
    assert [play.next().active for _ in range(3)] == ["Tam", "Dorn", "Tam"]


def test_a_newcomer_whose_place_has_passed_starts_next_second():
    """GU-03."""
    play = until(fight("Dorn", ["Tam", "Thug"]), "Tam").add(fighter("Ilyra"))
    assert [play.next().active for _ in range(2)] == ["Thug", "Ilyra"]


def test_whoever_leaves_takes_aims_and_openings_along():
    play = fight(["Juno", "Tam"], ["Dorn", "Thug"])
    hit(act(play, "Juno", "aim", on="Dorn"), "Dorn", on="Tam")
    defend(play, "Tam", SWORD, 9)
    play.remove("Dorn")
    assert timers(play, "Juno") == timers(play, "Tam") == []


def test_a_state_that_would_make_a_rule_raise_is_refused():
    play = fight("Sefa", "Thug")
    with pytest.raises(BadInput, match="two weapons named"):
        play.fight.do(edits.set_value(play["Sefa"], "sheet", "weapons.1.name", "Force sword"))
    lost = play.fight.state[play.id("Thug")].with_condition(aim=Aim(foe="gone", weapon="Knife"))
    with pytest.raises(BadInput, match="names no other combatant"):
        validation.check(GAME, play.fight.state.with_combatant(lost))


def test_a_technique_out_of_its_range_is_a_problem():
    """GU-48."""
    (problem,) = GAME.sheet_form(GAME.blank, fighter("Tam", technique={"Beat": 19})).problems
    assert (problem.rule, problem.reason) == ("GU-48", "Beat must be 14 to 18")


@pytest.mark.parametrize("starter", GAME.starters, ids=lambda starter: starter.name)
def test_every_row_of_the_sheet_leads_to_a_value_and_can_be_added(starter):
    def fields(groups):
        for part in (part for group in groups for part in group.parts):
            yield from [part] if isinstance(part, Field) else ()
            yield from fields(part.rows) if isinstance(part, Rows) else ()

    play = fight(starter, fighter("Thug", called="Other"))
    for field in fields(GAME.sheet_form(play.state, play[starter.name]).groups):
        value = value_at(play[starter.name].sheet, field.id)
        if isinstance(field, Rows):
            edit(
                play, starter.name, field.id, (*value, field.add[-1].value) if field.add else value
            )
    assert len(now(play, starter.name).gear) == len(starter.sheet.weapons) + 1
    assert GAME.views.printed_sheet(play.state, play[starter.name]).sections


def test_a_larger_magazine_keeps_the_shots_that_were_fired():
    play = fight("Juno", "Thug")
    (pistol,), (held,) = play["Juno"].sheet.weapons, now(play, "Juno").gear
    play.set("Juno", gear=[held.change(shots=held.shots - 3)])
    larger = pistol.change(gun=pistol.gun.change(shots=500))
    play.do(edits.correct(play["Juno"].with_sheet(weapons=[larger])))
    assert now(play, "Juno").gear[0].shots == 497
