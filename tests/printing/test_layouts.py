"""The PDFs are read back, as a printer's driver would read them."""

from io import BytesIO
from itertools import combinations
from typing import get_args

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from tests.support.play import Play, starter
from tracker.drawing.theme import PAPER
from tracker.engine.effects import Effect
from tracker.engine.errors import BadInput
from tracker.engine.new_fights import example_fight, new_fight
from tracker.games import game_ids, load_game
from tracker.games.stances import GAME
from tracker.printing.layouts import Layout, lay_out
from tracker.printing.output import pdf_bytes
from tracker.printing.pages import MARGIN, PAPERS

pytestmark = pytest.mark.usefixtures("qapp")
every_layout = pytest.mark.parametrize("layout", get_args(Layout))


def squeezed(text):
    return "".join(text.split())


def read_back(pages, paper=PAPERS["a4"]):
    reader = PdfReader(BytesIO(pdf_bytes(pages, paper, "Test")))
    return [squeezed(page.extract_text()) for page in reader.pages]


class Recorder(QPainter):
    """Notes where each text lands."""

    def __init__(self, device):
        super().__init__(device)
        self.texts = []

    def drawText(self, at, text):
        ink = QRectF(self.fontMetrics().tightBoundingRect(text)).translated(at)
        self.texts.append((text, self.transform().mapRect(ink).adjusted(1, 1, -1, -1)))


def check_geometry(page):
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    with Recorder(image) as painter:
        page.paint(painter, PAPER)
    inside = QRectF(0, 0, page.width, page.height).adjusted(
        MARGIN - 2, MARGIN - 2, 2 - MARGIN, 2 - MARGIN
    )
    texts = [(text, area) for text, area in painter.texts if area.isValid()]
    assert [text for text, area in texts if not inside.contains(area)] == []
    assert [
        (a, b) for (a, here), (b, there) in combinations(texts, 2) if here.intersects(there)
    ] == []


@pytest.mark.parametrize("game", [load_game(each) for each in game_ids()], ids=game_ids())
def test_each_combatant_gets_one_sheet_with_all_that_they_have(game):
    state = example_fight(game).state
    pages = read_back(lay_out(game, state, PAPERS["a4"]))
    assert len(pages) == len(state.combatants)
    for combatant, page in zip(state.combatants, pages, strict=True):
        lines = [line for part in game.summary(state, combatant).sections for line in part.lines]
        wanted = [combatant.name, *(line.name for line in lines), *(line.figure for line in lines)]
        assert [text for text in wanted if squeezed(text) not in page] == []


@every_layout
@pytest.mark.parametrize("game", [load_game(each) for each in game_ids()], ids=game_ids())
def test_the_example_is_inside_the_margins_with_nothing_cut_short(game, layout):
    state = example_fight(game).state
    pages = lay_out(game, state, PAPERS["letter"], layout)
    for page in pages:
        check_geometry(page)
        assert [spot.tip for spot in page.spots] == []  # Text cut short leaves a tooltip.
    text = "".join(read_back(pages, PAPERS["letter"]))
    assert all(squeezed(combatant.name) in text for combatant in state.combatants)


@every_layout
@pytest.mark.parametrize("paper", list(PAPERS.values()), ids=list(PAPERS))
def test_tf_17_long_content_runs_on_to_further_pages(layout, paper):
    name, note = "Wolfeschlegel" * 4 + "hausen Jr", " ".join(f"word{n}" for n in range(1500))
    state = Play(GAME, starter(GAME, "Conscript", called=name).change(notes=note)).state
    effects = [Effect(kind="test", label=f"Ability number {n}") for n in range(30)]
    state = state.with_combatant(state.combatants[0].change(effects=effects))
    pages = lay_out(GAME, state, paper, layout)
    assert len(pages) > 1
    for page in pages:
        check_geometry(page)
    text = "".join(read_back(pages, paper))
    assert all(
        squeezed(each) in text for each in (name, "Ability number 29", "word700", "word1499")
    )


@every_layout
def test_tf_14_names_are_printed_as_they_are(layout):
    names = ["D'Arcy", "<b>Orc</b> & Co", "Zoë/2", "=1+1"]
    state = Play(GAME, [starter(GAME, "Conscript", called=name) for name in names]).state
    text = "".join(read_back(lay_out(GAME, state, PAPERS["a4"], layout)))
    assert all(squeezed(name) in text for name in names)


def test_nobody_to_print_is_a_plain_message():
    with pytest.raises(BadInput, match="nobody to print"):
        lay_out(GAME, new_fight(GAME).state, PAPERS["a4"])


def test_the_dialog_previews_the_choices_and_saves_them(gm, tmp_path):
    gm.sit_down_to(example_fight(GAME))
    gm.press("d")
    gm.enter(3)
    gm.press("Ctrl+P")
    assert "8 pages" in gm.reads()
    gm.click("All or none")
    assert "nobody to print" in gm.reads()
    gm.click("Gate Warden")
    assert "| 11 |" in gm.reads(gm.front.preview)
    gm.click("Fresh")
    assert "| 11 |" not in gm.reads(gm.front.preview)
    gm.click("Save PDF…")
    gm.choose_file(tmp_path / "warden")
    (page,) = PdfReader(tmp_path / "warden.pdf").pages
    assert "GateWarden" in squeezed(page.extract_text())
