"""The editors of the tables of gear."""

from random import Random

import pytest

from tests.games.savage_worlds.helpers import SHAKEN, UNHURT, attack, extra, fight, health, parry
from tests.support.tables import TableEditor, meddle_and_play
from tracker.engine.errors import BadInput
from tracker.engine.gm import edits
from tracker.games.savage_worlds.game import GAME


@pytest.fixture
def play():
    """Both have Parry 5 and Toughness 5."""
    return fight(extra("Ann"), extra("Bob"))


def give(play, name, field, label):
    value = TableEditor(play.fight).offered(play[name], field, label)
    play.do(
        edits.correct(play[name].with_sheet(**{field: value if field == "shield" else [value]}))
    )


def test_a_new_weapon_does_its_damage(play):
    """SW-15: 1 + 2 would do nothing without the weapon's +2."""
    TableEditor(play.fight).add("weapons", "New weapon", name="Cudgel", die=4, bonus=2)
    give(play, "Ann", "weapons", "Cudgel")
    attack(play, "Ann", 3, target="Bob")
    play.roll("Ann", "Damage", 1, 2)
    assert health(play, "Bob") == SHAKEN


@pytest.mark.parametrize(("torso", "outcome"), [(0, SHAKEN), (1, UNHURT)])
def test_edited_armour_adds_to_toughness(play, torso, outcome):
    """SW-15."""
    TableEditor(play.fight).set("armour.Helm", torso=torso)
    give(play, "Bob", "armour", "Helm")
    attack(play, "Ann", 5, target="Bob")
    play.roll("Ann", "Damage", 5)
    assert health(play, "Bob") == outcome


def test_an_edited_shield_reaches_only_those_given_it_later(play):
    """SW-12."""
    give(play, "Ann", "shield", "Shield")
    TableEditor(play.fight).set("shields.Shield", parry=3)
    give(play, "Bob", "shield", "Shield")
    assert (parry(play, "Ann"), parry(play, "Bob")) == (6, 8)


@pytest.mark.parametrize(
    ("table", "new"),
    [("weapons", "New weapon"), ("armour", "New armour"), ("shields", "New shield")],
)
def test_new_rows_get_names_of_their_own_and_a_repeated_one_is_refused(table, new):
    editor = TableEditor.blank(GAME)
    rows = [editor.add(table, new) for _ in range(2)]
    assert [editor[row].name for row in rows] == [new, f"{new} 2"]
    with pytest.raises(BadInput, match=f"already has “{new}”"):
        editor.set(rows[1], name=new.upper())


def test_a_spear_made_ranged_keeps_its_parry_in_sight_and_asks_for_ranges():
    editor = TableEditor.blank(GAME)
    assert not editor.tab("weapons").warnings
    editor.set("weapons.Spear", kind="ranged")
    assert editor.tab("weapons").warnings == (
        "Spear needs three ranges that rise from short to long.",
    )
    editor.set("weapons.Spear", parry=0, short=3, medium=6, long=12)
    assert editor["weapons.Spear"].parry == 0
    assert not editor.tab("weapons").warnings


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_are_refused_or_played(seed):
    given = ("weapons", "armour", "shield")
    meddle_and_play(GAME, Random(seed), ("weapons", "weapons", "armour", "shields"), given)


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
    gm.scroll_to(gm.field("Shield"))
    gm.click("None", within=gm.field("Shield"))
    gm.pick("Pavise")
    gm.click("Save")
    assert parry(play, "Ann") == 8
