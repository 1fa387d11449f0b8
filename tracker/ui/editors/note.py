"""The GM's note on the fight."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from tracker.drawing.theme import Ink
from tracker.drawing.type import LABEL
from tracker.engine.errors import BadInput
from tracker.engine.gm import edits
from tracker.ui.controller import Controller
from tracker.ui.widgets.button import ENTER_KEYS, Button
from tracker.ui.widgets.plain import Stretch, column, confirm, fit_screen, label, row, say

_HINT = "For your eyes only. It shows when you come back to this fight."


class _Text(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            event.ignore()


class NoteEditor(QDialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Note on this fight")
        self._fight = controller.fight
        self.field = _Text()
        self.field.setPlainText(controller.state.note)
        self.field.setAccessibleName("Note on this fight")
        self.field.setTabChangesFocus(True)
        self.field.moveCursor(QTextCursor.MoveOperation.End)
        self._opened_with = self.field.toPlainText()
        self.problem = label("", LABEL, Ink.ALERT, wrap=True)
        cancel = Button("Cancel", self.reject, key="Esc")
        cancel.setFixedHeight(38)
        foot = row(
            cancel,
            Stretch,
            label("Shift+Enter for a new line", LABEL, Ink.LABEL),
            Button("Save", self.submit, kind="primary", key="Enter"),
            gap=12,
        )
        hint = label(_HINT, LABEL, Ink.LABEL, wrap=True)
        self.setLayout(column(hint, self.field, self.problem, foot, gap=8, margins=16))
        self.problem.hide()
        self.field.setFocus()
        fit_screen(self, 520, 280)

    def submit(self) -> None:
        try:
            self._fight.do(edits.set_note(self.field.toPlainText()))
        except BadInput as error:
            say(self.problem, str(error))
        else:
            self.accept()

    def reject(self) -> None:
        if self.field.toPlainText() == self._opened_with:
            super().reject()
        else:
            confirm(self, "The note has changed.", "Discard", lambda: QDialog.reject(self))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.submit()
        else:
            super().keyPressEvent(event)
