"""Wherever the keyboard goes, it can be seen."""

from PySide6.QtWidgets import QScrollArea, QWidget

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Ink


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
