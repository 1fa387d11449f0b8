"""Text size. Qt scales every widget, menu and drawing alike, but reads the factor only at start.

So a new size is remembered, and the program starts again with the fight as it stood.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tracker.storage import preferences
from tracker.ui.shell.documents import Documents
from tracker.ui.shell.relaunch import Handover

SIZES = (100, 110, 125, 150, 175, 200)
LEAST_WINDOW = (620, 310)
_FACTOR = "QT_SCALE_FACTOR"
_WAIT_MS = 800  # For another press of the key, so that three steps cost one start.
_at_start = 100


@contextmanager
def scaled() -> Iterator[None]:
    """Start Qt within it. A factor of the user's own is multiplied, and left as it was."""
    global _at_start
    _at_start, own = preferences.read().text_size, os.environ.get(_FACTOR, "")
    try:
        factor = float(own)
    except ValueError:
        factor = 1
    os.environ[_FACTOR] = str(factor * _at_start / 100)
    try:
        yield
    finally:
        os.environ[_FACTOR] = own
        if not own:
            del os.environ[_FACTOR]


class TextSize(QObject):
    def __init__(
        self,
        window: QWidget,
        commands: Mapping[str, QAction],
        documents: Documents,
        say: Callable[[str], None],
    ) -> None:
        super().__init__(window)
        self.wanted = _at_start
        self.handover: Handover | None = None
        """Set once the window has closed in order to start again."""
        self._window, self._commands, self._documents, self._say = window, commands, documents, say
        self._timer = QTimer(self, singleShot=True, interval=_WAIT_MS)
        self._timer.timeout.connect(self.apply)

    def step(self, by: int) -> None:
        further = [size for size in SIZES[::by] if (size - self.wanted) * by > 0]
        self.choose(further[0] if further else self.wanted)

    def choose(self, size: int) -> None:
        room = self._window.screen().availableSize() * (_at_start / size)
        if size > self.wanted and (
            room.width() < LEAST_WINDOW[0] or room.height() < LEAST_WINDOW[1]
        ):
            self._say(f"This screen is too small for text at {size}%.")
            return
        self.wanted = size
        preferences.update(text_size=size)
        waiting = ", once the dialog is closed" if self._is_busy and size != _at_start else ""
        self._say(f"Text size {size}%{waiting}.")
        self._timer.start()

    @property
    def _is_busy(self) -> bool:
        """Whether something half done would be lost."""
        from tracker.ui.dialogs.manual import Manual

        dialogs = (each for each in self._window.findChildren(QDialog) if each.isVisible())
        is_open = any(not isinstance(each, Manual) for each in dialogs)
        return is_open or QApplication.activePopupWidget() is not None

    def apply(self) -> None:
        window, opened = self._window, self._documents.opened
        if self.wanted == _at_start:
            return
        if self._is_busy:
            self._timer.start()
        elif preferences.read().text_size != self.wanted:
            self._say("The text size cannot change, because the preferences cannot be written.")
        elif opened is not None and not opened.keep():
            self._say(f"Text size {self.wanted}%, from the next time that Riposte starts.")
        else:
            handover = Handover.of(window, self._commands, opened.keep() if opened else "")
            if window.close():
                self.handover = handover
                QApplication.exit()
