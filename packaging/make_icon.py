"""Draws packaging/riposte.png from the app's logo. The build converts it for each system."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from tracker.drawing.application import application, png_bytes
from tracker.drawing.theme import DARK
from tracker.ui.widgets.look import logo

SIZE, MARGIN = 512, 40

if __name__ == "__main__":
    application(offscreen=True)
    icon = QPixmap(SIZE, SIZE)
    icon.fill(Qt.GlobalColor.transparent)
    with QPainter(icon) as painter:
        painter.translate(MARGIN, MARGIN)
        logo(SIZE - 2 * MARGIN).paint(painter, DARK)
    Path(__file__).with_name("riposte.png").write_bytes(png_bytes(icon))
