"""Choosing the edition, and where it shows."""

import pytest

from tests.games.savage_worlds import helpers
from tests.games.savage_worlds.adventure.table import BLANK, fight
from tests.games.savage_worlds.helpers import control, extra, harm, hero
from tracker.engine.gm import edits
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.model.sheet import Sheet
from tracker.games.savage_worlds.rules import athletics, stats
from tracker.storage.packs import Pack


def test_one_click_changes_the_edition_until_the_first_deal():
    """SA-1."""
    play = helpers.table(hero("A"), extra("B"))
    assert GAME.full_name(play.state) == "Savage Worlds Deluxe"
    control(play, "edition").apply()
    assert GAME.full_name(play.state) == "Savage Worlds Adventure Edition"
    assert (play["A"].edition, play.state.tables) == ("adventure", BLANK.tables)
    helpers.deal(play.begin()).apply()
    assert "edition" not in [offer.id for offer in GAME.actions.controls(play.state)]
    deluxe = play.state.change(settings=play.state.settings.change(edition="deluxe"))
    assert "fixed at the first deal" in play.start(edits.change_rules(deluxe, {})).run.problem


def test_a_pack_keeps_the_edition():
    """SA-1."""
    state = Pack.of(GAME, "Ours", BLANK).applied(helpers.table(hero("A"), extra("B")).state)
    assert {state.edition, *(each.edition for each in state.combatants)} == {"adventure"}


def test_each_edition_ignores_the_others_settings():
    """SA-1."""
    play = fight(extra("A"), extra("B"), original_shaken=True)
    play.set("B", shaken=True)
    play.next().roll("B", "Unshake", 4)
    assert not play["B"].condition.free_actions_only
    play = helpers.fight(extra("A"), hero("B"), wound_cap=True)
    harm(play, "B", 25).choose("B", "Soak", "soak").roll("B", "Soak roll", 4, 2)
    assert play["B"].out


@pytest.mark.parametrize(
    ("edition", "throwing", "listed", "throws", "wrestles"),
    [
        ("adventure", None, None, "d4", 4),
        ("adventure", 8, None, "d8", 8),
        ("adventure", 8, 10, "d10", 10),
        ("deluxe", None, 10, "d10", 10),
        ("deluxe", 8, 10, "d8", 10),
        ("deluxe", None, None, "d4 −2", 4),
    ],
)
def test_throwing_and_athletics_stand_in(edition, throwing, listed, throws, wrestles):
    """SA-1, SA-2."""
    skills = [{"name": "Athletics", "die": listed}] * bool(listed)
    fighter = extra("A", throwing={"die": throwing}, skills=skills).with_condition(edition=edition)
    assert stats.trait_roll(fighter, "throwing").dice_text == throws
    assert athletics.of(fighter).die == wrestles


def test_size_runs_from_minus_4_to_20():
    """SA-2."""
    assert [Sheet(size=size).size for size in (-4, 20)] == [-4, 20]
    with pytest.raises(ValueError, match="size"):
        Sheet(size=21)


def test_the_editor_words_the_standard_edges_for_the_edition():
    """SA-37."""

    def ticks(state):
        parts = (part for group in GAME.sheet_form(state, hero("A")).groups for part in group.parts)
        picks = next(part for part in parts if getattr(part, "label", "") == "Standard Edges")
        return {item.value: item for item in picks.items}

    deluxe, adventure = ticks(GAME.blank), ticks(BLANK)
    assert list(deluxe) == list(adventure)
    assert adventure["improved-martial-artist"].label == "Martial Warrior"
    assert ["limited" in each["frenzy"].detail for each in (deluxe, adventure)] == [False, True]
