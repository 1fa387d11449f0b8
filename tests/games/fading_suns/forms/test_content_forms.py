"""The editors of the tables."""

from random import Random
from typing import get_args

import pytest

from tests.games.fading_suns.helpers import (
    TABLES,
    cast,
    dummy,
    edit_sheet,
    goal,
    midround,
    set_up,
    vitality,
)
from tests.support.play import itemised
from tests.support.tables import TableEditor, meddle_and_play
from tracker.engine.errors import BadInput
from tracker.engine.fight.fight import Fight
from tracker.engine.gm.templates import with_tables
from tracker.engine.state.abilities import AbilityContent
from tracker.games.fading_suns.game import GAME
from tracker.games.fading_suns.model import wording
from tracker.games.fading_suns.model.content import ArtSpecial, Special
from tracker.ui.editors.form_view import RowsView


def give(play, name, field, label):
    value = TableEditor(play.fight).offered(play[name], field, label)
    several = isinstance(getattr(play[name].sheet, field), tuple)
    edit_sheet(play, name, **{field: (value,) if several else value})


def hit(play, *damage):
    """Diego's Strike, for 1 VP."""
    play.declare("Diego", "strike", "Dummy").roll("Diego", "Attack", 3)
    play.roll("Diego", "Damage", *damage)


def test_every_table_has_a_tab_of_folded_rows():
    forms = {form.title: form.field(form.title.lower()) for form in GAME.forms.content(GAME.blank)}
    assert {
        name.capitalize(): len(rows)
        for name, rows in TABLES
        if name not in AbilityContent.model_fields
    } == {title: sum(row.folded for row in field.rows) for title, field in forms.items()}
    assert forms["Weapons"].rows[2].title == "Rapier · 5d melee · Strength 3"


def test_an_edited_weapon_reaches_only_those_given_it_later():
    """FS-32: Diego's 14, +3 for the weapon, −2 for lacking its Strength."""
    play = midround("Diego", dummy())
    TableEditor(play.fight).set("weapons.Rapier", goal=3, strength=6, dice=2)
    assert goal(play, "Diego", "strike") == 14
    give(play, "Diego", "weapons", "Rapier")
    assert goal(play, "Diego", "strike") == 15
    hit(play, 1, 1)
    assert vitality(play, "Dummy") == 19 - 3


def test_new_armour_stops_damage():
    """FS-27."""
    play = midround("Diego", dummy())
    TableEditor(play.fight).add("armour", "New armour", name="Scale mail", dice=3)
    give(play, "Dummy", "armour", "Scale mail")
    hit(play, 1, 1, 1, 1, 1)
    play.roll("Dummy", "Armour", 1, 1, 6)
    assert vitality(play, "Dummy") == 19 - (6 - 2)


def test_a_new_shield_stops_up_to_its_maximum():
    """FS-29."""
    play = midround("Diego", dummy())
    TableEditor(play.fight).add("shields", "New shield", name="Relic", minimum=2, maximum=3, hits=7)
    give(play, "Dummy", "shield", "Relic")
    hit(play, 1, 1, 1, 6, 6)
    assert (vitality(play, "Dummy"), play["Dummy"].condition.shield_hits) == (19 - (4 - 3), 6)


def test_an_art_changes_at_once_and_a_new_one_can_be_taken_up():
    """FS-41: Oriel's Dexterity + Fight is 12."""
    play = midround("Oriel")
    editor = TableEditor(play.fight)
    editor["arts.Shaidan.columns.punch"] = 1
    assert goal(play, "Oriel", "fist") == 13
    editor.add("arts", "New art", name="Crane")
    editor["arts.Crane.columns.kick"] = 5
    give(play, "Oriel", "art", "Crane")
    assert (goal(play, "Oriel", "fist"), goal(play, "Oriel", "kick")) == (12, 17)


@pytest.mark.parametrize(
    ("name", "family", "expected"),
    [("Diego", "basic", 11 + 2), ("Oriel", "martial", 16 + 2), ("Diego", "fencing", 14 + 2)],
)
def test_a_new_action_is_played_under_an_id_that_outlasts_its_name(name, family, expected):
    """FS-34, FS-37, FS-38."""
    play = midround(name)
    editor = TableEditor(play.fight)
    new = editor[editor.add("actions", f"New {family} action", name="Lunge", goal=2)]
    if family != "basic":
        give(play, name, family, "Lunge")
    editor.set("actions.Lunge", name="Flourish")
    assert play.offer(name, new.id).label == "Flourish"
    assert goal(play, name, new.id) == expected


def test_a_follow_up_added_to_an_action_takes_effect():
    """FS-35."""
    play = midround("Diego", dummy())
    TableEditor(play.fight).set("actions.Kick", dice=None, follow_up="trip")
    play.declare("Diego", "kick", "Dummy").roll("Diego", "Attack", 3)
    assert (play["Dummy"].condition.prone, vitality(play, "Dummy")) == (True, 19)


