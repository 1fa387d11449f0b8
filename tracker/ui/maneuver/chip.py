"""What every chip is: a widget that shows a question and reports an answer."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.engine.state.encounter import AnyState

TARGET_KEYS = "ASDGHJKL"
WHOLE_ROW = 99


class Chip(QWidget):
    answered = Signal(object)
    finished = Signal()
    """Typing in it is done."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("span", WHOLE_ROW)

    def show_question(self, question: Any, title: str, key: str, state: AnyState) -> None:
        """An empty title leaves the label out, for a grid that has it as a heading."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Its key was pressed."""


class AimChip(Chip):
    """It has a letter for each likely target."""

    typed_letters = ""
    """Those that the waiting field takes for itself, so that a target needs Alt."""

    def shown_key(self, letter: str) -> str:
        return f"Alt+{letter}" if letter and letter in self.typed_letters else letter
