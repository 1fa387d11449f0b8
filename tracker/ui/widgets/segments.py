"""One choice among a few, side by side."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.ui.widgets.button import Button
from tracker.ui.widgets.plain import row


class Segments(QWidget):
    chosen = Signal(str)

    def __init__(self, labels: Mapping[str, str], value: str, about: str = "") -> None:
        super().__init__()
        self._buttons = {
            each: Button(label, partial(self._choose, each), kind="segment", about=about)
            for each, label in labels.items()
        }
        self.setLayout(row(*self._buttons.values(), gap=2))
        self.show_value(value)

    def show_value(self, value: str) -> None:
        self.value = value
        for each, button in self._buttons.items():
            button.set(on=each == value)

    def _choose(self, value: str) -> None:
        self.show_value(value)
        self.chosen.emit(value)
