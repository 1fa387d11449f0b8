"""Initiative, slots, holding and moving."""

import pytest

from tests.games.world_of_darkness.helpers import (
    act,
    chips,
    fight,
    gang,
    harm,
    next_turn,
    one,
    roll,
    setup,
    track,
    until,
    weapon,
)
from tracker.engine.fight.fight import Fight
from tracker.forecast import automatic
from tracker.games.world_of_darkness.game import GAME
from tracker.games.world_of_darkness.model.facts import DISTANCE


def order(play):
    return [play.state[who].name for who in GAME.turns.order(play.state)]


def test_surprise():
    """WD-1."""
    play = setup(["Thug", "Ruth"], "Dario").begin()
    for name in ("Thug", "Ruth"):
        play.choose(name, "Roll for surprise", True)
    for name, total in (("Thug", 20), ("Ruth", 5), ("Dario", 10), ("Lookout", 1)):
        play.roll(name, "Initiative", f"={total}")
    assert play.roll("Thug", "Surprise", 0).total == 4
    play.roll("Ruth", "Surprise", 1)
    assert play.active == "Dario"
    assert act(play, "Dario", "attack", "Thug", 0) == 8
    assert play.active == "Ruth"
    assert (next_turn(play).active, play.tile("Thug", "Defense").value) == ("Thug", "2")


def test_initiative_adds_the_modifier_and_wounds_once_and_ties_go_to_the_modifier():
    """WD-2."""
    play = setup(["Dario", "Mei"], "Gregor")
    play.set("Gregor", bashing=7)
    play.begin()
    for name, die in (("Dario", 6), ("Mei", 3), ("Gregor", 10), ("Lookout", 1)):
        play.roll(name, "Initiative", die)
    play.set("Mei", bashing=7)
    assert [f.condition.initiative for f in next_turn(play).state.combatants] == [10, 10, 12, 5]
    assert order(play) == ["Gregor", "Mei", "Dario", "Lookout"]


def test_a_roll_off_is_made_once_and_kept():
    """WD-2."""
    names, thugs = gang(4)
    play = fight(thugs, "Dario", initiative=dict.fromkeys(names, 40))
    rolled = {name: play[name].condition.roll_off for name in names}
    assert len(set(rolled.values())) == 4
    assert order(play)[:4] == sorted(names, key=rolled.get, reverse=True)
    before = order(play)
    harm(play, "T2", 5, "bashing")
    play.add(one("Thug", "Late")).roll("Late", "Initiative", "=40")
    assert [name for name in order(next_turn(play)) if name != "Late"] == before


def test_one_action_in_ones_own_slot_and_a_new_turn_resets():
    """WD-3."""
    play = fight("Dario", "Thug")
    assert play.refusals("Thug", "attack") == ["WD-3"]
    act(play, "Dario", "brutal-blow", "Thug", 1)
    assert (play.active, play.refusals("Dario", "attack")) == ("Thug", ["WD-3"])
    assert (track(play, "Thug"), play.tile("Thug", "Defense").value) == ("1L", "1")
    assert next_turn(play).refusals("Dario", "haymaker") == []
    assert play.refusals("Dario", "brutal-blow") == []
    assert (chips(play, "Dario")[0], play.tile("Thug", "Defense").value) == ("Open", "2")


def test_a_close_attack_includes_a_move_and_a_charge_doubles_it():
    """WD-3, WD-12: Speed 10, and a reach of 2."""
    play = fight("Thug", "Dario", yards=12)
    assert play.declare("Thug", "attack", "Dario").refused is None
    assert play.choose("Dario", "Distance", 13).refused == "WD-3"
    assert play.run.refusal.remedy.label == "Charge"
    play.choose("Thug", "Effort", "Charge")
    assert play.choose("Dario", "Distance", 23).refused == "WD-3"
    play.choose("Dario", "Distance", 22)
    assert roll(play, 0) == 3
    assert play.state.engaged_with(play.id("Thug")) == [play.id("Dario")]
    assert play.tile("Thug", "Defense").value == "0"


def test_moving_is_free_and_running_is_the_action():
    """WD-3."""
    play = fight("Thug", "Dario", yards=40).declare("Thug", "move", "Dario")
    assert (play.active, play.state.fact(DISTANCE, play.id("Thug"), play.id("Dario"))) == (
        "Thug",
        30,
    )
    assert play.declare("Thug", "move", "Dario").refused == "WD-3"
    play.cancel()
    play.declare("Thug", "run", "Dario")
    assert (play.active, play.state.fact(DISTANCE, play.id("Thug"), play.id("Dario"))) == (
        "Dario",
        20,
    )


def test_a_holder_steps_in_and_the_slot_then_goes_on():
    """WD-4, WD-5."""
    play = fight("Dario", "Thug").declare("Dario", "hold")
    assert play.active == "Thug"
    assert play.start(play.face("Dario").cut_in.move).active == "Dario"
    act(play, "Dario", "attack", "Thug", 1)
    assert (play.active, play["Dario"].condition.initiative) == ("Thug", 30)
    assert play.face("Dario").cut_in is None


