"""What a screen reader is told of things that are painted. It costs nothing while none listens."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget


def is_heard() -> bool:
    return QAccessible.isActive()


def announce(source: QWidget, text: str) -> None:
    if text and is_heard():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


class StandIns:
    """A blank, named widget over each painted item, which Qt then offers to a screen reader.

    A QAccessibleInterface written in Python would be called from the platform's own callbacks,
    even as the interpreter shuts down. These need no Python once they are placed.
    """

    def __init__(self, over: QWidget) -> None:
        self._over = over
        self._made: list[QLabel] = []

    def show_items(self, items: Sequence[tuple[QRect, str]]) -> None:
        while len(self._made) > len(items):
            spare = self._made.pop()
            spare.setParent(None)
            spare.deleteLater()
        while len(self._made) < len(items):
            self._made.append(QLabel(self._over, textFormat=Qt.TextFormat.PlainText))
            self._made[-1].setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for stand_in, (area, name) in zip(self._made, items, strict=True):
            stand_in.setGeometry(area)
            stand_in.setAccessibleName(name)
            stand_in.show()
