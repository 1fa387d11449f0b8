"""Damage and all that follows from it."""

import pytest

from tests.games.gurps.helpers import (
    SWORD,
    act,
    defend,
    defenses,
    effects,
    fight,
    fighter,
    harm,
    hit,
    level,
    now,
    options,
    roll,
    sword,
    tiles,
    undefended,
    until,
)
from tracker.games.gurps.model.facts import LYING_LOW
from tracker.games.gurps.model.gear import Armor


def thug(**sheet):
    return fight("Ilyra", fighter("Thug", **sheet))


@pytest.mark.parametrize(
    ("basic", "kind", "place", "injury"),
    [
        (1, "pi-", "torso", 1),
        (5, "pi-", "torso", 2),
        (5, "cut", "torso", 7),
        (5, "pi+", "torso", 7),
        (5, "imp", "torso", 10),
        (5, "imp", "vitals", 15),
        (5, "burn", "vitals", 10),
        (5, "cr", "vitals", 5),
        (5, "cr", "skull", 12),
        (5, "pi", "eye", 20),
        (5, "cr", "neck", 7),
        (5, "cut", "neck", 10),
        (5, "imp", "left arm", 5),
        (99, "burn", "left leg", 21),
        (99, "burn", "left hand", 14),
    ],
)
def test_wounding(basic, kind, place, injury):
    """GU-20, GU-21, GU-22, GU-86."""
    assert now(harm(thug(hp=40), "Thug", basic, kind, Location=place), "Thug").hp == 40 - injury


@pytest.mark.parametrize(("kind", "hp"), [("cr", 7), ("burn", 10)])
def test_dr_can_differ_by_damage_type(kind, hp):
    vest = Armor(name="Vest", dr=8, other_types=("cr",), other_dr=2)
    assert now(harm(thug(armor=[vest]), "Thug", 5, kind), "Thug").hp == hp


def test_which_blows_may_go_where():
    """GU-21, GU-31, GU-85, GU-86."""

    def barred(name):
        play = fight(name, "Tam")
        return {
            at for at, rule in options(act(play, name, "attack"), name, "Location").items() if rule
        }

    assert barred("Ilyra") == {"vitals", "eye"}
    assert barred("Brakka") == {"eye"}
    assert barred("Juno") == set()


@pytest.mark.parametrize(
    ("location", "arc", "rule"),
    [("eye", "rear", "GU-21"), ("eye", "side", None), ("jaw", "side", "GU-85")],
)
def test_what_cannot_be_hit_from_behind(location, arc, rule):
    """GU-21, GU-85."""
    chips = {"Location": location, "From": arc}
    assert act(fight("Juno", "Tam"), "Juno", "attack", chips).refused == rule


def test_a_miss_by_1_at_the_neck_hits_the_torso():
    """GU-21."""
    play = fight("Ilyra", "Tam")
    assert hit(play, "Ilyra", {"Location": "neck"}, dice=14) == 13
    undefended(play, "Tam").roll("Ilyra", "Damage", 8)
    assert now(play, "Tam").hp == 8


def test_unaimed_hits_at_random():
    """GU-21, GU-22: a crippled foot fells."""
    play = fight("Ilyra", "Thug", unaimed_hits="random", severing=False)
    hit(play, "Ilyra")
    undefended(play, "Thug").roll("Ilyra", "Hit location", 16)
    play.roll("Ilyra", "Side", 4)
    play.roll("Ilyra", "Damage", 20)
    play.roll("Thug", "Knockdown", 9)
    assert (now(play, "Thug").crippled, now(play, "Thug").posture) == (("left foot",), "lying")
    assert until(play, "Thug").refusals("Thug", "posture:standing") == ["GU-22"]


@pytest.mark.parametrize(
    ("sheet", "blows", "shock"),
    [
        ({}, [(1, "torso"), (2, "torso")], ["Shock −3"]),
        ({"hp": 30}, [(2, "torso"), (5, "torso")], ["Shock −2"]),
        ({}, [(5, "groin")], ["Shock −8"]),
        ({"sex": "female"}, [(3, "groin")], ["Shock −3"]),
        ({"traits": ["High Pain Threshold"]}, [(3, "torso")], []),
    ],
)
def test_shock(sheet, blows, shock):
    """GU-21, GU-23."""
    play = thug(**sheet)
    for amount, place in blows:
        harm(play, "Thug", amount, "cr", Location=place)
    assert effects(play, "Thug") == shock
    assert tiles(play, "Thug", "Dodge") == (8,)


