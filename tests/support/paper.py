"""Reading printed pages back from their PDF, and checking where the words landed."""

import re
import shutil
import subprocess
from html import unescape
from io import BytesIO

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from tracker.drawing.theme import PAPER
from tracker.games import game_ids, load_game
from tracker.printing.output import pdf_bytes
from tracker.printing.pages import PAPERS

A4, LETTER = PAPERS["a4"], PAPERS["letter"]
every_game = pytest.mark.parametrize("game", list(map(load_game, game_ids())), ids=game_ids())
_HALF_AN_INCH = 36  # In points.
_WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')


def squeezed(text):
    return "".join(text.split())


def missing(wanted, text):
    return [each for each in wanted if squeezed(each) not in squeezed(text)]


def text_of(pdf):
    """The selectable text of a saved file, without spaces."""
    return squeezed("".join(page.extract_text() for page in PdfReader(pdf).pages))


def read_back(pages, paper=A4):
    """Each page's text in the order that it was drawn. All of it must be inside the margins."""
    pdf = pdf_bytes(pages, paper, "Test")
    if not shutil.which("pdftotext"):
        return [squeezed(page.extract_text()) for page in PdfReader(BytesIO(pdf)).pages]
    command = ["pdftotext", "-raw", "-bbox", "-", "-"]
    boxes = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    width, height = map(float, re.search(r'<page width="(.*?)" height="(.*?)"', boxes).groups())
    edge = _HALF_AN_INCH - 3  # A line's box is taller than its letters.
    inside = QRectF(0, 0, width, height).adjusted(edge, edge, -edge, -edge)
    words = [(word, *map(float, corners)) for *corners, word in _WORD.findall(boxes)]
    assert words
    assert [w for w, x, y, r, b in words if not inside.contains(QRectF(x, y, r - x, b - y))] == []
    each_page = (_WORD.findall(page) for page in boxes.split("</page>")[:-1])
    return [squeezed(unescape("".join(found[-1] for found in page))) for page in each_page]


class _Recorder(QPainter):
    def __init__(self, device):
        super().__init__(device)
        self.texts = []

    def drawText(self, at, text):
        ink = QRectF(self.fontMetrics().tightBoundingRect(text)).translated(at)
        self.texts.append((text, self.transform().mapRect(ink).adjusted(1, 1, -1, -1)))


def placed_texts(page):
    """Each text with the area of its ink."""
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    with _Recorder(image) as painter:
        page.paint(painter, PAPER)
    return [(text, area) for text, area in painter.texts if area.isValid()]


def check_no_overlap(page):
    above = []
    for text, area in sorted(placed_texts(page), key=lambda each: each[1].top()):
        above = [each for each in above if each[1].bottom() > area.top()]
        assert [(text, other) for other, there in above if area.intersects(there)] == []
        above.append((text, area))
