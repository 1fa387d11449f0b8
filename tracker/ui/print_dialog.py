"""Printing, with a live preview."""

from functools import partial
from pathlib import Path
from typing import cast, get_args

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Ink
from tracker.drawing.type import LABEL
from tracker.engine.errors import BadInput
from tracker.engine.fight import Fight
from tracker.engine.text import counted
from tracker.printing.layouts import Layout, lay_out, rested
from tracker.printing.output import paint_pages, pdf_bytes
from tracker.printing.pages import PAPERS, Paper, local_paper
from tracker.storage.safe_write import write_safely
from tracker.ui.file_dialogs import ask_where_to_save
from tracker.ui.preview import Preview
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.plain import (
    Scroller,
    Stretch,
    caption,
    column,
    divider,
    fit_screen,
    label,
    row,
)
from tracker.ui.widgets.segments import Segments


class PrintDialog(QDialog):
    def __init__(self, fight: Fight, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Print")
        self._game, self._state = fight.game, fight.state
        self._left_out: set[str] = set()
        self.pages: list[Canvas] = []
        self.preview, self.status = Preview(), label("", LABEL, Ink.LABEL, wrap=True)
        self._layout = Segments({name: name.title() for name in get_args(Layout)}, "sheets")
        self._paper_name = Segments(
            {name: each.name for name, each in PAPERS.items()}, local_paper()
        )
        self._condition = Segments({"now": "As they are", "fresh": "Fresh"}, "now")
        self._ticks = {
            each.id: Button(each.name, partial(self._flip, each.id), kind="tick")
            for each in fight.state.combatants
        }
        everyone = Button("All or none", self._flip_all, kind="flat")
        options = column(margins=16)
        for title, choice in (
            ("Layout", self._layout),
            ("Paper", self._paper_name),
            ("Condition", self._condition),
        ):
            options.addLayout(column(caption(title), choice, margins=(0, 0, 0, 8)))
            choice.chosen.connect(self._refresh)
        options.addLayout(
            column(row(caption("Who"), Stretch, everyone), *self._ticks.values(), Stretch, gap=0)
        )
        side = Scroller(options)
        side.setFixedWidth(250)
        self.pdf = Button("Save PDF…", self._ask_for_pdf)
        self.send = Button("Print…", self._ask_for_printer, kind="primary")
        close = Button("Close", self.reject, key="Esc")
        for button in (self.pdf, close):
            button.setFixedHeight(38)
        foot = row(close, self.status, self.pdf, self.send, gap=12, margins=(16, 8, 16, 8))
        foot.setStretch(1, 1)
        self.setLayout(column(row(side, self.preview, gap=0), divider(), foot, gap=0))
        self._refresh()
        fit_screen(self, 1180, 700)

    @property
    def _paper(self) -> Paper:
        return PAPERS[self._paper_name.value]

    def _flip(self, who: str) -> None:
        self._left_out ^= {who}
        self._refresh()

    def _flip_all(self) -> None:
        self._left_out = set() if self._left_out else set(self._ticks)
        self._refresh()

    def _refresh(self) -> None:
        game, layout = self._game, cast("Layout", self._layout.value)
        state = rested(game, self._state) if self._condition.value == "fresh" else self._state
        try:
            self.pages = lay_out(game, state, self._paper, layout, self._left_out)
            self.status.setText(counted(len(self.pages), "page"))
        except BadInput as error:
            self.pages = []
            self.status.setText(str(error))
        self.preview.show_pages(self.pages)
        for who, tick in self._ticks.items():
            tick.set(on=who not in self._left_out)
        for button in (self.pdf, self.send):
            button.setEnabled(bool(self.pages))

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