def test_shock_taken_in_ones_own_turn_waits_for_the_next():
    """GU-23."""
    play = harm(until(thug(), "Thug"), "Thug", 2)
    assert tiles(play, "Thug", "Pistol") == (11,)
    assert tiles(until(play.next(), "Thug"), "Thug", "Pistol") == (9,)


@pytest.mark.parametrize(
    ("amount", "kind", "place", "sheet", "expected"),
    [
        (5, "burn", "torso", {}, None),
        (6, "burn", "torso", {"traits": ["High Pain Threshold"]}, 13),
        (1, "burn", "face", {}, 10),
        (1, "burn", "face", {"hp": 20}, None),
        (1, "cr", "jaw", {}, 9),
        (1, "cr", "vitals", {}, 10),
        (6, "cr", "vitals", {}, 5),
        (6, "burn", "groin", {}, 5),
        (4, "burn", "skull", {}, 0),
    ],
)
def test_knockdown(amount, kind, place, sheet, expected):
    """GU-24, GU-85, GU-86."""
    play = harm(thug(**sheet), "Thug", amount, kind, Location=place)
    assert (None if play.run.done else level(play)) == expected


def test_stun():
    """GU-25."""
    play = fight("Dorn", "Tam")
    play.set("Tam", stun="physical")
    assert tiles(play, "Tam", "Dodge") == (7,)
    assert until(play, "Tam").refusals("Tam", "attack") == ["GU-25"]
    assert roll(play.declare("Tam", "do-nothing"), "Tam", "Recovery", 12) == 12
    assert tiles(until(play, "Dorn"), "Tam", "Dodge") == (7,)
    assert tiles(until(play, "Tam"), "Tam", "Dodge") == (11,)


def test_surprise():
    """GU-05, GU-25."""
    play = fight("Ilyra", "Juno").declare("Juno", "surprised")
    assert roll(until(play, "Juno").next(), "Juno", "Recovery", 17) == 17
    assert now(play, "Juno").stun == "mental"


@pytest.mark.parametrize(("dice", "status"), [(12, "mortally wounded"), (13, "dead")])
def test_a_failed_death_roll(dice, status):
    """GU-26."""
    play = harm(thug(), "Thug", 20)
    play.roll("Thug", "Death", dice)
    assert play.run.done
    assert now(play, "Thug").status == status


def test_certain_death_needs_no_roll():
    """GU-26."""
    assert now(harm(thug(), "Thug", 60), "Thug").status == "dead"


def test_lying_low_spares_the_roll_and_waives_defenses():
    """GU-26."""
    play = thug()
    play.set("Thug", hp=0)
    assert play.next().waiting_for == ("Thug", "Consciousness")
    assert play.choose("Thug", LYING_LOW.label, True).run.done
    hit(play, "Ilyra")
    assert defenses(play, "Thug")["Dodge"] == "GU-26"


def test_fatigue():
    """GU-27."""
    play = fight("Ilyra", ["Dorn", "Tam"])
    play.set("Dorn", fp=4, hp=4)
    assert tiles(play, "Dorn", "Dodge") == (3,)
    assert play.offer("Dorn", "move").detail_text == "2 yd"
    assert play.offer("Dorn", "beat").detail_text == "at 14"
    play.declare("Dorn", "gm-damage").choose("Dorn", "Type", "fatigue").choose("Dorn", "Damage", 5)
    assert (now(play, "Dorn").fp, now(play, "Dorn").hp) == (-1, 3)
    assert roll(play.next(), "Dorn", "Will", 11) == 10
    assert (now(play, "Dorn").status, play.active) == ("collapsed", "Tam")
    play.declare("Tam", "gm-damage").choose("Tam", "Type", "fatigue").choose("Tam", "Damage", 24)
    assert now(play, "Tam").status == "unconscious"


@pytest.mark.parametrize(("kind", "rolls"), [("cr", True), ("cut", True), ("imp", False)])
def test_knockback(kind, rolls):
    """GU-28."""
    play = harm(fight("Ilyra", "Trooper"), "Trooper", 27, kind)
    assert not rolls or roll(play, "Trooper", "Balance", 10) == 9
    assert now(play, "Trooper").posture == ("lying" if rolls else "standing")