def test_a_grab_without_dice_has_no_damage_to_repeat():
    """FS-36."""
    play = midround("Diego", dummy())
    TableEditor(play.fight).set("actions.Grapple", dice=None)
    play.declare("Diego", "grapple", "Dummy").roll("Diego", "Attack", 3)
    assert play.offer("Diego", "repeat").refusals[-1].reason == "Grapple does no damage"
    play.declare("Diego", "repeat")
    while play.refused:
        play.overrule()
    assert (play.run.done, vitality(play, "Dummy")) == (True, 19)


def test_a_new_art_borrows_a_special_under_its_own_name():
    """FS-53."""
    play = midround("Oriel", dummy())
    TableEditor(play.fight).add("arts", "New art", name="Bull", special="savage")
    give(play, "Oriel", "art", "Bull")
    play.declare("Oriel", "charge", "Dummy").choose("Oriel", "Run", 7).roll("Oriel", "Attack", 3)
    assert itemised(play.run.pending.plan)["Bull charge of 7 m"] == 4


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda e: e.set("weapons.Dirk", name="knife"), "already has “Knife”"),
        (lambda e: e.set("actions.Slash", name="Thrust"), "already has “Thrust”"),
        (lambda e: e.remove("actions.Strike"), "basic melee attack"),
        (lambda e: e.set("actions.Shot", dice=None), "basic ranged attack"),
        (lambda e: e.remove("actions.Feint"), "Diego has learned the action “feint”"),
        (lambda e: e.set("actions.Feint", family="martial"), "as a fencing action"),
        (lambda e: e.remove("arts.Shaidan"), "Oriel practises the art “shaidan”"),
    ],
)
def test_an_edit_that_the_fight_cannot_bear_is_refused(edit, message):
    play = set_up("Diego", "Oriel")
    with pytest.raises(BadInput, match=message):
        edit(TableEditor(play.fight))
    assert play.state.tables == TABLES


@pytest.mark.parametrize(
    ("table", "row", "values", "warning"),
    [
        ("weapons", "Rock", {"short": 11}, "short range is past the long"),
        ("shields", "Battle shield", {"minimum": 21}, "minimum is above the maximum"),
        ("actions", "Parry", {"family": "basic"}, "only as a martial or fencing action"),
        ("actions", "Kick", {"cuts": 2}, "cuts nothing"),
        ("actions", "Kick", {"special": "choke"}, "only if its follow-up is a grab"),
        ("actions", "Grapple", {"follow_up": None}, "needs a follow-up"),
    ],
)
def test_a_row_at_odds_with_itself_gets_a_warning(table, row, values, warning):
    editor = TableEditor.blank(GAME)
    assert not editor.tab(table).warnings
    editor.set(f"{table}.{row}", **values)
    assert warning in editor.tab(table).warnings[0]


def test_a_removed_art_can_be_brought_back_for_the_starter_who_needs_it():
    play = set_up("Diego")
    editor = TableEditor(play.fight)
    editor.remove("arts.Shaidan")
    assert "the table of arts must have it" in play.add(cast("Oriel")).run.problem
    play.cancel()
    editor.add("arts", "Shaidan")
    assert play.add(cast("Oriel")).run.done


def test_a_pack_from_another_fight_does_not_replace_an_art_in_use():
    play, elsewhere = set_up("Oriel"), Fight(GAME, GAME.blank.change(seed=7))
    TableEditor(play.fight).add("arts", "New art", name="Crane")
    give(play, "Oriel", "art", "Crane")
    TableEditor(elsewhere).add("arts", "New art", name="Tiger")
    tables = with_tables(play.state, elsewhere.state.tables).tables
    assert tables.art(play["Oriel"].sheet.art).name == "Crane"


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_are_refused_or_played(seed):
    given = ("weapons", "armour", "shield", "art", "martial", "fencing")
    tables = ("weapons", "armour", "shields", "arts", "actions", "actions", "actions")
    meddle_and_play(GAME, Random(seed), tables, given)


def test_an_action_is_made_in_the_window_and_offered_in_play(gm):
    gm.sit_down_to(midround("Diego").fight)
    gm.press("Ctrl+,")
    gm.click("Actions")
    gm.scroll_to(gm.front.findChild(RowsView).adder)
    gm.click("Add to Actions")
    gm.pick("New basic action")
    gm.type("Kick")
    assert "The table of actions already has “Kick”." in gm.reads()
    gm.type(" in the shin")
    gm.fill("Goal", 3)
    assert "Kick in the shin · basic · 2d" in gm.reads()
    gm.click("Save")
    offers = GAME.actions.offers(gm.state, gm["Diego"].id)
    assert (
        next(each.detail_text for each in offers if each.label == "Kick in the shin") == "goal 14"
    )


def test_every_special_has_its_wording():
    assert set(wording.ACTION_SPECIALS) == set(get_args(Special))
    assert set(wording.ART_SPECIALS) == set(get_args(ArtSpecial))


def test_gear_that_an_older_fight_lacks_can_be_brought_back():
    older = GAME.blank.change(tables=GAME.blank.tables.change(weapons=(), armour=()))
    weapons, armour, *_ = (next(form.fields()) for form in GAME.content_forms(older))
    assert {"Grenade", "Ceramsteel"} <= {item.label for item in (*weapons.add, *armour.add)}
