"""A wrapping layout, and keeping a layout's widgets in step with a list that changes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import TypeVar, cast

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QScrollArea, QWidget

W = TypeVar("W", bound=QWidget)
_UNTABBED = (Qt.FocusPolicy.NoFocus, Qt.FocusPolicy.ClickFocus)
_LABELLED = 45
"""The height of a control with its label above it."""


class Flow(QLayout):
    """Left to right, wrapping. With `cell`, widgets take whole columns about that wide."""

    def __init__(self, gap: int = 4, cell: int = 0) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap, self.cell = gap, cell
        self._placed: dict[tuple[int, int], list[tuple[QLayoutItem, QRect]]] = {}
        """Qt asks about the same width dozens of times in one pass."""
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._placed = {}

    def invalidate(self) -> None:
        self._placed = {}
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._placed = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        width = sum(item.sizeHint().width() + self._gap for item in self._items) - self._gap
        return QSize(max(width, 0), self.minimumSize().height())

    def minimumSize(self) -> QSize:
        return QSize(60, max((item.minimumSize().height() for item in self._items), default=0))

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        if (key := (width, self.cell)) not in self._placed:
            self._placed[key] = list(self._place(width))
        return self._placed[key]

    def _place(self, width: int) -> Iterator[tuple[QLayoutItem, QRect]]:
        y = 0
        for line in self._lines(width):
            heights = [place.height() for _, place in line]
            for item, place in line:
                is_low = (widget := item.widget()) is not None and widget.property("low")
                sunk = min(max(heights), _LABELLED) - place.height() if is_low else 0
                yield item, place.translated(0, y + max(sunk, 0))
            y += max(heights) + self._gap

    def _lines(self, width: int) -> Iterator[list[tuple[QLayoutItem, QRect]]]:
        line: list[tuple[QLayoutItem, QRect]] = []
        x = 0
        for item in self._items:
            if item.isEmpty():
                continue
            wide = min(self._width_of(item, width), width)
            if line and x + wide > width:
                yield line
                line, x = [], 0
            tall = item.heightForWidth(wide) if item.hasHeightForWidth() else -1
            line.append((item, QRect(x, 0, wide, tall if tall >= 0 else item.sizeHint().height())))
            x += wide + self._gap
        if line:
            yield line

    def _width_of(self, item: QLayoutItem, width: int) -> int:
        if not self.cell:
            return item.sizeHint().width()
        columns = max((width + self._gap) // (self.cell + self._gap), 1)
        widget = item.widget()
        span = min(int(widget.property("span") or 1) if widget else 1, columns)
        return (width + self._gap) // columns * span - self._gap


class Keyed:
    """Widgets that outlive a redraw keep their focus and whatever is half typed in them."""

    def __init__(self, layout: QLayout) -> None:
        self.layout = layout
        self.widgets: dict[object, QWidget] = {}
        self._wanted: dict[object, QWidget] = {}

    @contextmanager
    def redrawing(self) -> Iterator[None]:
        """Within it, `get` every widget that should be there, in order."""
        self._wanted = {}
        yield
        old, new = list(self.widgets.values()), list(self._wanted.values())
        self.widgets = self._wanted
        kept = 0
        while kept < min(len(old), len(new)) and old[kept] is new[kept]:
            kept += 1
        for widget in old[kept:]:
            self.layout.removeWidget(widget)
            if widget not in new:
                widget.hide()
                widget.deleteLater()
        for widget in new[kept:]:
            self.layout.addWidget(widget)
            if self.layout.parentWidget() is not None:
                widget.show()

    def clear(self) -> None:
        with self.redrawing():
            pass

    def get(self, key: object, make: Callable[[], W]) -> W:
        self._wanted[key] = self.widgets[key] if key in self.widgets else make()
        return cast("W", self._wanted[key])


def move_to(place: QLayout, widget: QWidget, *, among: Iterable[QLayout]) -> None:
    """Puts it in one of the layouts `among`, unless it is there.

    `addWidget` alone would have Qt delete its old layout item unknown to PySide, which then
    corrupts the heap once that address is reused.
    """
    if place.indexOf(widget) < 0:
        for each in among:
            each.removeWidget(widget)
        place.addWidget(widget)


def order_tabs(root: QWidget) -> None:
    """Tab follows the layout, not the order in which widgets happened to be made."""
    parts = list(_in_order(root))
    for first, second in pairwise(part for part in parts if part.focusProxy() is None):
        QWidget.setTabOrder(first, second)
    for part in parts:
        if (proxy := part.focusProxy()) is not None and part.isAncestorOf(proxy):
            _put_beside(part, proxy)


def _put_beside(part: QWidget, proxy: QWidget) -> None:
    """Tab jumps from a widget to its focus proxy, so one left behind would close a loop.

    Qt will not order such a widget itself, but puts it by its first child when given the proxy.
    """
    child = next(each for each in part.children() if isinstance(each, QWidget))
    policy = child.focusPolicy()
    part.setFocusProxy(None)  # type: ignore[arg-type]
    if policy in _UNTABBED:
        child.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        QWidget.setTabOrder(proxy.focusProxy() or proxy, child)
        child.setFocusPolicy(policy)
    part.setFocusProxy(proxy)


def _in_order(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QWidget):
        if part.focusPolicy() not in _UNTABBED or part.focusProxy():
            yield part
        yield from _in_order(part.widget() if isinstance(part, QScrollArea) else part.layout())
    elif part is not None:
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _in_order(item.widget() or item.layout())
