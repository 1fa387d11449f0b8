"""Pages to a printer, or to a PDF."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import PAPER
from tracker.engine.errors import BadInput
from tracker.printing.pages import Paper


def paint_pages(pages: Sequence[Canvas], device: QPagedPaintDevice) -> None:
    """Raises BadInput. Qt itself says nothing when a printer cannot be reached."""
    painter = QPainter()
    if not painter.begin(device):
        raise BadInput("The printer could not be started.")
    try:
        for number, page in enumerate(pages):
            if number:
                device.newPage()
            scale = min(device.width() / page.width, device.height() / page.height)
            painter.resetTransform()
            painter.scale(scale, scale)
            page.paint(painter, PAPER)
    finally:
        painter.end()


def pdf_bytes(pages: Sequence[Canvas], paper: Paper, title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(paper.size)
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96)
    writer.setTitle(title)
    writer.setCreator("Riposte")
    paint_pages(pages, writer)
    return bytes(buffer.data().data())
