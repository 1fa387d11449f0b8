"""The editors of the tables."""

from random import Random

import pytest

from tests.games.fading_suns.editing import Tab, meddle_and_play, offered, scroll_to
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
from tests.support.random_play import random_fight
from tracker.engine.errors import BadInput
from tracker.engine.fight import Fight
from tracker.engine.templates import with_tables
from tracker.games.fading_suns import GAME
from tracker.ui.editors.form_view import RowsView

TITLES = ("Weapons", "Armour", "Shields", "Arts", "Actions")


def give(play, name, field, label):
    value = offered(play.fight, play[name], field, label)
    several = isinstance(getattr(play[name].sheet, field), tuple)
    edit_sheet(play, name, **{field: (value,) if several else value})


def hit(play, *damage):
    """Diego's Strike, for 1 VP."""
    play.declare("Diego", "strike", "Dummy").roll("Diego", "Attack", 3)
    play.roll("Diego", "Damage", *damage)


def test_every_table_has_a_tab_of_folded_rows():
    forms = {form.title: form.field(form.title.lower()) for form in GAME.table_forms(GAME.blank)}
    assert {name.capitalize(): len(rows) for name, rows in TABLES} == {
        title: sum(row.folded for row in field.rows) for title, field in forms.items()
    }
    assert forms["Weapons"].rows[2].title == "Rapier · 5d melee · Strength 3"


def test_an_edited_weapon_reaches_only_those_given_it_later():
    """FS-32: Diego's 14, +3 for the weapon, −2 for lacking its Strength."""
    play = midround("Diego", dummy())
    Tab(play.fight, "Weapons").set("Rapier", goal=3, strength=6, dice=2)
    assert goal(play, "Diego", "strike") == 14
    give(play, "Diego", "weapons", "Rapier")
    assert goal(play, "Diego", "strike") == 15
    hit(play, 1, 1)
    assert vitality(play, "Dummy") == 19 - 3


def test_new_armour_stops_damage():
    """FS-27."""
    play = midround("Diego", dummy())
    Tab(play.fight, "Armour").add("New armour", name="Ceramsteel", dice=3)
    give(play, "Dummy", "armour", "Ceramsteel")
    hit(play, 1, 1, 1, 1, 1)
    play.roll("Dummy", "Armour", 1, 1, 6)
    assert vitality(play, "Dummy") == 19 - (6 - 2)


def test_a_new_shield_stops_up_to_its_maximum():
    """FS-29."""
    play = midround("Diego", dummy())
    Tab(play.fight, "Shields").add("New shield", name="Relic", minimum=2, maximum=3, hits=7)
    give(play, "Dummy", "shield", "Relic")
    hit(play, 1, 1, 1, 6, 6)
    assert (vitality(play, "Dummy"), play["Dummy"].condition.shield_hits) == (19 - (4 - 3), 6)


def test_an_art_changes_at_once_and_a_new_one_can_be_taken_up():
    """FS-41: Oriel's Dexterity + Fight is 12."""
    play = midround("Oriel")
    arts = Tab(play.fight, "Arts")
    arts.set("Shaidan", columns__punch=1)
    assert goal(play, "Oriel", "fist") == 13
    arts.add("New art", name="Crane", columns__kick=5)
    give(play, "Oriel", "art", "Crane")
    assert (goal(play, "Oriel", "fist"), goal(play, "Oriel", "kick")) == (12, 17)


@pytest.mark.parametrize(
    ("name", "family", "expected"),
    [("Diego", "basic", 11 + 2), ("Oriel", "martial", 16 + 2), ("Diego", "fencing", 14 + 2)],
)
def test_a_new_action_is_played_under_an_id_that_outlasts_its_name(name, family, expected):
    """FS-34, FS-37, FS-38."""
    play = midround(name)
    actions = Tab(play.fight, "Actions")
    new = actions.add(f"New {family} action", name="Lunge", goal=2)
    if family != "basic":
        give(play, name, family, "Lunge")
    actions.set("Lunge", name="Flourish")
    assert play.offer(name, new.id).label == "Flourish"
    assert goal(play, name, new.id) == expected


def test_a_follow_up_added_to_an_action_takes_effect():
    """FS-35."""
    play = midround("Diego", dummy())
    Tab(play.fight, "Actions").set("Kick", dice=None, follow_up="trip")
    play.declare("Diego", "kick", "Dummy").roll("Diego", "Attack", 3)
    assert (play["Dummy"].condition.prone, vitality(play, "Dummy")) == (True, 19)


