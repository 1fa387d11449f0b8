"""What a canvas is made of. Each shape is a value, and paints itself at a point."""

from functools import cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from tracker.drawing.theme import Colour, Theme
from tracker.drawing.type import Type, font, measure
from tracker.engine.resources import ROOT

Point = tuple[float, float]
Dash = Literal["solid", "dashed", "dotted", "sparse"]
Extent = tuple[float, float, float, float]
"""Left, top, width and height about the shape's point."""
_DASHES = {"solid": (), "dashed": (3.0, 2.0), "dotted": (1.0, 2.0), "sparse": (1.0, 5.0)}


class Box(NamedTuple):
    w: float
    h: float
    fill: Colour | None
    line: Colour | None
    radius: float
    weight: float
    dash: Dash

    def extent(self) -> Extent:
        return 0, 0, self.w, self.h

    def paint(self, painter: QPainter, theme: Theme, x: float, y: float) -> None:
        w, h, fill, line, radius, weight, dash = self
        if fill and not line and not radius:
            painter.fillRect(QRectF(x, y, w, h), theme[fill])
            return
        inset = weight / 2 if line else 0
        painter.setPen(_pen(theme, line, weight, dash) if line else Qt.PenStyle.NoPen)
        painter.setBrush(theme[fill] if fill else Qt.BrushStyle.NoBrush)
        area = QRectF(x + inset, y + inset, w - 2 * inset, h - 2 * inset)
        painter.drawRoundedRect(area, radius, radius)


class Line(NamedTuple):
    start: Point
    end: Point
    ink: Colour
    weight: float
    dash: Dash

    def extent(self) -> Extent:
        return _around((self.start, self.end), self.weight)

    def paint(self, painter: QPainter, theme: Theme, x: float, y: float) -> None:
        painter.setPen(_pen(theme, self.ink, self.weight, self.dash))
        painter.drawLine(QPointF(*self.start) + (at := QPointF(x, y)), QPointF(*self.end) + at)


class Polygon(NamedTuple):
    corners: tuple[Point, ...]
    fill: Colour

    def extent(self) -> Extent:
        return _around(self.corners, 0)

    def paint(self, painter: QPainter, theme: Theme, x: float, y: float) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme[self.fill])
        painter.drawPolygon(QPolygonF([QPointF(x + dx, y + dy) for dx, dy in self.corners]))


class Words(NamedTuple):
    """Its point is the start of the baseline."""

    text: str
    style: Type
    ink: Colour

    def extent(self) -> Extent:
        px = self.style.px  # Room for stacked accents, and for glyphs that overhang.
        return -px / 4, -1.4 * px, measure(self.text, self.style) + px / 2, 2 * px

    def paint(self, painter: QPainter, theme: Theme, x: float, y: float) -> None:
        painter.setFont(font(self.style))
        painter.setPen(theme[self.ink])
        painter.drawText(QPointF(x, y), self.text)


class Icon(NamedTuple):
    name: str
    size: float
    ink: Colour

    def extent(self) -> Extent:
        return 0, 0, self.size, self.size

    def paint(self, painter: QPainter, theme: Theme, x: float, y: float) -> None:
        _svg(self.name, theme[self.ink].name()).render(painter, QRectF(x, y, self.size, self.size))


Shape = Box | Line | Polygon | Words | Icon


def _around(points: tuple[Point, ...], edge: float) -> Extent:
    xs, ys = zip(*points, strict=True)
    left, top = min(xs) - edge, min(ys) - edge
    return left, top, max(xs) + edge - left, max(ys) + edge - top


def _pen(theme: Theme, ink: Colour, weight: float, dash: Dash) -> QPen:
    pen = QPen(theme[ink], weight)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if _DASHES[dash]:
        pen.setDashPattern(list(_DASHES[dash]))
    return pen


@cache
def _svg(name: str, colour: str) -> QSvgRenderer:
    source = (ROOT / "icons" / f"{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(source.replace(b"currentColor", colour.encode())))
