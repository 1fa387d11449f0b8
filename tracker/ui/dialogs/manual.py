"""The rules manual, to which every rule id in the app leads."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import (
    QKeySequence,
    QShortcut,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QTextEdit, QWidget

from tracker.drawing.theme import Ink
from tracker.drawing.type import Type, font
from tracker.engine.resources import ROOT, read_manual
from tracker.games import listings
from tracker.ui.widgets import look
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.plain import Menu, column, divider, fit_screen, row

KEYS = "keys"
_NO_HTML = (
    QTextDocument.MarkdownFeature.MarkdownDialectGitHub
    | QTextDocument.MarkdownFeature.MarkdownNoHTML
)


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self._titles = {listing.id: listing.name for listing in listings()} | {KEYS: "The keys"}
        self._page = ""
        self.chooser, self.search, self.text = (
            Button(then=self._drop, kind="menu", about="Page"),
            QLineEdit(),
            QTextBrowser(),
        )
        self.chooser.setMinimumWidth(180)
        self.search.setPlaceholderText("Find a word or a rule’s id")
        self.search.setAccessibleName("Find")
        self.search.textChanged.connect(partial(self._find, again=False))
        self.search.returnPressed.connect(partial(self._find, again=True))
        self.text.setFont(font(Type(14)))
        self.text.setAccessibleName("Manual")
        self.text.setOpenLinks(False)
        self.text.document().setDocumentMargin(24)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.setLayout(
            column(row(self.chooser, self.search, gap=10, margins=12), divider(), self.text, gap=0)
        )
        fit_screen(self, 720, 660)

    def show_keys(self) -> None:
        self.show_page(KEYS)

    def show_page(self, page: str, rule: str = "") -> None:
        """A game's manual, or the keys."""
        if page != self._page:
            self._page = page
            self.chooser.set(label=self._titles[page])
            source = (
                (ROOT / "keys.md").read_text(encoding="utf-8")
                if page == KEYS
                else read_manual(page)
            )
            self.text.document().setMarkdown(source, _NO_HTML)
            self._space_out()
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self.show()
        self.raise_()
        self.activateWindow()
        self.text.setFocus()
        self.text.setExtraSelections([])
        found = [block for block in self._blocks() if rule and block.text().startswith(f"{rule} ")]
        if found:
            self._point_at(found[0])

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.text.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _space_out(self) -> None:
        for block in self._blocks():
            cursor, spacing = QTextCursor(block), QTextBlockFormat()
            if table := cursor.currentTable():
                style = table.format()
                style.setBorderBrush(look.theme()[Ink.DIVIDER])
                style.setCellPadding(5)
                table.setFormat(style)
                continue
            spacing.setTopMargin(22 if block.blockFormat().headingLevel() else 4)
            spacing.setBottomMargin(8)
            spacing.setLineHeight(118, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
            cursor.mergeBlockFormat(spacing)

    def _point_at(self, block: QTextBlock) -> None:
        cursor = QTextCursor(block)
        self.text.setTextCursor(cursor)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format.setBackground(look.theme()[Ink.WASH])
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.text.setExtraSelections([mark])
        top = self.text.document().documentLayout().blockBoundingRect(block).top()
        self.text.verticalScrollBar().setValue(int(top) - 60)

    def _find(self, *_: object, again: bool) -> None:
        if not (again and self.text.find(self.search.text())):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(self.search.text())

    def _drop(self) -> None:
        menu = Menu(self)
        for page, title in self._titles.items():
            menu.add(title, partial(self.show_page, page), ticked=page == self._page)
        menu.show_under(self.chooser)