def test_a_grab_without_dice_has_no_damage_to_repeat():
    """FS-36."""
    play = midround("Diego", dummy())
    Tab(play.fight, "Actions").set("Grapple", dice=None)
    play.declare("Diego", "grapple", "Dummy").roll("Diego", "Attack", 3)
    assert play.offer("Diego", "repeat").refusals[-1].reason == "Grapple does no damage"
    play.declare("Diego", "repeat")
    while play.refused:
        play.overrule()
    assert (play.run.done, vitality(play, "Dummy")) == (True, 19)


def test_a_new_art_borrows_a_special_under_its_own_name():
    """FS-53."""
    play = midround("Oriel", dummy())
    Tab(play.fight, "Arts").add("New art", name="Bull", special="savage")
    give(play, "Oriel", "art", "Bull")
    play.declare("Oriel", "charge", "Dummy").choose("Oriel", "Run", 7).roll("Oriel", "Attack", 3)
    assert itemised(play.run.pending.plan)["Bull charge of 7 m"] == 4


@pytest.mark.parametrize(
    ("title", "edit", "message"),
    [
        ("Weapons", lambda tab: tab.set("Dirk", name="knife"), "only one “Knife”"),
        ("Actions", lambda tab: tab.set("Slash", name="Thrust"), "only one “Thrust”"),
        ("Actions", lambda tab: tab.remove("Strike"), "basic melee attack"),
        ("Actions", lambda tab: tab.set("Shot", dice=None), "basic ranged attack"),
        ("Actions", lambda tab: tab.remove("Feint"), "Diego has learned the action “feint”"),
        ("Actions", lambda tab: tab.set("Feint", family="martial"), "as a fencing action"),
        ("Arts", lambda tab: tab.remove("Shaidan"), "Oriel practises the art “shaidan”"),
    ],
)
def test_an_edit_that_the_fight_cannot_bear_is_refused(title, edit, message):
    play = set_up("Diego", "Oriel")
    with pytest.raises(BadInput, match=message):
        edit(Tab(play.fight, title))
    assert play.state.tables == TABLES


@pytest.mark.parametrize(
    ("title", "row", "values", "warning"),
    [
        ("Weapons", "Rock", {"short": 11}, "short range is past the long"),
        ("Shields", "Battle shield", {"minimum": 21}, "minimum is above the maximum"),
        ("Actions", "Parry", {"family": "basic"}, "only as a martial or fencing action"),
        ("Actions", "Kick", {"cuts": 2}, "cuts nothing"),
        ("Actions", "Kick", {"special": "choke"}, "only if its follow-up is a grab"),
        ("Actions", "Grapple", {"follow_up": None}, "needs a follow-up"),
    ],
)
def test_a_row_at_odds_with_itself_gets_a_warning(title, row, values, warning):
    tab = Tab(Fight(GAME, GAME.blank), title)
    assert not tab.form.warnings
    tab.set(row, **values)
    assert warning in tab.form.warnings[0]


def test_a_removed_art_can_be_brought_back_for_the_starter_who_needs_it():
    play = set_up("Diego")
    arts = Tab(play.fight, "Arts")
    arts.remove("Shaidan")
    assert "the table of arts must have it" in play.add(cast("Oriel")).run.problem
    play.cancel()
    arts.add("Shaidan")
    assert play.add(cast("Oriel")).run.done


def test_a_pack_from_another_fight_does_not_replace_an_art_in_use():
    play, elsewhere = set_up("Oriel"), Fight(GAME, GAME.blank.change(seed=7))
    Tab(play.fight, "Arts").add("New art", name="Crane")
    give(play, "Oriel", "art", "Crane")
    Tab(elsewhere, "Arts").add("New art", name="Tiger")
    tables = with_tables(play.state, elsewhere.state.tables).tables
    assert tables.art(play["Oriel"].sheet.art).name == "Crane"


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_are_refused_or_played(seed):
    dice = Random(seed)
    given = ("weapons", "armour", "shield", "art", "martial", "fencing")
    meddle_and_play(random_fight(GAME, dice), dice, (*TITLES, "Actions", "Actions"), given)


def test_an_action_is_made_in_the_window_and_offered_in_play(gm):
    gm.sit_down_to(midround("Diego").fight)
    gm.press("Ctrl+,")
    gm.click("Actions")
    scroll_to(gm, gm.front.findChild(RowsView).adder)
    gm.click("Add to Actions")
    gm.pick("New basic action")
    gm.type("Kick")
    assert "The table of actions can have only one “Kick”." in gm.reads()
    gm.type(" in the shin")
    gm.fill("Goal", 3)
    assert "Kick in the shin · basic · 2d" in gm.reads()
    gm.click("Save")
    offers = GAME.offers(gm.state, gm["Diego"].id)
    assert next(each.detail for each in offers if each.label == "Kick in the shin") == "goal 14"
