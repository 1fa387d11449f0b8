"""Starting the window."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tracker.drawing.application import application, png_bytes
from tracker.engine.errors import BadInput
from tracker.engine.fight import Fight
from tracker.storage import preferences
from tracker.storage.open_fight import OpenFight
from tracker.storage.safe_write import write_safely
from tracker.ui.faults import report_faults_in
from tracker.ui.window import Window

SCREENSHOT_SIZE = (1366, 768)


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def open_window(fight: Fight | None, path: Path | None, example: str | None) -> Window:
    window = Window()
    documents = window.documents
    if example:
        documents.example(example)
    elif fight and path:
        documents.switch(lambda: OpenFight.of_file(documents.journal, fight, path))
    else:
        window.show_start()
    return window


def run_window(fight: Fight | None, path: Path | None, example: str | None) -> int:
    if not has_display():
        raise BadInput("There is no display for the window. Try “riposte show FILE”.")
    app = application()
    window = open_window(fight, path, example)
    if path:
        preferences.note_recent(path)
    report_faults_in(window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Every step is already in the journal.
    window.show()
    return app.exec()


def take_screenshot(fight: Fight | None, path: Path | None, example: str | None, png: Path) -> None:
    application(offscreen="QT_QPA_PLATFORM" not in os.environ)
    faults: list[BaseException] = []  # Qt would print one raised in a slot, and carry on.
    hook, sys.excepthook = sys.excepthook, lambda _, error, __: faults.append(error)
    window = open_window(fight, path, example)
    window.resize(*SCREENSHOT_SIZE)
    window.show()
    for _ in range(3):  # Layouts settle, then the cards fit themselves to them.
        QApplication.processEvents()
    picture = png_bytes(window.grab())
    window.documents.journal.close()
    window.hide()
    sys.excepthook = hook
    if faults:
        raise faults[0]
    write_safely(png, picture)
