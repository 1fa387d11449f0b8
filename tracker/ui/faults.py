"""A bug shows as a plain message with details to copy, and leaves the fight usable."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from tracker.engine.errors import RuleFault, TrackerError
from tracker.storage.home import home
from tracker.ui.widgets.plain import message

_TITLE = "Something went wrong"
_MOST_LOG_BYTES = 1_000_000


def report_faults_in(window: QWidget) -> None:
    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            QApplication.quit()
            return
        text = str(error) if isinstance(error, TrackerError) else "Riposte has met a bug."
        details = "".join(traceback.format_exception(kind, error, trace))
        is_bug = isinstance(error, RuleFault) or not isinstance(error, TrackerError)
        if is_bug:
            text += f"\n\nThe fight is as it was after its last step. {_log(details)}"
        # A fault in painting would otherwise open a message for every repaint.
        if not any(box.isVisible() for box in window.findChildren(QMessageBox)):
            box = message(window, _TITLE, text)
            box.setDetailedText(details if is_bug else "")
            box.open()

    sys.excepthook = report


def _log(details: str) -> str:
    """Returns where it went."""
    path = home() / "errors.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MOST_LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
        return f"The details are in {path}."
    return ""
