"""For those about to be added: whether the players see them, and under what name."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from tracker.engine.gm.templates import Template
from tracker.engine.limits import MAX_NAME
from tracker.engine.text import one_line
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.plain import row

_KEY = "Ctrl+Shift+H"


class Secrecy(QWidget):
    def __init__(self, hand_back: Callable[[], object]) -> None:
        """`hand_back` returns the keyboard to wherever the name is typed."""
        super().__init__()
        self._hand_back = hand_back
        self.hidden = Button("Hidden from the players", self._toggle, kind="tick", key=_KEY)
        self.cover = QLineEdit()
        self.cover.setMaxLength(MAX_NAME)
        self.cover.setAccessibleName("Cover name")
        self.cover.setPlaceholderText("Cover name: what the players know them as")
        QShortcut(QKeySequence(_KEY), self).activated.connect(self._toggle)
        line = row(self.hidden, self.cover, gap=16)
        line.setStretch(1, 1)
        self.setLayout(line)

    def _toggle(self) -> None:
        self.hidden.set(on=not self.hidden.looks.on)
        self._hand_back()

    def upon(self, template: Template) -> Template:
        combatant = template.combatant
        cover = one_line(self.cover.text()) or combatant.cover_name
        secret = combatant.change(hidden=self.hidden.looks.on or combatant.hidden, cover_name=cover)
        return replace(template, combatant=secret)
