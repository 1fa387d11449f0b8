import subprocess
import sys

import pytest

from tests.games.gurps.helpers import fight, fighter
from tests.support.gm import settle
from tracker.engine.odds.figures import Ladder, Level, percent
from tracker.storage import preferences
from tracker.ui.maneuver import odds as panels


@pytest.fixture
def attacking(gm, qtbot):
    """Ilyra, at 18, attacks Dorn's Parry 12. Returns what waits for the odds and reads them."""
    play = fight(fighter("Ilyra"), fighter("Dorn"), apart=1)
    gm.sit_down_to(play.fight)
    gm.press("1")

    def shown():
        panel = gm.dialog.columns.odds
        qtbot.waitUntil(lambda: not panel.is_busy)
        settle()
        return " ".join(panel.canvas.words) if panel.isVisible() else ""

    return shown


def test_the_levels_stand_side_by_side_and_a_click_takes_one(gm, attacking):
    """GU-10."""
    shown = attacking()
    assert shown.startswith("ODDS VS DORN Hits 98% Lands 32%")
    assert "3 best 74% 47%" in shown
    assert shown.endswith("Dorn: Parry 12.")

    panel = gm.dialog.columns.odds
    corner = panel.mapTo(gm.dialog, panel.rect().topLeft())
    gm.click_in(panel, lambda level: level.best)
    assert "3d vs 12" in gm.reads()
    assert attacking().startswith("ODDS VS DORN Hits 74% Lands 47%")
    assert panel.mapTo(gm.dialog, panel.rect().topLeft()) == corner

    gm.type("9")
    assert gm.dialog.columns.box.typed() == "9"


def test_they_follow_the_gms_modifier(gm, attacking):
    gm.press("[")
    gm.enter(-8)
    assert attacking().startswith("ODDS VS DORN Hits 50%")


def test_no_keystroke_works_them_out(gm, attacking, monkeypatch):
    before, begun = attacking(), []
    monkeypatch.setattr(panels, "calculate", lambda *_: (begun.append(1) for _ in [0]))
    gm.type("9")
    assert (attacking(), begun) == (before, [])

    gm.dialog.columns.total.modified.emit(1)
    assert (gm.dialog.columns.odds.is_busy, begun) == (True, [])
    assert (attacking(), begun) == ("", [1])


def test_they_can_be_switched_off_from_the_dialog_and_stay_off(gm, attacking):
    assert attacking()
    gm.press("Ctrl+Shift+O")
    assert (attacking(), preferences.read().shows_odds) == ("", False)
    gm.press("Esc", "1")
    assert not gm.dialog.columns.odds.is_busy
    assert not attacking()
    gm.press("Ctrl+Shift+O")
    assert "Lands" in attacking()


def test_the_players_never_see_them(gm, attacking):
    gm.press("Esc", "Ctrl+Shift+V")
    gm.window.activateWindow()
    settle()
    gm.press("1")
    assert "%" in attacking()
    words = " ".join(word for each in gm.window.players.screen.pictures() for word in each.words)
    assert "Ilyra" in words
    assert "%" not in words


def test_only_the_impossible_and_the_certain_are_rounded_to_them():
    chances = (0, 0.004, 0.006, 0.5, 0.996, 1)
    assert list(map(percent, chances)) == ["0%", "<1%", "1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize(
    ("chances", "best"), [((0.2, 0.4, 0.4), [False, True, False]), ((0.3, 0.3), [False, False])]
)
def test_of_equal_levels_the_lowest_is_best(chances, best):
    levels = [Level("", {}, figures={"Lands": chance}) for chance in chances]
    assert [level.best for level in Ladder("", ("Lands",), ()).with_best(levels).levels] == best


def test_icepool_is_not_loaded_until_it_is_needed():
    code = "import sys, tracker.engine.odds.calculation; sys.exit('icepool' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
