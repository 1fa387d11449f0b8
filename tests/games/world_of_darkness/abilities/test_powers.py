"""A GM's own powers, and "Something else". Gregor has 13 Vitae, 2 a turn, and 5 Willpower."""

import pytest

from tests.games.world_of_darkness.helpers import act, fight, next_turn, one, roll, track
from tests.support.odds import odds
from tests.support.play import choose_action, itemised
from tracker.engine.abilities import wording
from tracker.engine.fight.actions import quick_offers
from tracker.engine.gm import edits
from tracker.engine.state.effects import Effect
from tracker.games.world_of_darkness.game import GAME

EACH = {"kind": "damage", "amount": {"plus": 1, "per": "success"}}
MAUL = {"name": "Maul", "roll": {"trait": "strength", "plus": "brawl"}, "outcomes": [EACH]}
BITE = {**MAUL, "is_attack": True}


def fixed(kind="damage", plus=2, **more):
    return {"kind": kind, "amount": {"plus": plus}, **more}


def duel(*powers, foes="Ruth", **more):
    return fight(one("Gregor", powers=powers), foes, **more)


def cast(play, *successes, target="Ruth"):
    return act(play, "Gregor", "power:0", target, *successes)


@pytest.mark.parametrize("harm", ["bashing", "lethal", "aggravated"])
def test_each_success_is_a_point_and_the_action_is_spent(harm):
    """WD-3, WD-6, WD-26: no Defense or armour counts against what is no attack."""
    play = duel({**MAUL, "outcomes": [{**EACH, "detail": harm}]})
    assert (cast(play, 3), track(play, "Ruth")) == (7, f"3{harm[0].upper()}")
    assert (play.active, play.refusals("Gregor", "power:0")) == ("Ruth", ["WD-3"])


def test_willpower_that_pays_for_a_power_buys_no_dice():
    """WD-8."""
    play = duel({**MAUL, "pool": "willpower", "cost": 1}).declare("Gregor", "power:0")
    assert play["Gregor"].condition.willpower == 4
    assert play.choose("Gregor", "Willpower: +3 dice", True).refused == "WD-8"


def test_willpower_adds_3_dice_to_a_power():
    """WD-8."""
    play = duel(MAUL).declare("Gregor", "power:0").choose("Gregor", "Willpower: +3 dice", True)
    assert roll(play, 0) == 10


def test_vitae_is_spent_within_the_turns_limit():
    """WD-31."""
    play = duel({"name": "Flush", "trigger": "free", "targets": "self", "pool": "vitae", "cost": 2})
    play.declare("Gregor", "power:0")
    assert (play["Gregor"].condition.vitae, play.refusals("Gregor", "power:0")) == (11, ["WD-31"])
    assert next_turn(play).refusals("Gregor", "power:0") == []


@pytest.mark.parametrize(("theirs", "marks"), [(2, "3L"), (3, "")])
def test_a_contest_needs_more_successes_and_then_uses_them_all(theirs, marks):
    play = duel({**MAUL, "resist": {"trait": "composure", "plus": "blood_potency"}}, foes="Isolde")
    assert (cast(play, 3, theirs, target="Isolde"), track(play, "Isolde")) == ([7, 3 + 2], marks)


@pytest.mark.parametrize(
    ("reach", "yards", "pool"),
    [
        ("touch", 2, 7 - 3 - 1),
        ("thrown", 10, 7 - 3 - 1),
        ("sight", 10, 7 - 2),
        ("yards", 10, 7 - 2),
    ],
)
def test_an_attack_meets_defense_and_armour_as_a_weapon_would(reach, yards, pool):
    """WD-9, WD-10, WD-13: it is no bullet, so the vest leaves it lethal."""
    play = duel({**BITE, "range_kind": reach, "range": 10}, yards=yards)
    assert (cast(play, 2), track(play, "Ruth")) == (pool, "2L")


def test_an_attack_is_refused_beyond_its_range():
    """WD-15."""
    play = duel({**BITE, "range_kind": "yards", "range": 10}, yards=11)
    assert play.declare("Gregor", "power:0").refused == "WD-15"


def test_an_attack_may_be_dodged_and_wears_defense_down():
    """WD-10, WD-11."""
    play = duel(BITE).declare("Gregor", "power:0", "Ruth").choose("Ruth", "Defense", "Dodge")
    assert (roll(play, 0), play["Ruth"].turn.attacks_met) == (7 - 6 - 1, 1)


def test_an_attack_on_two_is_a_roll_for_each():
    """WD-17."""
    play = duel({**BITE, "targets": "several", "most_targets": 2}, foes=["Ruth", "Thug"])
    play.declare("Gregor", "power:0").choose("Gregor", "Targets", ["Ruth", "Thug"])
    assert (roll(play, 1), roll(play, 2)) == (7 - 2 - 3 - 1, 7 - 2 - 2)
    assert (track(play, "Ruth"), track(play, "Thug")) == ("1L", "2L")


