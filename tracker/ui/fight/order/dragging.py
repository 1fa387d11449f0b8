"""Dragging a token or a lane to another's place in the order of play."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tracker.ui.widgets.focus import focus_ring
from tracker.ui.widgets.painted import PaintedList, Placed
from tracker.ui.widgets.picture import Picture

_EDGE = 24
"""This near an edge, a drag scrolls."""


class Dragging(QObject):
    """A click waits for the release, since a press may be the start of a drag."""

    dropped = Signal(str, str)
    """Who, and onto whom."""

    def __init__(self, order: PaintedList) -> None:
        super().__init__(order)
        self._order = order
        self._held: tuple[str, QPoint] | None = None
        self._is_dragging = False
        self._mark = Picture()
        self._mark.setParent(order.viewport())
        self._mark.hide()
        order.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        point, is_left = event.position().toPoint(), event.button() == Qt.MouseButton.LeftButton
        if event.type() == QEvent.Type.MouseButtonPress and is_left:
            under = self._someone_at(point)
            self._held, self._is_dragging = (str(under.owner), point) if under else None, False
        elif self._held is None:
            return False
        elif event.type() == QEvent.Type.MouseMove:
            self._drag(point, self._held[1])
        elif event.type() == QEvent.Type.MouseButtonRelease and is_left:
            self._release(point, *self._held)
        return True

    def _someone_at(self, point: QPoint) -> Placed | None:
        """The place that the fallen share is nobody's."""
        under = self._order.placed_at(point)
        return under if under and under.owner is not None else None

    def _drag(self, point: QPoint, start: QPoint) -> None:
        self._is_dragging |= (point - start).manhattanLength() >= QApplication.startDragDistance()
        if not self._is_dragging:
            return
        order, view = self._order, self._order.view
        order.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        for bar, at, length in (
            (order.horizontalScrollBar(), point.x(), view.width()),
            (order.verticalScrollBar(), point.y(), view.height()),
        ):
            bar.setValue(bar.value() + _EDGE // 2 * ((at > length - _EDGE) - (at < _EDGE)))
        under = self._someone_at(point)
        self._mark.setVisible(under is not None)
        if under is not None:
            self._mark.setGeometry(under.area.translated(-order.view.topLeft()))
            self._mark.show_drawing(partial(focus_ring, height=under.area.height()))

    def _release(self, point: QPoint, who: str, pressed_at: QPoint) -> None:
        self._held, under = None, self._someone_at(point)
        self._mark.hide()
        self._order.viewport().unsetCursor()
        if not self._is_dragging:
            self._order.click(pressed_at)
        elif under is not None and under.owner != who:
            self.dropped.emit(who, str(under.owner))
