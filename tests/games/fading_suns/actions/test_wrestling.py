"""Follow-ups and grips."""

import pytest

from tests.games.fading_suns.helpers import (
    cast,
    defence_refusal,
    defend,
    dummy,
    fight,
    goal,
    initiative,
    midround,
    missed,
    new_round,
    set_up,
    statuses,
    vitality,
)
from tests.support.play import itemised
from tracker.games.fading_suns.model.facts import LIGHT


def gripped_by(play, name):
    gripper = play[name].condition.gripped_by
    return gripper and play.state[gripper].name


def test_a_grip():
    """FS-X17, FS-35, FS-36, FS-42."""
    play = set_up(["Brakk", "Ruffian"], "Oriel").begin()
    initiative(play.choose("Brakk", "Opening action", "Grapple"), 15, 14, 16)
    play.declare("Oriel", "hold")
    defend(play.declare("Brakk", "grapple"), "Oriel", "dodge")
    assert play.roll("Brakk", "Attack", 9).total == 12
    assert play.roll("Oriel", "Dodge", 3).total == 14
    assert play.roll("Brakk", "Follow-up", 8).total == 11
    assert play.roll("Oriel", "Escape", 5).total == 13
    assert play.roll("Brakk", "Damage", 1, 3, 6).vp == 2
    play.roll("Oriel", "Armour", 5)
    assert (vitality(play, "Oriel"), gripped_by(play, "Oriel")) == (6, "Brakk")
    play.declare("Ruffian", "strike")
    assert defence_refusal(play, "Oriel") == "FS-36"
    play.cancel()
    new_round(play, 1, 1, 15)
    assert play.refusals("Oriel", "fist") == play.refusals("Oriel", "move") == ["FS-36"]
    assert play.declare("Oriel", "escape").roll("Oriel", "Escape", 10).total == 13
    assert play.roll("Brakk", "Grip", 10).total == 13
    assert gripped_by(play, "Oriel") == "Brakk"
    play.declare("Oriel", "escape").roll("Oriel", "Escape", 11)
    play.roll("Brakk", "Grip", 10)
    assert (gripped_by(play, "Oriel"), play["Brakk"].condition.grip) == (None, None)


def grabbed(name="Brakk", offer="martial-hold"):
    play = midround(name, dummy()).declare(name, offer)
    play.roll(name, "Attack", 6)
    return play.choose(name, "Do damage", False)


def test_an_unresisted_grab_needs_no_roll_and_its_damage_may_be_waived():
    """FS-35."""
    play = grabbed()
    assert play.run.done
    assert (gripped_by(play, "Dummy"), vitality(play, "Dummy")) == ("Brakk", 19)


def test_resisting_is_paid_like_a_defence_and_a_lost_grab_does_no_damage():
    """FS-35, FS-33: the follow-up leaves out the action's -1 and the dark."""
    play = midround("Vesk", dummy())
    play.set_fact(LIGHT, "dark")
    assert play.declare("Vesk", "choke-hold").roll("Vesk", "Attack", 6).total == 9
    plan = play.choose("Dummy", "Resist", "resist").roll("Vesk", "Follow-up", 4)
    assert itemised(plan) == {"Dexterity": 7, "Fight": 6, "Jox Kai Von choke": 1, "VP": 2}
    assert play.roll("Dummy", "Escape", 4).total == 9
    assert play.run.done
    assert (gripped_by(play, "Dummy"), statuses(play, "Dummy")) == (None, ["spent"])


def test_a_jumps_penalty_is_on_the_follow_up_too():
    """FS-21."""
    play = midround("Brakk", dummy()).declare("Brakk", "grapple").choose("Brakk", "Phase", 27)
    assert play.roll("Brakk", "Attack", 3).total == 8
    assert play.choose("Dummy", "Resist", "resist").roll("Brakk", "Follow-up", 3).total == 7


@pytest.mark.parametrize(("die", "metres", "dice"), [(2, 2, 4), (6, 6, 6), (12, 7, 6)])
def test_a_throw(die, metres, dice):
    """FS-35: Corvin's Strength of 7 caps the distance."""
    play = midround("Corvin", dummy()).declare("Corvin", "martial-throw")
    play.roll("Corvin", "Attack", die)
    assert play.roll("Corvin", "Damage", 0).total == dice
    assert play["Dummy"].condition.prone
    assert f"thrown {metres} m, prone" in play.log[-1].results


