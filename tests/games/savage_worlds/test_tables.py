"""The editors of the tables of gear."""

from random import Random

import pytest

from tests.games.fading_suns.editing import Tab, meddle_and_play, offered, scroll_to
from tests.games.savage_worlds.helpers import SHAKEN, UNHURT, attack, extra, fight, health, parry
from tests.support.random_play import random_fight
from tracker.engine import edits
from tracker.engine.errors import BadInput
from tracker.engine.fight import Fight
from tracker.games.savage_worlds import GAME

TITLES = ("Weapons", "Armour", "Shields")


@pytest.fixture
def play():
    """Both have Parry 5 and Toughness 5."""
    return fight(extra("Ann"), extra("Bob"))


def give(play, name, field, label):
    value = offered(play.fight, play[name], field, label)
    play.do(
        edits.correct(play[name].with_sheet(**{field: value if field == "shield" else [value]}))
    )


def test_a_new_weapon_does_its_damage(play):
    """SW-15: 1 + 2 would do nothing without the weapon's +2."""
    Tab(play.fight, "Weapons").add("New weapon", name="Maul", die=4, bonus=2)
    give(play, "Ann", "weapons", "Maul")
    attack(play, "Ann", 3, target="Bob")
    play.roll("Ann", "Damage", 1, 2)
    assert health(play, "Bob") == SHAKEN


@pytest.mark.parametrize(("torso", "outcome"), [(0, SHAKEN), (1, UNHURT)])
def test_edited_armour_adds_to_toughness(play, torso, outcome):
    """SW-15."""
    Tab(play.fight, "Armour").set("Helm", torso=torso)
    give(play, "Bob", "armour", "Helm")
    attack(play, "Ann", 5, target="Bob")
    play.roll("Ann", "Damage", 5)
    assert health(play, "Bob") == outcome


def test_an_edited_shield_reaches_only_those_given_it_later(play):
    """SW-12."""
    give(play, "Ann", "shield", "Shield")
    Tab(play.fight, "Shields").set("Shield", parry=3)
    give(play, "Bob", "shield", "Shield")
    assert (parry(play, "Ann"), parry(play, "Bob")) == (6, 8)


@pytest.mark.parametrize(
    ("title", "new"),
    [("Weapons", "New weapon"), ("Armour", "New armour"), ("Shields", "New shield")],
)
def test_new_rows_get_names_of_their_own_and_a_repeated_one_is_refused(title, new):
    tab = Tab(Fight(GAME, GAME.blank), title)
    assert [tab.add(new).name, tab.add(new).name] == [new, f"{new} 2"]
    with pytest.raises(BadInput, match=f"only one “{new}”"):
        tab.set(f"{new} 2", name=new.upper())


def test_a_spear_made_ranged_keeps_its_parry_in_sight_and_asks_for_ranges():
    tab = Tab(Fight(GAME, GAME.blank), "Weapons")
    assert not tab.form.warnings
    tab.set("Spear", kind="ranged")
    assert tab.form.warnings == ("Spear needs three ranges that rise from short to long.",)
    assert tab.set("Spear", parry=0, short=3, medium=6, long=12).parry == 0
    assert not tab.form.warnings


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_are_refused_or_played(seed):
    dice = Random(seed)
    given = ("weapons", "armour", "shield")
    meddle_and_play(random_fight(GAME, dice), dice, (*TITLES, "Weapons"), given)


def test_a_shield_is_made_in_the_window_and_given_out(gm, play):
    gm.sit_down_to(play.fight)
    gm.press("Ctrl+,")
    gm.click("Shields")
    gm.click("New shield")
    gm.type("Pavise")
    gm.fill("Shield’s Parry", 3)
    assert "Pavise · Parry +3" in gm.reads()
    gm.click("Save")
    gm.press("e")
    scroll_to(gm, gm.field("Shield"))
    gm.click("None", within=gm.field("Shield"))
    gm.pick("Pavise")
    gm.click("Save")
    assert parry(play, "Ann") == 8
