"""Qt must be running before any text can be measured."""

from PySide6.QtCore import QBuffer, QIODevice, QLoggingCategory
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication


def application(*, offscreen: bool = False) -> QApplication:
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running
    if offscreen:  # Scripts read stderr, and Qt would chatter there about locales and plugins.
        QLoggingCategory.setFilterRules("*.warning=false\n*.info=false")
    app = QApplication(["riposte", "-platform", "offscreen"] if offscreen else ["riposte"])
    app.setApplicationName("Riposte")
    return app


def png_bytes(picture: QPixmap) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    picture.save(buffer, "PNG")
    return bytes(buffer.data().data())
