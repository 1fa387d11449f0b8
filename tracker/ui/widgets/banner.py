"""A message that does not stop play."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from tracker.drawing.type import STRONG
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.plain import label, row
from tracker.ui.widgets.speech import announce


class Banner(QFrame):
    def __init__(self, *, closable: bool = True) -> None:
        super().__init__()
        self.setProperty("frame", "notice")
        self.text = label("", STRONG, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line = row(self.text, margins=(14, 4, 12, 4))
        line.setStretch(0, 1)
        if closable:
            line.addWidget(Button(then=self.hide, kind="flat", icon="cross", tip="Dismiss"))
        self.setLayout(line)
        self.hide()

    def say(self, text: str) -> None:
        self.text.setText(text)
        self.setHidden(not text)
        announce(self, text)