def test_ten_sided_dice_are_a_pool_and_armour_may_come_off():
    """WD-6, WD-13: 4, and 2 successes, less the vest's 1."""
    blast = {
        "kind": "damage",
        "amount": {"dice": 4, "sides": 10, "plus": 4},
        "tags": ["less-armour"],
    }
    play = duel({"name": "Blast", "outcomes": [blast]})
    assert (cast(play, 2), track(play, "Ruth")) == (4, "5L")


@pytest.mark.parametrize(
    ("kind", "left"),
    [("any", "1A 1L"), ("bashing", "1A 2L"), ("lethal", "1A 1B"), ("aggravated", "2L 1B")],
)
def test_healing(kind, left):
    """WD-26."""
    play = duel({"name": "Mend", "targets": "self", "outcomes": [fixed("healing", detail=kind)]})
    play.set("Gregor", bashing=1, lethal=2, aggravated=1)
    assert track(play.declare("Gregor", "power:0"), "Gregor") == left


@pytest.mark.parametrize(("successes", "marks"), [(0, ""), (1, "2L 1B")])
def test_a_rider_follows_only_a_hit_that_hurts(successes, marks):
    play = duel({"name": "Venom", "trigger": "hurts", "outcomes": [fixed()]})
    act(play, "Gregor", "attack", "Ruth", successes)
    assert track(play, "Ruth") == marks


def burning(play, name, damage):
    play.declare(name, "gm-condition").choose(name, "Lasts", "fight")
    play.choose(name, "Damage each turn", damage).apply()


def test_damage_each_turn_comes_at_the_slot_once_even_for_one_who_holds():
    """WD-4."""
    play = fight("Thug", "Ruth")
    burning(play, "Ruth", "2")
    play.next().declare("Ruth", "hold").declare("Ruth", "step-in")
    assert track(play, "Ruth") == "2L"


def test_play_goes_on_when_it_fells_the_fighter():
    """WD-28, WD-29."""
    play = fight("Thug", "Ruth")
    burning(play, "Ruth", "7")
    assert (play.next().active, play["Ruth"].out) == ("Lookout", True)


def test_what_comes_as_each_turn_ends_waits_for_the_last_slot():
    play = duel({"name": "Rot", "trigger": "turn-end", "targets": "self", "outcomes": [fixed()]})
    assert (track(play.next(), "Gregor"), track(next_turn(play), "Gregor")) == ("", "2L")


def test_next_ends_although_nobody_will_ever_act():
    """WD-30."""
    lose = {"kind": "condition", "detail": "loses-next-action"}
    play = fight("Thug", "Ruth")
    daze = Effect(
        kind="lasting", label="Daze", lasting={"feature": {"name": "Daze"}, "outcomes": [lose]}
    )
    for each in play.state.combatants:
        play.do(edits.correct(each.change(effects=[daze])))
    assert play.next().active is None


@pytest.mark.parametrize(("physical", "marks"), [(True, "1L"), (False, "")])
def test_a_submission_hold_hurts_before_the_roll(physical, marks):
    """WD-88."""
    play = fight("Thug", "Ruth")
    play.do(edits.correct(play["Thug"].change(effects=[Effect(kind="submission", label="Held")])))
    play.declare("Thug", "something-else").choose("Thug", "Roll a trait", True)
    assert track(play.choose("Thug", "Physical", physical), "Thug") == marks


def test_something_else_as_an_attack_is_kept_as_it_was_played():
    play = fight("Gregor", "Ruth").declare("Gregor", "something-else")
    chips = {
        "Roll a trait": True,
        "Trait": "strength",
        "Plus": "brawl",
        "An attack": True,
        "Result": "damage",
        "Costs": "vitae",
        "Keep on the sheet": True,
    }
    for chip, value in chips.items():
        play.choose("Gregor", chip, value)
    assert itemised(play.roll("Gregor", "Attack", "=2"))["Ruth’s Defense"] == -3
    sheet = play["Gregor"].sheet
    assert (track(play, "Ruth"), wording.of_power(GAME.abilities, sheet, sheet.powers[0])) == (
        "2L",
        "1 Vitae, touch, Strength + Brawl attack: 1 lethal damage per success.",
    )


def test_a_power_is_on_the_bar_and_used_in_automatic_play_but_healing_waits_for_a_wound():
    mend = {"name": "Mend", "targets": "self", "outcomes": [fixed("healing")]}
    state = duel(mend, BITE).state
    assert [o.label for o in quick_offers(state, GAME) if o.group == "Powers"] == ["Maul"]
    assert (
        choose_action(GAME, state.with_combatant(state["c1"].with_sheet(claws=False))).name
        == "Maul"
    )


def test_the_odds_of_an_attack_on_the_first_of_two():
    """WD-6, WD-17: 3 dice at the Thug, and any success is 7 lethal."""
    deadly = {**BITE, "targets": "several", "most_targets": 2, "outcomes": [fixed(plus=7)]}
    play = duel(deadly, foes=["Thug", "Ruth"]).declare("Gregor", "power:0")
    found = odds(play.choose("Gregor", "Targets", ["Thug", "Ruth"])).figures
    assert found == pytest.approx(
        dict.fromkeys(("Succeeds", "Lands", "Wounds", "Drops"), 1 - 0.7**3)
    )
