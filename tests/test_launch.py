"""What a launch loads: all that the first turn needs, and none of the larger things besides."""

import json
from fnmatch import fnmatch

import pytest

from tests.test_starting import python
from tracker.games import game_ids

KEPT_OUT = (
    "icepool",
    "multiprocessing",
    "PySide6.QtPrintSupport",
    "tracker.forecast",
    "tracker.games.*.gcs",
    "tracker.games.*.importing",
    "tracker.games.*.odds",
    "tracker.importers",
    "tracker.printing",
    "tracker.storage.library",
    "tracker.ui.editors",
    "tracker.ui.palette",
)
LAUNCH = """
import gc, json, sys
from PySide6.QtWidgets import QApplication, QMainWindow
from tracker.cli import main

def play(_):
    QApplication.processEvents()
    found = {"collecting": gc.isenabled(), "launch": list(sys.modules)}
    window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))
    for command in ("next", "offer-1"):
        window.commands.actions[command].trigger()
    found |= {"dialogs": len(window.page.conductor.dialogs), "first turn": list(sys.modules)}
    window.page.conductor.close()
    for game in sys.argv[1:]:
        window.documents.example(game)
    print(json.dumps(found | {"every game": list(sys.modules)}))

QApplication.exec = play
main(["--example", "gurps"])
"""


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    home = str(tmp_path_factory.mktemp("home"))
    ran = python("-c", LAUNCH, *game_ids(), RIPOSTE_HOME=home, QT_QPA_PLATFORM="offscreen")
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def test_no_game_opens_with_what_its_first_screen_does_not_need(found):
    for_the_dialog = set(found["first turn"]) - set(found["launch"])
    loaded = set(found["every game"]) - for_the_dialog
    assert [name for name in loaded if any(fnmatch(name, each) for each in KEPT_OUT)] == []


def test_a_launch_loads_only_its_own_game(found):
    games = {name.split(".")[2] for name in found["launch"] if name.startswith("tracker.games.")}
    assert games == {"gurps"}


def test_the_first_next_and_the_first_dialog_import_nothing_but_the_odds(found):
    assert found["dialogs"] == 1
    late = set(found["first turn"]) - set(found["launch"])
    assert [name for name in late if not name.endswith("odds")] == []


def test_garbage_is_collected_again_once_the_window_is_up(found):
    assert found["collecting"]