def critical(table, chips=None, **settings):
    play = fight("Ilyra", fighter("Tam", hp=99), **settings)
    hit(play, "Ilyra", chips, dice=4)
    if table:
        play.roll("Ilyra", "Critical hit", table)
    if play.waiting_for == ("Ilyra", "Damage"):
        play.roll("Ilyra", "Damage", 14)
    return play


@pytest.mark.parametrize(("table", "injury"), [(3, 38), (17, 12), (5, 24), (15, 44), (10, 10)])
def test_critical_damage(table, injury):
    """GU-09, GU-29."""
    assert now(critical(table), "Tam").hp == 99 - injury


def test_the_other_critical_hits():
    """GU-29."""
    assert critical(13).waiting_for == ("Tam", "Knockdown")
    assert sword(critical(12), "Tam").place == "dropped"
    assert critical(None, critical_tables=False).run.done
    play = critical(8, {"Location": "right arm"})
    assert effects(play, "Tam") == ["Useless right arm", "Shock −2"]
    assert play["Tam"].effects[0].ends.count == 4


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (3, ("broken", "ready", "standing", [])),
        (7, ("main", "ready", "standing", ["Off balance: defenses −2"])),
        (12, ("main", "unready", "standing", [])),
        (14, ("dropped", "ready", "standing", [])),
        (15, ("dropped", "ready", "standing", ["Useless right arm"])),
        (16, ("main", "ready", "lying", [])),
    ],
)
def test_critical_misses(table, expected):
    """GU-30."""
    play = fight("Ilyra", "Tam")
    hit(play, "Ilyra", dice=18)
    play.roll("Ilyra", "Critical miss", table)
    held = sword(play, "Ilyra")
    assert (
        held.place,
        held.readiness,
        now(play, "Ilyra").posture,
        effects(play, "Ilyra"),
    ) == expected


def test_a_critical_miss_can_cut_ones_own_leg():
    """GU-30."""
    play = fight("Ilyra", "Tam")
    hit(play, "Ilyra", dice=18)
    play.roll("Ilyra", "Critical miss", 6)
    play.roll("Ilyra", "Limb damage", 16)
    assert now(play, "Ilyra").hp == 7


def test_a_bare_limb_reads_a_weapon_result_as_7():
    """GU-31."""
    play = fight("Ilyra", "Tam")
    hit(play, "Ilyra", {"Weapon": "Punch"}, dice=18)
    play.roll("Ilyra", "Critical miss", 3)
    assert tiles(play, "Ilyra", "Parry") == (11,)


def test_critical_defenses():
    """GU-30."""

    def after(defense, dice):
        play = fight("Ilyra", "Tam")
        hit(play, "Ilyra")
        defend(play, "Tam", defense, dice)
        return play

    assert after("Dodge", 3).waiting_for == ("Ilyra", "Critical miss")
    assert after(SWORD, 18).waiting_for == ("Tam", "Critical miss")
    assert now(after("Dodge", 18), "Tam").posture == "lying"
    assert now(after("Block", 18), "Tam").gear[1].readiness == "unready"


def test_a_force_blade_may_destroy_what_parries_it():
    """GU-31."""
    play = fight("Ilyra", "Brakka")
    hit(play, "Ilyra")
    play.roll("Brakka", "Parry", 9)
    assert sword(play, "Brakka").place == "main"
    assert sword(play.choose("Brakka", "Staff is destroyed", True), "Brakka").place == "broken"


def test_healing_stops_at_full_hp_and_wakes():
    play = fight("Ilyra", ["Thug", "Tam"])
    play.set("Thug", hp=-2, status="unconscious")
    play.declare("Thug", "gm-healing").choose("Thug", "Healing", 50)
    assert (now(play, "Thug").hp, now(play, "Thug").status) == (10, "fighting")


def test_dismembering_the_fallen_is_only_noted():
    """GU-84."""
    play = fight("Ilyra", ["Thug", "Tam"])
    assert "GU-84" not in [note.rule for note in harm(play, "Thug", 1).notes]
    play.set("Thug", status="unconscious")
    assert "GU-84" in [note.rule for note in harm(play, "Thug", 1).notes]
