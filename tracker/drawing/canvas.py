"""A drawing laid out once and painted anywhere: a list of strokes, and the spots to click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import cos, pi, sin
from typing import Any, Literal

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from tracker.drawing.theme import Colour, Ink, SideInk, Theme
from tracker.drawing.type import BODY, Type, elide, font, measure, wrap
from tracker.engine.resources import ROOT

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]
_CAP_HEIGHT = 0.727  # Inter's, in ems.
_DASHES = {"solid": (), "dashed": (3.0, 2.0), "dotted": (1.0, 2.0), "sparse": (1.0, 5.0)}
Dash = Literal["solid", "dashed", "dotted", "sparse"]
# A side has a shape as well as a colour: its corners (none is a circle) and the angle of the first.
_SHAPES = ((0, 0.0), (3, -pi / 2), (4, pi / 4), (4, 0.0), (3, pi / 2), (5, -pi / 2), (6, 0.0))


@dataclass(frozen=True, slots=True)
class RuleLink:
    rule: str


@dataclass(frozen=True, slots=True)
class Spot:
    area: QRectF
    target: object
    """What a click here is about; None for a tooltip alone."""
    tip: str = ""


class Canvas:
    def __init__(self, width: float, height: float = 0) -> None:
        self.width, self.height = width, height
        self.spots: list[Spot] = []
        self.words: list[str] = []
        """Every text drawn, uncut."""
        self.reading: list[str] | None = None
        """For a screen reader, where the words alone would miss what the shapes say."""
        self._placed: list[tuple[int, Canvas]] = []
        self._strokes: list[tuple[Callable[..., None], tuple[Any, ...]]] = []

    @property
    def spoken(self) -> list[str]:
        if self.reading is not None:
            return self.reading
        said = list(self.words)
        for at, other in reversed(self._placed):
            said[at : at + len(other.words)] = other.spoken
        return said

    def paint(self, painter: QPainter, theme: Theme) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for stroke, arguments in self._strokes:
            stroke(painter, theme, *arguments)

    def place(self, other: "Canvas", x: float, y: float) -> None:
        self._strokes.append((_paint_canvas, (other, x, y)))
        self.spots += (Spot(s.area.translated(x, y), s.target, s.tip) for s in other.spots)
        self._placed.append((len(self.words), other))
        self.words += other.words

    def append(self, other: "Canvas", x: float = 0, gap: float = 0) -> None:
        """Place it under what is drawn so far, and grow."""
        self.place(other, x, self.height + gap)
        self.height += gap + other.height

    def inset(self, other: "Canvas", scale: float, theme: Theme) -> None:
        """Another drawing, scaled and in colours of its own: a page in a preview."""
        self._strokes.append((_paint_inset, (other, scale, theme)))
        self.words += other.words

    def spot(self, x: float, y: float, w: float, h: float, target: object, tip: str = "") -> None:
        self.spots.append(Spot(QRectF(x, y, w, h), target, tip))

    def spot_at(self, point: QPointF, *, clickable: bool = False) -> Spot | None:
        """The topmost that can be clicked, or else the topmost with a tooltip."""
        hits = (spot for spot in reversed(self.spots) if spot.area.contains(point))
        return next((s for s in hits if (s.target is not None if clickable else s.tip)), None)

    def box(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        fill: Colour | None = None,
        line: Colour | None = None,
        radius: float = 0,
        weight: float = 1,
        dash: Dash = "solid",
    ) -> None:
        inset = weight / 2 if line else 0
        area = QRectF(x + inset, y + inset, w - 2 * inset, h - 2 * inset)
        self._strokes.append((_paint_box, (area, fill, line, radius, weight, dash)))

    def line(
        self, start: Point, end: Point, ink: Colour, weight: float = 1, dash: Dash = "solid"
    ) -> None:
        self._strokes.append((_paint_line, (QPointF(*start), QPointF(*end), ink, weight, dash)))

    def rule(self, x: float, y: float, w: float, ink: Colour = Ink.DIVIDER, h: float = 1) -> None:
        self.box(x, y, w, h, ink)

    def polygon(self, points: Sequence[Point], fill: Colour) -> None:
        self._strokes.append((_paint_polygon, (QPolygonF([QPointF(*p) for p in points]), fill)))

    def icon(self, name: str, x: float, y: float, h: float, ink: Colour, size: float = 14) -> None:
        """Centred in a row of height `h`."""
        self._strokes.append((_paint_icon, (name, QRectF(x, y + (h - size) / 2, size, size), ink)))

    def marker(
        self, side: int, x: float, y: float, h: float, ink: Colour | None = None, size: float = 10
    ) -> None:
        corners, turn = _SHAPES[side % len(_SHAPES)]
        fill, cx, cy = ink or SideInk(side), x + size / 2, y + h / 2
        if not corners:
            self.box(x, cy - size / 2, size, size, fill, radius=size / 2)
            return
        reach = size * 0.62
        cy -= sin(turn) * reach / 4 if corners == 3 else 0
        angles = (turn + 2 * pi * n / corners for n in range(corners))
        self.polygon([(cx + reach * cos(a), cy + reach * sin(a)) for a in angles], fill)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        h: float,
        style: Type = BODY,
        ink: Colour = Ink.TEXT,
        *,
        room: float | None = None,
        align: Align = "left",
        struck: bool = False,
    ) -> float:
        """One line, centred in a row of height `h` and aligned on `x`. Returns its width.

        Text wider than `room` is cut short, and keeps a tooltip with all of it.
        """
        if not text:
            return 0
        shown = text if room is None else elide(text, style, max(room, 0))
        width = measure(shown, style)
        left = x - {"left": 0, "centre": width / 2, "right": width}[align]
        baseline = round(y + (h + style.px * _CAP_HEIGHT) / 2)
        self._strokes.append((_paint_text, (shown, QPointF(left, baseline), style, ink)))
        self.words.append(text)
        if shown != text:
            self.spot(left, y, max(width, 8), h, None, text)
        if struck:
            self.rule(left - 1, round(y + h / 2), width + 2, ink, max(style.px // 9, 1))
        return width

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        room: float,
        style: Type = BODY,
        ink: Colour = Ink.TEXT,
        indent: float = 0,
    ) -> float:
        """Wrapped text. Returns its height."""
        lines = wrap(text, style, room, indent) if text else []
        for at, line in enumerate(lines):
            self.text(line, x + (0 if at else indent), y + at * style.line, style.line, style, ink)
        return len(lines) * style.line


def _pen(theme: Theme, ink: Colour, weight: float, dash: Dash) -> QPen:
    pen = QPen(theme[ink], weight)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if _DASHES[dash]:
        pen.setDashPattern(list(_DASHES[dash]))
    return pen


def _paint_canvas(painter: QPainter, theme: Theme, canvas: Canvas, x: float, y: float) -> None:
    painter.translate(x, y)
    canvas.paint(painter, theme)
    painter.translate(-x, -y)


def _paint_inset(painter: QPainter, _: Theme, canvas: Canvas, scale: float, own: Theme) -> None:
    painter.save()
    painter.scale(scale, scale)
    canvas.paint(painter, own)
    painter.restore()


def _paint_box(
    painter: QPainter,
    theme: Theme,
    area: QRectF,
    fill: Colour | None,
    line: Colour | None,
    radius: float,
    weight: float,
    dash: Dash,
) -> None:
    if fill and not line and not radius:
        painter.fillRect(area, theme[fill])
        return
    painter.setPen(_pen(theme, line, weight, dash) if line else Qt.PenStyle.NoPen)
    painter.setBrush(theme[fill] if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area, radius, radius)


def _paint_line(
    painter: QPainter,
    theme: Theme,
    start: QPointF,
    end: QPointF,
    ink: Colour,
    weight: float,
    dash: Dash,
) -> None:
    painter.setPen(_pen(theme, ink, weight, dash))
    painter.drawLine(start, end)


def _paint_polygon(painter: QPainter, theme: Theme, polygon: QPolygonF, fill: Colour) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme[fill])
    painter.drawPolygon(polygon)


def _paint_text(
    painter: QPainter, theme: Theme, text: str, at: QPointF, style: Type, ink: Colour
) -> None:
    painter.setFont(font(style))
    painter.setPen(theme[ink])
    painter.drawText(at, text)


def _paint_icon(painter: QPainter, theme: Theme, name: str, area: QRectF, ink: Colour) -> None:
    _icon(name, theme[ink].name()).render(painter, area)


@cache
def _icon(name: str, colour: str) -> QSvgRenderer:
    source = (ROOT / "icons" / f"{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(source.replace(b"currentColor", colour.encode())))
