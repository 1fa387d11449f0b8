"""Wherever the keyboard goes, it can be seen."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QWidget

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Ink

_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_LEVEL = 8
"""Buttons whose middles are this close are in one row or column."""


def focus_ring(width: float, height: float) -> Canvas:
    canvas = Canvas(width, height)
    canvas.box(0, 0, width, height, line=Ink.RIM, radius=6, weight=2)
    return canvas


def scroll_to_focus(old: QWidget | None, new: QWidget | None) -> None:
    """Qt does so only when Tab moves within one scroll area, and not when it enters one."""
    if old is None or new is None or not new.isVisible() or old.window() is not new.window():
        return
    part = new.parentWidget()
    while part is not None:
        if isinstance(part, QScrollArea) and not part.isAncestorOf(old):
            part.ensureWidgetVisible(new, 0, 12)
        part = None if part.isWindow() else part.parentWidget()


def follow_arrows(page: QWidget) -> None:
    """An arrow goes to the button that lies that way. Qt would take it for Tab."""
    for key, way in _WAYS.items():
        shortcut = QShortcut(QKeySequence(key), page)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(partial(_step, page, QPoint(*way)))


def _step(page: QWidget, way: QPoint) -> None:
    here = page.focusWidget() or page

    def offset(button: QWidget) -> tuple[int, int]:
        """How far along the way it lies, and how far off it."""
        apart = button.mapToGlobal(button.rect().center()) - here.mapToGlobal(here.rect().center())
        along = QPoint.dotProduct(apart, way)
        return along, (apart - way * along).manhattanLength()

    offsets = {
        each: offset(each) for each in page.findChildren(QAbstractButton) if each.isVisible()
    }
    costs = {each: along + 3 * off for each, (along, off) in offsets.items() if along > _LEVEL}
    if costs:
        min(costs, key=costs.__getitem__).setFocus(Qt.FocusReason.TabFocusReason)
