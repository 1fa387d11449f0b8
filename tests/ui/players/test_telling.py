"""Saying what the players may read, at the window."""

from pathlib import Path

import pytest
from pypdf import PdfReader

from tracker.engine.gm import bench, membership
from tracker.storage import files

AMBUSH = Path(__file__).parents[2] / "printing" / "hidden-name.riposte"
TITLE = "Count Vesk ambushes the party"


@pytest.fixture
def ambush(gm):
    gm.sit_down_to(files.load(AMBUSH))
    return gm


def test_nothing_is_told_by_enter_alone_and_a_tick_is_one_step(ambush):
    before = ambush.state
    ambush.press("Ctrl+Shift+R", "Return")
    assert (ambush.front, ambush.state) == (ambush.window, before)
    ambush.press("Ctrl+Shift+R")
    ambush.click("Charmed by Vesk")
    ambush.press("Return")
    assert ambush.state.told == ("Charmed by Vesk",)
    ambush.press("Ctrl+Shift+R")
    ambush.click("All or none")
    ambush.press("Return")
    assert ambush.state.told == ()
    ambush.press("Ctrl+Z")
    assert ambush.state.told == ("Charmed by Vesk",)


def test_a_players_pdf_is_named_and_titled_neutrally_until_the_title_is_told(ambush, tmp_path):
    ambush.press("Ctrl+P")
    dialog = ambush.front
    ambush.click("For players")
    ambush.click("Save PDF…")
    assert Path(ambush.front.selectedFiles()[0]).name == "The fight.pdf"
    ambush.choose_file(tmp_path / "a.pdf")
    assert PdfReader(tmp_path / "a.pdf").metadata.title == "The fight"
    ambush.click("What they may read…", dialog)
    ambush.click(TITLE)
    ambush.press("Return")
    assert any(TITLE in word for word in dialog.pages[0].words)


@pytest.mark.parametrize("leave", [bench.send, membership.remove])
def test_copy_log_warns_of_someone_hidden_who_has_left(ambush, leave):
    ambush.page.controller.start(leave(ambush["Count Vesk"].id))
    ambush.press("Ctrl+Shift+C")
    assert "It has real names, and those who are hidden." in ambush.reads()
