"""How much room a window has. Large text on a small screen leaves little."""

from PySide6.QtWidgets import QWidget


def is_narrow(part: QWidget) -> bool:
    return part.window().width() < 860


def is_short(part: QWidget) -> bool:
    return part.window().height() < 540
