"""A widget that shows one canvas, with its tooltips and clicks."""

from collections.abc import Callable
from functools import partial
from math import ceil

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import (
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.drawing.canvas import Canvas
from tracker.ui.widgets import look
from tracker.ui.widgets.focus import focus_ring
from tracker.ui.widgets.pointing import point_at


class Picture(QWidget):
    """One canvas, as tall as it needs to be at the width that it is given."""

    clicked = Signal(object)

    def __init__(
        self, draw: Callable[[int], Canvas] = Canvas, *, width: int = 0, height: int = 0
    ) -> None:
        """Given a height, it spares every layout around it from asking for one."""
        super().__init__()
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._has_height = bool(height)
        policy.setHeightForWidth(not height)
        self.setSizePolicy(policy)
        if width:
            self.setFixedWidth(width)
        if height:
            self.setFixedHeight(height)
        self.setMouseTracking(True)
        self._draw = draw
        self._drawn: dict[int, Canvas] = {}

    def show_drawing(self, draw: Callable[[int], Canvas]) -> None:
        self._draw, self._drawn = draw, {}
        if not self._has_height:
            self.updateGeometry()
        self.update()

    @property
    def canvas(self) -> Canvas:
        return self._at(self.width())

    def _at(self, width: int) -> Canvas:
        if width not in self._drawn:
            if len(self._drawn) > 4:
                self._drawn.clear()
            self._drawn[width] = self._draw(max(width, 20))
        return self._drawn[width]

    def heightForWidth(self, width: int) -> int:
        return ceil(self._at(width).height)

    def sizeHint(self) -> QSize:
        return QSize(60, 20)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.setAccessibleName(" ".join(self.canvas.spoken))
        with QPainter(self) as painter:
            self.canvas.paint(painter, look.theme())
            if self.hasFocus():
                focus_ring(self.width(), self.height()).paint(painter, look.theme())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under = partial(self.canvas.spot_at, event.position())
        point_at(self, under(), is_clickable=under(clickable=True) is not None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.canvas.spot_at(event.position(), clickable=True)
        if spot and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(spot.target)
