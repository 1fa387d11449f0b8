"""The typeface, its sizes, and measuring text."""

import re
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QTextLayout, QTextOption

from tracker.engine.limits import MAX_NOTES
from tracker.engine.resources import ROOT

FAMILY = "Inter"


class Type(Struct, frozen=True):
    px: int
    weight: int = 400
    spaced: bool = False
    """For capitals."""

    @property
    def bold(self) -> "Type":
        return replace(self, weight=700)

    @property
    def line(self) -> int:
        return round(self.px * 1.35)


FIGURE = Type(28, 700)
NAME = Type(20, 700)
VALUE = Type(18, 700)
TITLE = Type(16, 700)
ACTION = Type(14, 600)
STRONG = Type(13, 600)
BODY = Type(13)
LABEL = Type(12)
SMALL = Type(11)
CAPTION = Type(11, 700, spaced=True)


@cache
def _load_fonts() -> None:
    for path in sorted((ROOT / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font(style: Type) -> QFont:
    _load_fonts()
    made = QFont(FAMILY)
    made.setStyleHint(QFont.StyleHint.SansSerif)
    made.setPixelSize(style.px)
    made.setWeight(QFont.Weight(style.weight))
    # Unhinted, text measures the same on screen and on paper.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # Inter's contextual forms would turn a typed "->" into an arrow, and do not extract from a PDF.
    made.setFeature(QFont.Tag("calt"), 0)
    made.setWordSpacing(style.px / 20 if style.weight > 400 else 0)
    if style.spaced:
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    return made


# A file may hold text of any length, and shaping megabytes of it would freeze the window.
_LONGEST_LINE = 2000
_LONGEST_TEXT = 2 * MAX_NOTES


@cache
def _metrics(style: Type) -> QFontMetricsF:
    return QFontMetricsF(font(style))


@lru_cache(maxsize=8192)
def measure(text: str, style: Type) -> float:
    return _metrics(style).horizontalAdvance(text[:_LONGEST_LINE])


def elide(text: str, style: Type, width: float) -> str:
    if measure(text, style) <= width + 0.5:
        return text
    text = text[:_LONGEST_LINE]
    # A copy's number is all that tells it from the others. A list's last figure is not one.
    numbered = re.fullmatch(r"([^0-9·]+)( [0-9]{1,3})", text)
    stem, tail = numbered.groups() if numbered else (text, "")
    room = width - measure(tail, style)
    return _metrics(style).elidedText(stem, Qt.TextElideMode.ElideRight, room) + tail


def fitting(text: str, width: float, *styles: Type) -> Type:
    """The first size in which the text fits, else the last."""
    return next((style for style in styles if measure(text, style) <= width), styles[-1])


def wrap(text: str, style: Type, width: float, indent: float = 0) -> list[str]:
    """Lines that fit the width, the first of them after an indent."""
    if "\n" not in text and measure(text, style) <= width - indent + 0.5:
        return [text]
    lines: list[str] = []
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    if indent and measure(text.partition(" ")[0], style) > width - indent:
        lines.append("")
    for paragraph in text[:_LONGEST_TEXT].splitlines():
        layout = QTextLayout(paragraph.replace(" → ", "\xa0→\xa0"), font(style))  # "7 → 3" is one.
        layout.setTextOption(option)
        units = paragraph.encode("utf-16-le", "surrogatepass")  # Qt counts in UTF-16.
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(width - (0 if lines else indent), style.px))
            start, end = line.textStart(), line.textStart() + line.textLength()
            lines.append(units[2 * start : 2 * end].decode("utf-16-le", "replace").rstrip())
        layout.endLayout()
    return lines or [""]