@pytest.mark.parametrize(("balance", "prone"), [(5, False), (4, True)])
def test_a_trip_kick_hurts_whether_or_not_it_trips(balance, prone):
    """FS-35."""
    play = midround("Ilusen", dummy()).declare("Ilusen", "trip-kick")
    play.roll("Ilusen", "Attack", 3)
    play.choose("Dummy", "Resist", "resist").roll("Ilusen", "Follow-up", 5)
    assert play.roll("Dummy", "Balance", balance).total == 8
    play.roll("Ilusen", "Damage", 2)
    assert (play["Dummy"].condition.prone, vitality(play, "Dummy")) == (prone, 16)


def test_anyone_may_sweep_or_disarm_without_damage():
    """FS-35, FS-43."""
    play = midround("Diego", dummy())
    assert play.declare("Diego", "sweep").roll("Diego", "Attack", 3).total == 11
    assert play.declare("Diego", "unarmed-disarm").roll("Diego", "Attack", 3).total == 10
    play.choose("Dummy", "Resist", "resist").roll("Diego", "Follow-up", 5)
    assert play.roll("Dummy", "Weapon grip", 4).total == 9
    now = play["Dummy"].condition
    assert (now.prone, now.vitality, now.weapons[0].place) == (True, 19, "dropped")


def test_repeating_the_damage():
    """FS-36: once in each later round, with the same VP."""
    play = grabbed()
    assert play.refusals("Brakk", "repeat") == ["FS-36"]
    new_round(play, 15, 1).declare("Brakk", "repeat")
    assert play.roll("Brakk", "Damage", 1, 1, 5, 5).vp == 2
    assert (vitality(play, "Dummy"), gripped_by(play, "Dummy")) == (15, "Brakk")
    assert play.refusals("Brakk", "repeat") == ["FS-36"]


def test_a_grip_tightens_to_ten():
    """FS-36."""
    play, goals = grabbed(), []
    for _ in range(6):
        new_round(play, 1, 2).declare("Dummy", "escape").roll("Dummy", "Escape", 1)
        goals.append(play.roll("Brakk", "Grip", 1).total)
    assert goals == [13, 15, 17, 19, 21, 21]


def test_the_gripper_lets_go_for_free_or_to_do_anything_else():
    """FS-36."""
    play = grabbed().declare("Brakk", "release")
    assert (gripped_by(play, "Dummy"), statuses(play, "Brakk").count("coming")) == (None, 2)
    assert gripped_by(grabbed().declare("Brakk", "move"), "Dummy") is None
    play = initiative(grabbed().add(cast("Ruffian"), side=2), 15).next()
    missed(play, "Ruffian", "Brakk", "dodge")
    assert gripped_by(play, "Dummy") is None


def test_a_choke_hold_knocks_out_from_the_third_repeat():
    """FS-37."""
    play = grabbed("Vesk", "choke-hold")
    for _ in range(3):
        new_round(play, 5, 1).declare("Vesk", "repeat").roll("Vesk", "Damage", 0)
    assert play.roll("Vesk", "Choke", 5).total == 10
    assert play.roll("Dummy", "Breath", 4).total == 18
    assert (play["Dummy"].condition.health, vitality(play, "Dummy")) == ("stable", 13)


def test_a_grip_ends_when_either_falls_or_leaves():
    """FS-31."""
    play = grabbed()
    play.set("Brakk", vitality=0)
    assert gripped_by(play, "Dummy") is None
    play = grabbed()
    play.remove("Dummy")
    assert play["Brakk"].condition.grip is None


def test_the_gm_can_set_and_lift_a_grip():
    play = fight("Brakk", dummy(), at=(1, 5))
    play.set("Dummy", gripped_by=play.id("Brakk"))
    assert goal(play, "Dummy", "escape") == 9
    play.set("Dummy", gripped_by=None)
    assert play["Brakk"].condition.grip is None
