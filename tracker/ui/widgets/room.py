"""How much room a window has. Large text on a small screen leaves little."""

from PySide6.QtWidgets import QWidget

_NARROW = 860


def is_narrow(part: QWidget) -> bool:
    return part.window().width() < _NARROW


def has_narrow_screen(part: QWidget) -> bool:
    """For what is sized once, before it has a window."""
    return part.screen().availableGeometry().width() < _NARROW


def is_short(part: QWidget) -> bool:
    return part.window().height() < 540
