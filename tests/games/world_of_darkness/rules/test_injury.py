"""Wounds, and what Kindred do about them."""

import pytest

from tests.games.world_of_darkness.helpers import (
    ARMOUR,
    act,
    fight,
    grappling,
    harm,
    next_turn,
    one,
    roll,
    track,
)
from tracker.engine.gm import edits


@pytest.mark.parametrize(
    ("before", "amount", "kind", "after"),
    [
        ({"bashing": 7}, 2, "bashing", "2L 5B"),
        ({"bashing": 6, "lethal": 1}, 1, "aggravated", "1A 1L 5B"),
        ({"lethal": 7}, 2, "aggravated", "2A 5L"),
        ({"lethal": 7}, 30, "bashing", "7A"),
    ],
)
def test_a_full_track_worsens(before, amount, kind, after):
    """WD-26."""
    play = fight("Dario", "Isolde")
    play.set("Isolde", **before)
    harm(play, "Isolde", amount, kind)
    assert track(play, "Isolde") == after


@pytest.mark.parametrize(("marks", "pool", "speed"), [(5, 4, 11), (6, 3, 10), (7, 2, 9), (8, 1, 8)])
def test_wounds_slow_pools_and_speed_but_not_defense(marks, pool, speed):
    """WD-27, with a condition penalty of 1."""
    play = fight("Gregor", "Thug")
    play.set("Gregor", bashing=marks, penalty=-1)
    assert act(play, "Gregor", "attack", "Thug", 0) == pool
    assert [play.tile("Gregor", tile).value for tile in ("Speed", "Defense")] == [str(speed), "2"]


def test_a_mortal_with_a_full_track_rolls_each_slot_and_is_out_until_healed():
    """WD-28."""
    play = fight("Dario", "Thug")
    play.set("Thug", bashing=7)
    assert (roll(play.next(), 1), play.active) == (2, "Thug")
    roll(next_turn(play).next(), 0)
    assert (play.active, play.face("Thug").fallen) == ("Lookout", "Out until healed")
    next_turn(play).declare("Thug", "gm-healing").choose("Thug", "Healing", 1)
    assert (play.next().active, track(play, "Thug")) == ("Thug", "6B")


@pytest.mark.parametrize(("stabilized", "after"), [(False, "1A 6L"), (True, "7L")])
def test_the_dying_worsen_every_twenty_turns(stabilized, after):
    """WD-28."""
    play = fight("Dario", "Thug")
    play.set("Thug", lethal=7, stabilized=stabilized)
    for _ in range(19):
        next_turn(play)
    assert track(play, "Thug") == "7L"
    assert track(next_turn(play), "Thug") == after


@pytest.mark.parametrize(("name", "fate"), [("Thug", "Dead"), ("Isolde", "Final Death")])
def test_all_aggravated_is_the_end(name, fate):
    """WD-28."""
    play = fight("Dario", name)
    harm(play, name, 7, "aggravated")
    assert play.face(name).fallen == fate


def test_the_helpless_and_the_killing_blow():
    """WD-29: 6 dice, and 2 for lying prone."""
    play = grappling("Gregor", "Dario")
    play.add(one("Thug")).roll("Thug", "Initiative", "=50")
    assert play.refusals("Thug", "killing-blow") == ["WD-29"]
    play.declare("Dario", "gm-condition").choose("Dario", "Condition", "Bound")
    assert (play["Gregor"].condition.holds, play.refusals("Dario", "dodge")) == ((), ["WD-29"])
    assert play.declare("Thug", "killing-blow").run.done
    assert track(play, "Dario") == "7B"  # Less 1 for Iron Skin.


@pytest.mark.parametrize(("armour", "wound"), [(None, "1B"), (ARMOUR["Vest"], "")])
def test_a_dramatic_knockdown(armour, wound):
    """WD-22: an action already spent costs no later one."""
    play = fight(one("Thug", dexterity=1, athletics=0, armour=armour), "Dario").next()
    play.declare("Thug", "gm-condition").choose("Thug", "Condition", "Knockdown roll")
    play.roll("Thug", "Knockdown", 1)
    assert (track(play, "Thug"), play.refusals("Thug", "move")) == (wound, ["WD-22"])
    assert play.refusals("Thug", "stand")[0] == "WD-22"
    assert next_turn(play).refusals("Thug", "stand") == []


@pytest.mark.parametrize(
    ("potency", "most", "limit"),
    list(
        zip(
            range(1, 11),
            (10, 11, 12, 13, 14, 15, 20, 30, 50, 100),
            (1, 1, 1, 2, 2, 3, 5, 7, 10, 15),
            strict=True,
        )
    ),
)
def test_vitae_by_blood_potency(potency, most, limit):
    """WD-31."""
    play = fight(one("Gregor", blood_potency=potency), "Thug").declare("Gregor", "attack", "Thug")
    assert play.choose("Gregor", "Vitae: +2 dice each", limit + 1).refused == "WD-31"
    assert roll(play.choose("Gregor", "Vitae: +2 dice each", limit), 0) == 5 + 2 * limit
    assert play["Gregor"].condition.vitae == most - limit


def test_vitae_heals_reflexively():
    """WD-31."""
    play = fight("Thug", "Gregor")
    play.set("Gregor", bashing=3, lethal=2)
    assert track(play.declare("Gregor", "heal"), "Gregor") == "2L 1B"
    assert track(play.declare("Gregor", "heal"), "Gregor") == "1L 1B"
    assert (play.refusals("Gregor", "heal"), play["Gregor"].turn.action) == (["WD-31"], "ready")


def test_celerity_counts_without_defense_and_never_decays():
    """WD-32."""
    play = fight("Ruth", "Isolde", yards=10).declare("Isolde", "celerity")
    assert act(play, "Ruth", "gunslinger", "Isolde", 0, 0) == [6, 3]
    assert act(next_turn(play), "Ruth", "attack", "Isolde", 0) == 8


def test_vigor_and_claws():
    """WD-33."""
    play = fight("Gregor", "Thug").declare("Gregor", "claws").declare("Gregor", "vigor")
    assert (play.active, play["Gregor"].condition.vitae) == ("Thug", 11)
    assert act(next_turn(play), "Gregor", "attack", "Thug", 2) == 4 + 2 + 3 + 1 - 2
    assert (track(play, "Thug"), play.tile("Gregor", "Speed").value) == ("2A", "13")


def test_resilience_softens_so_many_in_all_and_its_boxes_go_with_it():
    """WD-33."""
    play = fight("Gregor", "Thug").declare("Gregor", "resilience")
    harm(play, "Gregor", 1, "aggravated")
    harm(play, "Gregor", 2, "aggravated")
    harm(play, "Gregor", 7, "bashing")
    assert track(play, "Gregor") == "1A 2L 7B"
    play.do(edits.END_FIGHT)
    assert track(play, "Gregor") == "1A 4L 3B"


@pytest.mark.parametrize(("vitae", "refused"), [(1, []), (0, ["WD-31"])])
def test_the_last_vitae_can_be_spent(vitae, refused):
    """WD-31."""
    play = fight("Isolde", "Thug")
    play.set("Isolde", vitae=vitae)
    assert play.refusals("Isolde", "celerity") == refused
