"""Qt runs neither of two commands that share a key. The standard keys differ by platform."""

import json
import os
from collections import defaultdict

import pytest

from tests.test_starting import python

LIST_THE_KEYS = """
import json
from PySide6.QtGui import QAction, QShortcut
from tracker.drawing.application import application
from tracker.ui.window import Window

application()
window = Window()
window.documents.example("gurps")
keys = [(k, a.text()) for a in window.findChildren(QAction) for k in a.shortcuts()]
keys += [(k, "a shortcut") for s in window.findChildren(QShortcut) for k in s.keys()]
print(json.dumps([(key.toString(), text) for key, text in keys]))
window.close()
"""
ON_X11 = pytest.mark.skipif(not os.environ.get("RIPOSTE_TEST_XCB"), reason="needs an X server")


@pytest.mark.parametrize(
    ("platform", "desktop"),
    [("offscreen", ""), *(pytest.param("xcb", d, marks=ON_X11) for d in ("", "GNOME", "KDE"))],
)
def test_no_two_commands_share_a_key(platform, desktop):
    session = {"XDG_CURRENT_DESKTOP": desktop, "KDE_SESSION_VERSION": "6"}
    ran = python("-c", LIST_THE_KEYS, QT_QPA_PLATFORM=platform, **session)
    assert ran.returncode == 0, ran.stderr
    commands = defaultdict(list)
    for key, text in json.loads(ran.stdout):
        commands[key].append(text)
    assert commands["Ctrl+D"] == ["&Duplicate"]
    assert {key: texts for key, texts in commands.items() if len(texts) > 1} == {}
