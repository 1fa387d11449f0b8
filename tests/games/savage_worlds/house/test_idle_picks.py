"""The sheet warns of a pick that can do nothing."""

import pytest

from tests.games.savage_worlds.helpers import armour, build, cast, picks, style
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.house.builds import Discipline


def idle(fighter, **settings):
    state = GAME.blank.change(settings=GAME.blank.settings.change(**settings))
    return [each for each in GAME.sheet_form(state, fighter).warnings if "nothing" in each]


def discipline(*names, **more):
    return [Discipline(name="Drill", picks=picks(*names), **more)]


def test_flurry_in_a_plain_style_and_a_plain_discipline():
    """SW-67, SW-X04: it is legal, and an Improved discipline makes it level 2."""
    inez = cast("Inez", disciplines=discipline("flurry"))
    assert idle(inez) == [
        "Drill: Flurry can add nothing in the style “Flurry”, as the level stops at 1 (SW-67)"
    ]
    assert GAME.sheet_form(GAME.blank, inez).problems == ()
    assert idle(cast("Inez", disciplines=discipline("flurry", improved=True))) == []


@pytest.mark.parametrize(
    ("name", "sheet", "words"),
    [
        ("Shen", {"stances": [build("accuracy")]}, "Test: Accuracy can add nothing"),
        ("Oru", {"techniques": [build("tenacious")]}, "Test: Tenacious can add nothing"),
        (
            "Bao",
            {"disciplines": discipline("bonus-damage", "bonus-damage")},
            "Drill: 1 pick of Bonus Damage can add nothing",
        ),
        ("Oru", {"spirit": 6}, "Focus (Chi) does nothing: its die is held to Spirit d6 (SW-75)"),
        ("Oru", {"spirit": 8}, "Focus (Chi) does nothing past level 1"),
        ("Oru", {"stances": [build("focus-power")]}, "only the best Focus counts (SW-75)"),
        ("Inez", {"stances": [build("qinggong")]}, "Wuxia is off (SW-117)"),
        ("Student", {"styles": [style("ignore-pain")]}, "puts an Extra out (SW-18)"),
        ("Student", {"styles": [style("vengeance")]}, "puts an Extra out (SW-18)"),
        (
            "Bao",
            {"stances": [build("ignore-pain")], "edges": ["improved-nerves-of-steel"]},
            "Ignore Pain does nothing past level 1",
        ),
        (
            "Roake",
            {"styles": [style("natural-armour")], "armour": armour("Chain", "Helm")},
            "as good everywhere (SW-87)",
        ),
    ],
)
def test_other_picks_that_do_nothing(name, sheet, words):
    """SW-18, SW-49, SW-67, SW-75, SW-87, SW-117."""
    (warning,) = idle(cast(name, **sheet))
    assert words in warning


def test_picks_that_do_something_get_no_warning():
    """SW-87: Roake's head is bare. SW-117."""
    assert [warning for each in GAME.starters for warning in idle(each)] == []
    assert idle(cast("Roake", styles=[style("natural-armour")])) == []
    assert idle(cast("Inez", stances=[build("qinggong")]), wuxia=True) == []
