"""Weapons and armor as real sheets have them, and techniques that are attacks."""

from fractions import Fraction

import pytest

from tests.games.gurps.abilities.body_cases import injury_of
from tests.games.gurps.helpers import (
    SWORD,
    act,
    defend,
    defenses,
    effects,
    fight,
    fighter,
    hit,
    level,
    now,
    sword,
    tiles,
    undefended,
)


def wearing(*layers):
    return fighter("Thug", armor=[{"name": "Layer", **layer} for layer in layers])


def swinging(mode, **weapon):
    """Brakka, whose ST is 14 and skill 14."""
    return fighter("Brakka", weapon={"modes": [mode], **weapon}, speed=40)


@pytest.mark.parametrize(
    ("basic", "kind", "injury"), [(20, "cut", 2), (19, "pi", 1), (14, "cr", 2), (20, "burn", 0)]
)
def test_flexible_armor_passes_blunt_trauma(basic, kind, injury):
    """GP-24."""
    assert injury_of(wearing({"dr": 20, "flexible": True}), basic, kind) == injury
    assert injury_of(wearing({"dr": 20}), basic, kind) == 0


def test_a_rigid_layer_takes_its_share_before_blunt_trauma():
    """GP-24."""
    assert injury_of(wearing({"dr": 10, "flexible": True}, {"dr": 6}), 15, "cr") == 1


@pytest.mark.parametrize(("hardened", "dr"), [(0, 6), (1, 10), (2, 15), (3, 30), (6, 30)])
def test_hardened_takes_a_divisor_down_a_step(hardened, dr):
    assert injury_of(wearing({"dr": 30, "hardened": hardened}), 31, "burn", divisor=5) == 31 - dr


def test_a_divisor_of_a_half_doubles_dr_and_gives_bare_skin_1():
    half = Fraction(1, 2)
    assert [injury_of(wearing({"dr": dr}), 8, "pi", divisor=half) for dr in (3, 0)] == [2, 7]


def test_dice_are_multiplied_once_rolled():
    play = fight(swinging({"st_based": False, "dice": 1, "times": 4, "dr_times": 2}), "Thug")
    hit(play, "Brakka")
    assert undefended(play, "Thug").roll("Brakka", "Damage", 1).call == "1d×4(0.5) cr"
    assert now(play, "Thug").hp == 10 - (4 - 1)


def test_fatigue_damage_comes_off_fp_without_shock():
    """GP-25: the skull's DR 2 counts, but not its × 4."""
    play = fight(swinging({"st_based": False, "dice": 2, "type": "fat"}), "Thug")
    hit(play, "Brakka", {"Location": "skull"}, dice=7)
    undefended(play, "Thug").roll("Brakka", "Damage", 9)
    assert (now(play, "Thug").hp, now(play, "Thug").fp, effects(play, "Thug")) == (10, 3, [])


def test_toxic_damage_ignores_the_location():
    """GP-25."""
    assert injury_of(fighter("Thug"), 5, "tox", "skull") == 3


@pytest.mark.parametrize(("min_st", "after"), [(0, "unready"), (10, "unready"), (9, "ready")])
def test_a_swing_unreadies_unless_st_is_half_as_much_again(min_st, after):
    play = fight(swinging({"unreadies": True}, min_st=min_st), "Thug")
    hit(play, "Brakka", dice=15)
    assert sword(play, "Brakka").readiness == after


def test_too_little_st_comes_off_skill_and_so_off_parry():
    assert tiles(fight(swinging({}, min_st=17), "Thug"), "Brakka", "Staff", "Parry") == (11, 10)


@pytest.mark.parametrize(("fencing", "parry"), [(False, 12 - 4), (True, "GU-12")])
def test_a_flail_is_hard_to_parry_or_block(fencing, parry):
    play = fight(swinging({}, flail=True), fighter("Tam", weapon={"fencing": fencing}))
    hit(play, "Brakka")
    assert defenses(play, "Tam") == {"Dodge": 11, SWORD: parry, "Block": 12 - 2}


def test_a_parrys_margin_is_said_to_cancel_a_set_up():
    """GU-36."""
    play = fight("Ilyra", "Tam")
    hit(play, "Ilyra", {"Set-Up": 2})
    defend(play, "Tam", SWORD, 9)
    assert "Set-Up 2: the defense, made by 3, cancels it" in [note.text for note in play.notes]


def trained(name, at):
    row = {"name": name, "skill": "Karate", "level": at}
    return fighter("Ilyra", weapons=[], techniques=[row])


@pytest.mark.parametrize(
    ("name", "strike", "damage"),
    [("Kicking", "kick", "1d cr"), ("Jump Kick", "Jump Kick", "1d+2 cr")],
)
def test_a_kick_is_made_at_its_technique(name, strike, damage):
    """GU-16: ST 11 thrusts 1d−1, and Karate at DX adds 1."""
    play = fight(trained(name, 13), "Thug")
    assert hit(play, "Ilyra", {"Weapon": strike}) == 13
    assert undefended(play, "Thug").run.pending.plan.call == damage


@pytest.mark.parametrize(
    ("name", "offer", "left"),
    [("Arm Lock", "arm-lock", (5, 10)), ("Choke Hold", "choke-hold", (10, 5))],
)
def test_a_lock_or_a_choke_does_its_margin(name, offer, left):
    """GU-17."""
    play = fight(trained(name, 15), "Thug")
    hit(play, "Ilyra", {"Weapon": "grapple"})
    undefended(play, "Thug").apply()
    assert level(act(play, "Ilyra", offer)) == 15
    play.roll("Ilyra", "Hold", 10)
    play.roll("Thug", "Resistance", 10)
    assert (now(play, "Thug").hp, now(play, "Thug").fp) == left
