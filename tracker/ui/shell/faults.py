"""A bug shows as a plain message with details to copy, and leaves the fight usable."""

import platform
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QTimer, qVersion
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from tracker.engine.errors import RuleFault, TrackerError
from tracker.storage.home import home
from tracker.ui.widgets.plain import message

_TITLE = "Something went wrong"
_MOST_LOG_BYTES = 1_000_000


def report_faults_in(window: QWidget, say: Callable[[str], None]) -> None:
    met: set[object] = set()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            QApplication.quit()
            return
        text = str(error) if isinstance(error, TrackerError) else "Riposte has met a bug."
        # Shown later, since this may have been called in the middle of a repaint.
        if isinstance(error, TrackerError) and not isinstance(error, RuleFault):
            QTimer.singleShot(0, window, lambda: message(window, "Riposte", text).open())
        elif (place := _place(error)) in met:
            # A fault in painting comes again with every repaint, and a message would stop play.
            again = f"{text} It is the same one as before."
            QTimer.singleShot(0, window, lambda: say(again))
        else:
            met.add(place)
            details = _details(error)
            text += f"\n\nThe fight is as it was after its last step. {_log(details)}"
            QTimer.singleShot(0, window, lambda: _show(window, text.strip(), details))

    sys.excepthook = report


def _place(error: BaseException) -> object:
    cause = error.__cause__ or error
    frames = [(f.f_code, line) for f, line in traceback.walk_tb(cause.__traceback__)]
    return (type(cause), *frames[-1:])


def _details(error: BaseException) -> str:
    machine = f"Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
    text = "".join((f"{machine}\n", *traceback.format_exception(error)))
    return text.encode(errors="replace").decode()


def _show(window: QWidget, text: str, details: str) -> None:
    if any(box.isVisible() and box.detailedText() for box in window.findChildren(QMessageBox)):
        return  # One fault brings on others, and the log has them all.
    box = message(window, _TITLE, text)
    box.setDetailedText(details)
    copy = box.addButton("Copy Details", QMessageBox.ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Ok))
    box.setEscapeButton(QMessageBox.StandardButton.Ok)
    box.open()


def _log(details: str) -> str:
    """Returns where it went."""
    path = home() / "errors.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MOST_LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
        return f"The details are in {path}."
    return ""
