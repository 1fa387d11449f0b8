"""A GM's own weapons and armour."""

from random import Random

import pytest

from tests.games.world_of_darkness.helpers import act, fight, one, rounds, track, weapon
from tests.support.tables import TableEditor, meddle_and_play
from tracker.engine.errors import BadInput
from tracker.games.world_of_darkness.game import GAME
from tracker.games.world_of_darkness.model.gear import Armour, Weapon


@pytest.fixture
def editor():
    return TableEditor.blank(GAME)


def armed(editor, name, label):
    bare = one(name, weapons=())
    return bare.with_sheet(weapons=[editor.offered(bare, "weapons", label)])


def test_wd_9_a_new_weapon_adds_its_damage_and_deals_its_harm(editor):
    """Strength 3 + Weaponry 1 + Damage 4, less Defense 2."""
    axe = {"name": "Silver axe", "damage": 4, "harm": "aggravated"}
    editor.add("weapons", "New melee weapon", **axe)
    play = fight(armed(editor, "Thug", "Silver axe"), "Gregor")
    assert act(play, "Thug", "attack", "Gregor", 2) == 6
    assert track(play, "Gregor") == "2A"


def test_a_crossbow_can_be_made_to_repeat(editor):
    editor["weapons.12.capacity"] = 5
    play = fight(armed(editor, "Thug", "Crossbow"), "Gregor", yards=10)
    act(play, "Thug", "attack", "Gregor", 0)
    assert rounds(play, "Thug") == [4]


def test_wd_13_edited_armour_takes_dice_from_an_attack(editor):
    """Strength 3 + Weaponry 1 + the club's 2, less Defense 2 and armour 3."""
    editor["armour.0.general"] = 3
    gregor = one("Gregor", armour=editor.offered(one("Gregor"), "armour", "Thick clothing"))
    assert act(fight("Thug", gregor), "Thug", "attack", "Gregor", 0) == 1


def test_every_field_of_a_gun_and_of_armour_can_be_edited(editor):
    for row, model in (("weapons.8.", Weapon), ("armour.0.", Armour)):
        shown = {path.removeprefix(row) for path in editor.fields if path.startswith(row)}
        assert shown == set(model.model_fields)


def test_a_fighters_own_gear_is_copied_into_the_tables():
    own = {
        "weapons": [weapon("Rifle", sighted=True).change(name="Heirloom")],
        "armour": Armour(name="Mail"),
    }
    editor = TableEditor(fight(one("Anton", **own), "Ruth").fight)
    assert editor[editor.add("weapons", "Heirloom")] == editor["weapons.10"].change(name="Heirloom")
    assert editor[editor.add("armour", "Mail")] == own["armour"]
    assert [each.label for each in editor.fields["armour"].add] == ["New armour"]


@pytest.mark.parametrize(("table", "new"), [("weapons", "New gun"), ("armour", "New armour")])
def test_names_in_a_table_stay_apart(editor, table, new):
    first, second = editor.add(table, new), editor.add(table, new)
    assert editor[second].name == f"{new} 2"
    with pytest.raises(BadInput, match=f"The table of {table} already has “{new} 2”"):
        editor[f"{first}.name"] = f"{new} 2"


def test_ranges_out_of_order_are_warned_of(editor):
    assert editor.warnings == []
    editor["weapons.8.short"] = 50
    assert editor.warnings == ["Pistol’s ranges should rise from short to long."]


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_are_refused_or_played(seed):
    tables = ("weapons", "armour")
    meddle_and_play(GAME, Random(seed), (*tables, "weapons"), given=tables)


def test_an_edit_to_armour_reaches_only_what_is_given_out_later(gm):
    gm.sit_down_to(fight("Ruth", "Gregor").fight)
    gm.press("Ctrl+,")
    gm.click("Armour")
    assert "An edit reaches only armour given out later" in gm.reads()
    gm.click("Vest · 1/2 · bulletproof")
    gm.fill("Ballistic", 5)
    gm.press("Return")
    gm.click_card("Gregor")
    gm.press("e")
    gm.click("Sheet")
    gm.scroll_to(gm.field("Armour"))
    gm.click("None", gm.field("Armour"))
    gm.pick("Vest")
    gm.click("Save")
    assert [gm[name].sheet.armour.ballistic for name in ("Ruth", "Gregor")] == [2, 5]
