"""A new player's character is a Wild Card, with the 3 bennies of SW-10."""

import pytest

from tests.support.play import starter
from tracker.engine.display.card_view import card_view_of
from tracker.engine.fight.fight import Fight
from tracker.engine.gm import membership, templates
from tracker.engine.gm.sides import change_side
from tracker.games.savage_worlds.game import GAME
from tracker.importers import sources

BLOCK = (
    "\nAttributes: Agility d6, Smarts d6, Spirit d8, Strength d8, Vigor d6\nSkills: Fighting d8"
    "\nPace: 6; Parry: 6; Toughness: 5"
)
WILD_CARD, EXTRA = (True, 3), (False, 0)


def standing(fight):
    (who,) = fight.state.combatants
    return who.sheet.wild_card, who.condition.bennies


def added(combatant, side):
    fight = Fight(GAME, GAME.blank)
    fight.do(membership.add([membership.on_side(fight.state, combatant, side)]))
    return fight


def test_sw_10_someone_known_only_by_name():
    ann = membership.blank_combatant(GAME, GAME.blank, "Ann")
    assert standing(added(ann, "Heroes")) == WILD_CARD
    fight = added(ann, "Foes")
    assert standing(fight) == EXTRA
    fight.do(change_side(["c1"], "Heroes"))
    assert standing(fight) == WILD_CARD


def test_sw_10_a_starter():
    bandit = templates.starter_in(GAME, GAME.blank, starter(GAME, "Bandit")).combatant
    assert standing(added(bandit, "Heroes")) == WILD_CARD
    fight = added(bandit, "Foes")
    assert standing(fight) == EXTRA
    assert "assumed" not in card_view_of(GAME, fight.state, "c1").tag


@pytest.mark.parametrize(
    ("text", "side", "expected"),
    [
        ("name,count\nAnn,1", "Heroes", WILD_CARD),
        ("name,count\nAnn,1", "Foes", EXTRA),
        ("name,player\nAnn,yes", "Foes", WILD_CARD),
        ("name,wild card\nAnn,no", "Heroes", EXTRA),
        ("Ann" + BLOCK, "Heroes", WILD_CARD),
        ("Ann" + BLOCK, "Foes", EXTRA),
        ("Ann (Extra)" + BLOCK, "Heroes", EXTRA),
    ],
)
def test_sw_10_an_import_unless_its_file_says_extra(text, side, expected):
    fight = Fight(GAME, GAME.blank)
    fight.do(sources.add_all(fight.state, [sources.read_text(text, "pasted", GAME)], side))
    assert standing(fight) == expected
