"""Printing, with a live preview."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from tracker.drawing.theme import Ink
from tracker.drawing.type import LABEL
from tracker.engine.errors import BadInput
from tracker.engine.fight import Fight
from tracker.engine.text import counted
from tracker.printing.output import paint_pages, pdf_bytes
from tracker.printing.pages import PAPERS, local_paper
from tracker.printing.sheets import sheets
from tracker.storage.safe_write import write_safely
from tracker.ui.documents import ask_where_to_save
from tracker.ui.preview import Preview
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.plain import column, divider, fit_screen, label, row


class PrintDialog(QDialog):
    def __init__(self, fight: Fight, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Print")
        self._game, self._state = fight.game, fight.state
        self.preview, self.status = Preview(), label("", LABEL, Ink.LABEL, wrap=True)
        self.papers = {
            name: Button(paper.name, partial(self._choose, name), kind="segment")
            for name, paper in PAPERS.items()
        }
        self.pdf = Button("Save PDF…", self._ask_for_pdf)
        close = Button("Close", self.reject, key="Esc")
        for button in (self.pdf, close):
            button.setFixedHeight(38)
        send = Button("Print…", self._ask_for_printer, kind="primary")
        papers = row(*self.papers.values(), gap=2)
        foot = row(close, papers, self.status, self.pdf, send, gap=12, margins=(16, 8, 16, 8))
        foot.setStretch(2, 1)
        self.setLayout(column(self.preview, divider(), foot, gap=0))
        self._choose(local_paper())
        fit_screen(self, 1000, 700)

    def _choose(self, name: str) -> None:
        self._paper = PAPERS[name]
        self.pages = sheets(self._game, self._state, self._paper)
        self.preview.show_pages(self.pages)
        self.status.setText(counted(len(self.pages), "page"))
        for each, button in self.papers.items():
            button.set(on=each == name)

    def _ask_for_pdf(self) -> None:
        ask_where_to_save(self, self._state.title, ".pdf", "PDF files (*.pdf)", self.save_pdf)

    def save_pdf(self, path: Path) -> None:
        try:
            write_safely(path, pdf_bytes(self.pages, self._paper, self._state.title))
        except BadInput as error:
            self.status.setText(str(error))
        else:
            self.status.setText(f"Saved {path.name}.")

    def _ask_for_printer(self) -> None:
        printer = QPrinter()
        printer.setPageSize(self._paper.size)
        printer.setDocName(self._state.title)
        printer.setFromTo(0, 0)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self.pages))
        dialog.accepted.connect(partial(self.send_to, printer))
        dialog.setModal(True)
        dialog.show()

    def send_to(self, printer: QPrinter) -> None:
        chosen = self.pages[max(printer.fromPage() - 1, 0) : printer.toPage() or None]
        printer.setFullPage(True)
        try:
            paint_pages(chosen, printer)
        except BadInput as error:
            self.status.setText(str(error))
        else:
            self.accept()
