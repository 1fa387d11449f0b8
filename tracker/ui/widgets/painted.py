"""A scrolling list of canvases, with their tooltips and clicks."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from tracker.drawing.canvas import Canvas, Spot
from tracker.drawing.theme import Ink, Theme
from tracker.ui.widgets import look, speech
from tracker.ui.widgets.focus import focus_ring
from tracker.ui.widgets.pointing import point_at


class Placed(Struct, frozen=True):
    x: int
    y: int
    canvas: Canvas
    owner: Hashable = None
    """What the canvas as a whole stands for."""

    @property
    def area(self) -> QRect:
        return QRect(self.x, self.y, ceil(self.canvas.width), ceil(self.canvas.height))


Arrangement = tuple[QSize, Sequence[Placed]]
"""The size of the whole, and whatever lies in view."""


def _showing(view: QRect, wanted: QRect | None) -> QRect:
    """The view, moved no further than need be."""
    if wanted is None:
        return view
    x = min(max(view.x(), wanted.right() + 1 - view.width()), wanted.x())
    y = min(max(view.y(), wanted.bottom() + 1 - view.height()), wanted.y())
    return QRect(max(x, 0), max(y, 0), view.width(), view.height())


class PaintedList(QAbstractScrollArea):
    """Many canvases, of which only the visible are built and only the changed are repainted."""

    clicked = Signal(object, object)
    """The owner, and the target of the spot or None."""
    double_clicked = Signal(object)
    menu_wanted = Signal(object, object)
    """The owner and the point; from the Menu key, neither."""

    def __init__(self, name: str, ground: Ink = Ink.PANEL) -> None:
        super().__init__()
        self.setViewport(QWidget())  # To wrap Qt's own, PySide would load every kind of widget.
        self.placed: Sequence[Placed] = ()
        self._ground = ground
        self._pixmaps: dict[Canvas, QPixmap] = {}
        self._painted_in: tuple[Theme, float] | None = None
        self._is_arranging = False
        self._following: Callable[[], QRect | None] | None = None
        """What was last revealed, until the GM scrolls away. A resize keeps it in view."""
        self._bars = self.horizontalScrollBar(), self.verticalScrollBar()
        self._stand_ins = speech.StandIns(self.viewport())
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setMouseTracking(True)
        for bar in self._bars:
            bar.setSingleStep(24)

    def arrange(self, view: QRect) -> Arrangement:
        raise NotImplementedError

    @property
    def view(self) -> QRect:
        across, down = self._bars
        return QRect(QPoint(across.value(), down.value()), self.viewport().size())

    def refresh(self, reveal: Callable[[], QRect | None] | None = None) -> None:
        """Arrange again. `reveal` gives the part to scroll into view, once that is known."""
        if self._is_arranging:
            return
        self._is_arranging, self._following = True, reveal or self._following
        try:
            before, start = set(self.placed), self.view
            if reveal:  # By the old arrangement, so that the old view is not built in vain.
                self._scroll_to(reveal())
            for _ in range(3):  # Scrolling shows more, whose true sizes may move the rest.
                view = self.view
                size, self.placed = self.arrange(view)
                self._set_ranges(size, view.size())
                self._scroll_to(reveal() if reveal else None)
                if self.view == view:
                    break
        finally:
            self._is_arranging = False
        viewport, back = self.viewport(), -self.view.topLeft()
        if self.view != start:
            viewport.update()
        else:
            for changed in before.symmetric_difference(self.placed):
                viewport.update(changed.area.translated(back))
        if speech.is_heard():
            named = ((each.area.translated(back), self.spoken(each)) for each in self.placed)
            self._stand_ins.show_items([(area, name) for area, name in named if name])

    def spoken(self, placed: Placed) -> str:
        """What a screen reader calls one item."""
        return ", ".join(placed.canvas.spoken)

    def focus_area(self) -> QRect | None:
        """What is ringed while it has the keyboard. One that clicks can focus marks its own."""
        return self.view if self.focusPolicy() == Qt.FocusPolicy.TabFocus else None

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.focus_area() is not None:
            self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.focusInEvent(event)

    def _set_ranges(self, size: QSize, page: QSize) -> None:
        across, down = self._bars
        for bar, whole, step in (
            (across, size.width(), page.width()),
            (down, size.height(), page.height()),
        ):
            bar.setRange(0, max(whole - step, 0))
            bar.setPageStep(step)

    def _scroll_to(self, wanted: QRect | None) -> None:
        if wanted is not None:
            view, (across, down) = _showing(self.view, wanted), self._bars
            across.setValue(view.x())
            down.setValue(view.y())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._following = self._following if self._is_arranging else None
        self.refresh()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh(self._following)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, ratio, corner = look.theme(), self.devicePixelRatioF(), self.view.topLeft()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme[self._ground])
            for each in self.placed:
                if event.region().intersects(area := each.area.translated(-corner)):
                    painter.drawPixmap(area.topLeft(), self._pixmap(each.canvas, ratio))
            if self.hasFocus() and (ring := self.focus_area()) is not None:
                painter.translate(ring.topLeft() - corner)
                focus_ring(ring.width(), ring.height()).paint(painter, theme)

    def _pixmap(self, canvas: Canvas, ratio: float) -> QPixmap:
        """A few screenfuls are kept, since turns go to and fro between the sides."""
        if self._painted_in != (look.theme(), ratio):
            self._painted_in, self._pixmaps = (look.theme(), ratio), {}
        pixmap = self._pixmaps.pop(canvas, None) or look.pixmap_of(canvas, ratio)
        self._pixmaps[canvas] = pixmap
        while len(self._pixmaps) > 3 * len(self.placed):
            del self._pixmaps[next(iter(self._pixmaps))]
        return pixmap

    def placed_at(self, point: QPoint) -> Placed | None:
        """The topmost under a point of the viewport."""
        point = point + self.view.topLeft()
        return next((each for each in reversed(self.placed) if each.area.contains(point)), None)

    def _hit(self, point: QPoint, *, clickable: bool) -> tuple[Hashable, Spot | None]:
        if (placed := self.placed_at(point)) is None:
            return None, None
        inside = QPointF(point + self.view.topLeft() - placed.area.topLeft())
        return placed.owner, placed.canvas.spot_at(inside, clickable=clickable)

    def is_clickable(self, owner: Hashable) -> bool:
        return False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under = partial(self._hit, event.position().toPoint())
        owner, spot = under(clickable=True)
        is_clickable = spot is not None or self.is_clickable(owner)
        point_at(self.viewport(), under(clickable=False)[1], is_clickable=is_clickable)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.click(event.position().toPoint())

    def click(self, point: QPoint) -> None:
        owner, spot = self._hit(point, clickable=True)
        self.clicked.emit(owner, spot.target if spot else None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        owner, spot = self._hit(event.position().toPoint(), clickable=True)
        if owner is not None and spot is None:
            self.double_clicked.emit(owner)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.menu_wanted.emit(None, None)
        else:
            self.menu_wanted.emit(self._hit(event.pos(), clickable=True)[0], event.globalPos())
