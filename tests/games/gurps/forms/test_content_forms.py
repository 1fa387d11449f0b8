"""A GM's own weapons, armor and styles."""

from random import Random

import pytest

from tests.games.gurps.helpers import act, fight, fighter, harm, hit, level, now, tiles, undefended
from tests.support.tables import TableEditor, meddle_and_play
from tracker.engine.errors import BadInput
from tracker.engine.views.forms import Pick
from tracker.games.gurps.actions.maneuvers import PRESETS
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model.gear import SignatureMove, Style


@pytest.fixture
def editor():
    return TableEditor.blank(GAME)


def given(editor, name, field, *labels):
    """A starter with those rows in place of their own."""
    bare = fighter(name, **{field: ()})
    return bare.with_sheet(**{field: [editor.offered(bare, field, label) for label in labels]})


def test_a_new_weapon_is_swung_with_its_skill_and_damage(editor):
    """GU-09, GU-20: Brakka's ST 14 swings 2d, and DX−5 is all that he has without the skill."""
    axe = {"name": "Adze", "skill": "Axe/Mace", "modes.0.adds": 2, "modes.0.divisor": 2}
    editor.add("weapons", "New melee weapon", **axe)
    brakka = given(editor, "Brakka", "weapons", "Adze")
    play = fight(brakka, "Dorn", apart=1)
    assert hit(play, "Brakka", dice=5) == brakka.sheet.dx - 5
    assert undefended(play, "Dorn").run.pending.plan.call == "2d+2(2) cut"


def test_a_shields_new_defense_bonus_adds_to_the_dodge(editor):
    editor["weapons.5.db"] = 4
    tam = given(editor, "Tam", "weapons", "Force sword", "Force buckler")
    (usual,) = tiles(fight("Tam", "Dorn"), "Tam", "Dodge")
    assert tiles(fight(tam, "Dorn"), "Tam", "Dodge") == (usual + 2,)


@pytest.mark.parametrize(("kind", "lost"), [("burn", 1), ("cr", 4)])
def test_new_armor_stops_damage_by_its_type(editor, kind, lost):
    """GU-20."""
    editor.add("armor", "New armor", name="Scale", dr=4, other_types=("cr",), other_dr=1)
    play = fight(given(editor, "Brakka", "armor", "Scale"), "Dorn")
    before = now(play, "Brakka").hp
    harm(play, "Brakka", 5, kind)
    assert now(play, "Brakka").hp == before - lost


def test_gu_01_a_new_styles_move_starts_with_its_options(editor):
    """GU-08, GU-21: Determined is +4, and the skull is −7."""
    style = editor.add("styles", "New style", name="Hawk", techniques=("Feint",))
    stoop = {"name": "Stoop", "choices.All-Out": "determined", "choices.Location": "skull"}
    editor.add(f"{style}.moves", "All-Out Attack", **stoop)
    ilyra = given(editor, "Ilyra", "styles", "Hawk")
    play = fight(ilyra, "Dorn", apart=1)
    assert play.offer("Ilyra", "signature:0").label == "Stoop"
    assert level(act(play, "Ilyra", "signature:0")) == ilyra.sheet.skills[0].level + 4 - 7


@pytest.mark.parametrize("maneuver", PRESETS.values())
def test_gu_01_a_moves_fields_are_chips_that_its_maneuver_asks(editor, maneuver):
    move = editor.add("styles.0.moves", maneuver)
    play = fight("Ilyra", "Dorn", apart=1, beat_needs_opening=False)
    act(play, "Ilyra", editor[move].maneuver)
    for field in (f for path, f in editor.fields.items() if path.startswith(f"{move}.choices.")):
        chip = play.question("Ilyra", field.id.rpartition(".")[2])
        if isinstance(field, Pick):
            answers = (
                {each.id for each in chip.options} if hasattr(chip, "options") else {True, False}
            )
            assert {each.value for each in field.items} <= {None, *answers}
        else:
            assert (field.low, field.high) == (chip.low, chip.high)


def test_gu_01_a_fighters_style_is_copied_with_all_that_the_dialog_saved():
    choices = {"Location": "disarm:Staff", "Second location": "neck", "Deceptive": 1}
    own = Style(
        name="Own", moves=(SignatureMove(name="Flick", maneuver="attack", choices=choices),)
    )
    editor = TableEditor(fight(fighter("Ilyra", styles=[own]), "Sefa").fight)
    assert not [each for each in editor.fields["weapons"].add if each.group]
    assert [each.label for each in editor.fields["styles"].add] == ["New style", "Own"]
    style = editor.add("styles", "Own", **{"moves.0.choices.Deceptive": None})
    assert editor[f"{style}.moves.0.choices"] == {
        "Location": "disarm:Staff",
        "Second location": "neck",
    }


@pytest.mark.parametrize(
    ("table", "new"), [("weapons", "New gun"), ("armor", "New armor"), ("styles", "New style")]
)
def test_names_in_a_table_stay_apart(editor, table, new):
    rows = [editor.add(table, new) for _ in range(2)]
    assert [editor[row].name for row in rows] == [new, f"{new} 2"]
    with pytest.raises(BadInput, match=f"The table of {table} already has “{new}”"):
        editor[f"{rows[1]}.name"] = new


def test_a_weapon_that_cannot_be_used_is_warned_of(editor):
    assert editor.warnings == []
    editor["weapons.1.modes"] = ()
    editor["weapons.2.modes.0.min_reach"] = 3
    assert editor.warnings == [
        "Knife has no damage, so it cannot attack.",
        "Staff’s shortest reach is beyond its longest.",
    ]


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_are_refused_or_played(seed):
    tables = ("weapons", "armor", "styles")
    meddle_and_play(GAME, Random(seed), (*tables, "weapons"), given=tables)


def test_a_weapon_goes_from_its_tab_to_a_sheet(gm):
    gm.sit_down_to(fight("Brakka", "Dorn").fight)
    gm.press("Ctrl+,")
    gm.click("Weapons and shields")
    assert "Knife · sw−2 cut, thr imp" in gm.reads()
    gm.click("Add to Weapons and shields")
    gm.pick("New melee weapon")
    gm.type("Knife")
    assert "The table of weapons already has “Knife”." in gm.reads()
    gm.type(" of glass")
    gm.fill("Adds", 3)
    assert "Knife of glass · sw+3 cut" in gm.reads()
    gm.press("Return")
    gm.click_card("Brakka")
    gm.press("e")
    gm.click("Sheet")
    gm.click("Add to Weapons and shields")
    gm.pick("Knife of glass")
    gm.click("Save")
    assert gm["Brakka"].sheet.weapon("Knife of glass").modes[0].adds == 3


def test_a_weapon_can_be_made_one_to_throw(gm):
    """GP-19."""
    gm.sit_down_to(fight("Brakka", "Dorn").fight)
    gm.press("Ctrl+,")
    gm.click("Weapons and shields")
    gm.click("Add to Weapons and shields")
    gm.pick("New melee weapon")
    gm.scroll_to(gm.field("Can be thrown"))
    gm.field("Can be thrown").setFocus()
    gm.press("Space")
    gm.pick("Yes")
    gm.fill("Maximum, × ST", "2.5")
    gm.fill("Thrown: Adds", 2)
    gm.click("Save")
    throw = gm.state.tables.weapons[-1].throw
    assert (throw.max_by_st, throw.mode.adds) == (5, 2)
