"""One member of a crowd beside the foes that they could go for, with the chosen one marked."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Ink
from tracker.drawing.type import ACTION, LABEL, SMALL, STRONG
from tracker.engine.display.crowd_view import Member
from tracker.engine.gm.crowd_turn import HOLDS_BACK
from tracker.engine.text import dotted

ROW_HEIGHT = 34
HOLD_KEY = "P"
_MARGIN = 16
_WIDEST = 150


class Foe(Struct, frozen=True):
    who: str
    name: str
    side: int | None
    key: str


def draw_assignment(
    member: Member, foes: Sequence[Foe], target: str, width: int, names: int, *, is_current: bool
) -> Canvas:
    canvas, h = Canvas(width, ROW_HEIGHT), ROW_HEIGHT
    if is_current:
        canvas.box(0, 0, width, h, Ink.TILE)
        canvas.icon("right", 2, 0, h, Ink.TEXT, 12)
    x = _MARGIN + canvas.text(member.name, _MARGIN, 0, h, ACTION, room=names - _MARGIN - 6) + 6
    if names - x > 30:
        canvas.text(dotted(*member.troubles), x, 1, h, SMALL, Ink.LABEL, room=names - x - 6)
    pitch = min((width - names - _MARGIN + 4) / (len(foes) + 1), _WIDEST)
    for at, foe in enumerate((*foes, Foe(HOLDS_BACK, "Pass", None, HOLD_KEY))):
        left, w, is_on = round(names + at * pitch), round(pitch) - 4, foe.who == target
        ink = Ink.ON_ACCENT if is_on else Ink.LABEL
        fill, line = (Ink.ACCENT, Ink.RIM) if is_on else (None, Ink.DIVIDER)
        canvas.box(left, 4, w, h - 8, fill, line, 6)
        if is_on:
            canvas.icon("check", left + 6, 0, h, ink, 12)
        elif foe.side is not None:
            canvas.marker(foe.side, left + 8, 0, h, size=8)
        room = w - 24 - (14 if is_current else 0)
        canvas.text(foe.name, left + 21, 0, h, STRONG.bold if is_on else LABEL, ink, room=room)
        if is_current:
            canvas.text(foe.key, left + w - 7, 0, h, SMALL.bold, ink, align="right")
        canvas.spot(left, 0, w, h, foe.who, foe.name)
    return canvas
