"""Colours by their job. A drawing names an ink, and the theme says what colour that is."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct
from PySide6.QtGui import QColor


class Ink(Enum):
    WINDOW = auto()
    PANEL = auto()
    CARD = auto()
    TILE = auto()
    DIVIDER = auto()
    OUTLINE = auto()
    TEXT = auto()
    LABEL = auto()
    DIM = auto()
    ACCENT = auto()
    """It means "now": who acts, the current choice, Next, Apply."""
    ON_ACCENT = auto()
    RIM = auto()
    WASH = auto()
    ON_CHIP = auto()
    ALERT = auto()
    PASTEBOARD = auto()
    BLACK_SUIT = auto()
    RED_SUIT = auto()

    __hash__ = object.__hash__  # An enum's own runs in Python, and every stroke hashes its inks.


class SideInk(Struct, frozen=True):
    side: int
    tint: bool = False


Colour = Ink | SideInk


class Theme(Struct, frozen=True, eq=False):
    name: str
    inks: Mapping[Ink, QColor]
    sides: tuple[tuple[QColor, QColor], ...]
    """Each side's colour and its tint."""

    def __getitem__(self, colour: Colour) -> QColor:
        if isinstance(colour, Ink):
            return self.inks[colour]
        return self.sides[colour.side % len(self.sides)][colour.tint]


# Dark, light, paper.
_INKS = {
    Ink.WINDOW: ("#12151A", "#ECE9E2", "#FFFFFF"),
    Ink.PANEL: ("#1A1E25", "#F8F6F2", "#FFFFFF"),
    Ink.CARD: ("#232932", "#FFFFFF", "#FFFFFF"),
    Ink.TILE: ("#2E3540", "#F0EDE7", "#FFFFFF"),
    Ink.DIVIDER: ("#3A4350", "#D5D1C7", "#000000"),
    Ink.OUTLINE: ("#7F8A9A", "#7D828B", "#000000"),
    Ink.TEXT: ("#F0F2F5", "#1B2028", "#000000"),
    Ink.LABEL: ("#B4BDCA", "#4D5562", "#000000"),
    Ink.DIM: ("#98A2B1", "#626976", "#000000"),
    Ink.ACCENT: ("#F5CE55", "#F5CE55", "#FFFFFF"),
    Ink.ON_ACCENT: ("#1A1600", "#1A1600", "#000000"),
    Ink.RIM: ("#F5CE55", "#806000", "#000000"),
    Ink.WASH: ("#38341F", "#FCF2CF", "#FFFFFF"),
    Ink.ON_CHIP: ("#12151A", "#FFFFFF", "#FFFFFF"),
    Ink.ALERT: ("#FF9C9C", "#B3202C", "#000000"),
    Ink.PASTEBOARD: ("#FFFFFF", "#FFFFFF", "#FFFFFF"),
    Ink.BLACK_SUIT: ("#1B2028", "#1B2028", "#000000"),
    Ink.RED_SUIT: ("#B3202C", "#B3202C", "#000000"),
}
_SIDES = (
    ("#74BDF5 #203A50", "#155E9F #DEEBF7", "#000000 #FFFFFF"),
    ("#F79A7E #4A2F2B", "#A83E17 #FAE5DB", "#000000 #FFFFFF"),
    ("#86D6A0 #22412F", "#1C6B3A #DFF1E4", "#000000 #FFFFFF"),
    ("#C9A8F7 #3A3052", "#6B3FB0 #ECE3F9", "#000000 #FFFFFF"),
    ("#6FD6D2 #1D4142", "#0E6866 #DAF0EF", "#000000 #FFFFFF"),
    ("#F5A0CB #4A2C3D", "#A32A68 #F9E1ED", "#000000 #FFFFFF"),
)


def _theme(name: str, column: int) -> Theme:
    sides = (row[column].split() for row in _SIDES)
    return Theme(
        name,
        {ink: QColor(row[column]) for ink, row in _INKS.items()},
        tuple((QColor(colour), QColor(tint)) for colour, tint in sides),
    )


DARK, LIGHT, PAPER = _theme("dark", 0), _theme("light", 1), _theme("paper", 2)