def test_an_unused_hold_lets_next_turns_action_come_early_but_only_once():
    """WD-4."""
    play = until(fight("Thug", "Dario"), "Dario").declare("Dario", "hold")
    assert next_turn(play).active == "Thug"
    act(play, "Dario", "attack", "Thug", 1)
    assert play.active == "Thug"
    assert play.next().active == "Lookout"


def test_a_carried_hold_still_has_its_slot():
    """WD-4."""
    play = until(fight("Thug", "Dario"), "Dario").declare("Dario", "hold")
    assert next_turn(play).next().active == "Dario"


def test_rising_above_the_current_slot_is_holding():
    """WD-5, WD-32."""
    play = fight("Dario", "Isolde", initiative={"Dario": 10, "Isolde": 9})
    play.declare("Isolde", "celerity")
    assert (play.active, order(play)[0], play["Isolde"].turn.action) == (
        "Dario",
        "Isolde",
        "holding",
    )
    assert play.tile("Isolde", "Speed").value == "33"
    act(play, "Isolde", "attack", "Dario", 0)
    assert play.next().active == "Lookout"
    assert order(next_turn(play))[0] == "Dario"


def test_sinking_below_the_current_slot_gives_no_second_action():
    """WD-5."""
    play = fight("Dario", "Thug")
    act(play, "Dario", "attack", "Thug", 0)
    play.set("Dario", initiative=1)
    assert (order(play)[:2], play.next().active) == (["Thug", "Dario"], "Lookout")


def test_a_newcomer_above_the_slot_is_holding():
    """WD-5."""
    play = fight("Dario", "Thug")
    play.add(one("Mei")).roll("Mei", "Initiative", "=40")
    assert (play.active, play["Mei"].turn.action) == ("Dario", "holding")


def test_removing_the_one_who_stepped_in_returns_to_the_slot():
    play = fight(["Dario", "Mei"], "Thug").declare("Dario", "hold").declare("Dario", "step-in")
    play.remove("Dario")
    assert play.active == "Mei"


def test_a_lost_action_is_next_turns_if_this_one_is_spent():
    """WD-30, WD-49."""
    play = until(fight("Thug", "Dario"), "Dario")
    act(play, "Dario", "attack", "Thug", 2)
    assert (next_turn(play).active, play.tile("Thug", "Defense").value) == ("Dario", "2")
    assert next_turn(play).active == "Thug"


@pytest.mark.parametrize(
    ("weapons", "sheet", "modifier"),
    [
        ([weapon("Pistol")], {}, 10),
        ([weapon("Crossbow")], {}, 10),
        ([weapon("Pistol", "stowed")], {}, 7),
        ([weapon("Pistol"), weapon("Combat knife", "off")], {"weaponry": 5}, 10),
        (
            [weapon("Pistol"), weapon("Combat knife", "off")],
            {"weaponry": 5, "composure": 3, "firearms": 2},
            8,
        ),
        ([weapon("Combat knife")], {"weaponry": 5}, 8),
    ],
)
def test_shoot_first_and_anticipate_attack_take_the_better_and_lock_nothing(
    weapons, sheet, modifier
):
    """WD-37, WD-63, WD-64, WD-97."""
    ruth = one("Ruth", weapons=weapons, styles={"marksmanship": 1, "spetsnaz": 1}, **sheet)
    play = fight(ruth, "Thug")
    assert (play["Ruth"].condition.initiative_modifier, play["Ruth"].turn.style) == (modifier, "")


@pytest.mark.parametrize(("quick_draw", "later"), [(True, 33), (False, 30)])
def test_shoot_first_from_turn_two_with_quick_draw(quick_draw, later):
    """WD-64."""
    ruth = one("Ruth", weapons=[weapon("Pistol", "stowed")], quick_draw_firearms=quick_draw)
    play = fight(ruth, "Thug").declare("Ruth", "draw")
    assert play["Ruth"].condition.initiative == 30
    assert next_turn(play)["Ruth"].condition.initiative == later


def test_a_held_action_can_be_used_after_the_last_slot():
    """WD-4."""
    play = fight("Dario", "Thug").declare("Dario", "hold").next().next()
    assert (play.active, play.state.round) == (None, 1)
    act(play.declare("Dario", "step-in"), "Dario", "attack", "Thug", 1)
    assert (play.active, play.state.round) == ("Dario", 2)


def test_automatic_play_uses_the_action_that_celerity_leaves_held():
    """WD-5."""
    battle = Fight(GAME, fight("Thug", "Isolde", initiative={"Thug": 10, "Isolde": 9}).state)
    automatic.play(battle, steps=3)
    titles = [entry.title for entry in battle.history.newest_first() if entry.round == 1]
    assert "Isolde: Attack on Thug" in titles
