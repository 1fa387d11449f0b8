"""Each row of the table of gear, in the hands of someone with ST 10: thrust 1d−2, swing 1d."""

import pytest

from tests.games.gurps.gear import armed, gear
from tests.games.gurps.helpers import fight, fighter, harm, hit, now, roll, tiles, undefended
from tracker.engine.gm import edits
from tracker.games.gurps.game import GAME

WEAPONS = {
    "Shortsword": ["1d cut, reach 1", "1d−2 imp, reach 1"],
    "Broadsword": ["1d+1 cut, reach 1", "1d imp, reach 1"],
    "Greatsword": ["1d+3 cut, reach 1-2", "1d+1 imp, reach 2"],
    "Rapier": ["1d−1 imp, reach 1-2"],
    "Axe": ["1d+2 cut, reach 1"],
    "Mace": ["1d+3 cr, reach 1"],
    "Spear": ["1d imp, reach 1", "1d+1 imp, Acc 2, range 10/15"],
    "Hatchet": ["1d cut, reach 1", "1d cut, Acc 1, range 15/25"],
    "Bow": ["1d−1 imp, Acc 2, range 150/200, RoF 1, Shots 1 (2), Bulk −7, Rcl 1"],
    "Longbow": ["1d imp, Acc 3, range 150/200, RoF 1, Shots 1 (2), Bulk −8, Rcl 1"],
    "Crossbow": ["1d+2 imp, Acc 4, range 200/250, RoF 1, Shots 1 (4), Bulk −6, Rcl 1"],
    "Revolver": ["2d−1 pi, Acc 2, range 120/1500, RoF 3, Shots 6 (3 each), Bulk −2, Rcl 2"],
    "9mm pistol": ["2d+2 pi, Acc 2, range 150/1850, RoF 3, Shots 15 (3), Bulk −2, Rcl 2"],
    "Assault rifle": ["5d pi, Acc 5, range 500/3500, RoF 12, Shots 30 (3), Bulk −4, Rcl 2"],
    "Shotgun": ["1d+1 pi, Acc 3, range 50/125, RoF 2×9, Shots 5 (3 each), Bulk −5, Rcl 1"],
    "Grenade": ["8d cr ex [3d], Acc 0, range 35, fuse 4 s"],
    "Plasma grenade": ["6d×4 burn ex, Acc 0, range 35, fuse 2 s"],
}


@pytest.mark.parametrize("name", WEAPONS)
def test_a_weapon_has_its_numbers(name):
    sheet = GAME.views.printed_sheet(GAME.blank, armed("Thug", name).change(id="thug"))
    section = next(each for each in sheet.sections if each.title == "Weapons and armor")
    assert [line.text for line in section.lines[:-1]] == WEAPONS[name]


def test_what_needs_two_hands_fences_or_is_unbalanced():
    def those(has):
        return {name for name in WEAPONS if has(gear(name))}

    long_arms = {"Greatsword", "Bow", "Longbow", "Crossbow", "Assault rifle", "Shotgun"}
    assert those(lambda weapon: weapon.hands == 2) == long_arms
    assert those(lambda weapon: weapon.fencing) == {"Rapier"}
    assert those(lambda weapon: weapon.unbalanced) == {"Axe", "Mace"}


def test_a_medium_shield_adds_2():
    assert tiles(fight(armed("Thug", "Medium shield"), "Tam"), "Thug", "Dodge") == (10,)


@pytest.mark.parametrize(
    ("name", "kind", "basic", "place", "injury"),
    [
        ("Leather", "cr", 4, "Groin", 2),
        ("Leather", "cr", 4, "Left arm", 4),
        ("Mail", "pi", 5, "Torso", 1),
        ("Mail", "cr", 5, "Torso", 3),
        ("Steel corselet", "cr", 7, "Torso", 1),
        ("Pot helm", "pi", 7, "Skull", 4),
        ("Ballistic vest", "pi", 9, "Torso", 1),
        ("Ballistic vest", "cr", 4, "Torso", 2),
        ("Ballistic vest", "pi", 4, "Groin", 4),
        ("Tactical vest", "pi", 10, "Torso", 1),
        ("Tactical vest", "burn", 7, "Groin", 2),
    ],
)
def test_armor_stops_what_it_should(name, kind, basic, place, injury):
    """GU-20, GP-24."""
    play = fight("Tam", fighter("Thug", armor=[gear(name)]))
    assert now(harm(play, "Thug", basic, kind, Location=place), "Thug").hp == 10 - injury


def test_cobra_venom_waits_a_minute_and_then_comes_hourly():
    """GP-13."""
    venom = next(row for row in GAME.blank.tables.powers if row.name == "Cobra venom")
    play = fight(armed("Tam", gear("Knife").change(power=venom), Knife=12), "Brakka")
    hit(play, "Tam")
    undefended(play, "Brakka").roll("Tam", "Damage", 1)
    (waiting,) = play["Brakka"].effects
    assert (waiting.ends.count, waiting.value, waiting.every) == (60, 6, 3600)
    play.apply()
    sooner = waiting.change(ends=play.state.until_turn_starts(play.id("Brakka")))
    play.do(edits.correct(play["Brakka"].change(effects=[sooner])))
    while play.next().run.done:
        pass
    assert roll(play, "Brakka", "HT", 10) == 9
    assert play.run.pending.plan.call == "2d tox"
