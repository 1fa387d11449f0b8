"""On screen, each small shape is painted once and then copied, which is ten times quicker."""

from functools import lru_cache
from math import ceil, floor

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap

from tracker.drawing.canvas import Canvas, Inset
from tracker.drawing.shapes import Shape
from tracker.drawing.theme import Theme

_LARGEST = 12_000
"""In square pixels. Larger shapes are few, and would fill the memory."""


def stamp(canvas: Canvas, painter: QPainter, theme: Theme) -> None:
    """As `Canvas.paint`, for a painter that is not scaled. Shapes land on whole pixels."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _stamp(canvas, painter, theme, painter.device().devicePixelRatioF(), 0, 0)


def _stamp(
    canvas: Canvas, painter: QPainter, theme: Theme, ratio: float, left: float, top: float
) -> None:
    for shape, x, y in canvas.strokes:
        if isinstance(shape, Canvas):
            _stamp(shape, painter, theme, ratio, left + x, top + y)
        elif not isinstance(shape, Inset) and (made := _made(shape, theme, ratio)):
            painter.drawPixmap(QPointF(left + x + made[1], top + y + made[2]), made[0])
        else:
            shape.paint(painter, theme, left + x, top + y)


@lru_cache(maxsize=1024, typed=True)
def _made(shape: Shape, theme: Theme, ratio: float) -> tuple[QPixmap, float, float] | None:
    """The picture, and its corner about the shape's point."""
    x, y, w, h = shape.extent()
    if not (w > 0 and h > 0 and w * h <= _LARGEST):
        return None
    left, top = floor(x * ratio), floor(y * ratio)
    pixmap = QPixmap(ceil((x + w) * ratio) - left, ceil((y + h) * ratio) - top)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shape.paint(painter, theme, -left / ratio, -top / ratio)
    return pixmap, left / ratio, top / ratio
