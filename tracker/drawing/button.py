"""What a button looks like."""

from math import ceil
from typing import Literal

from msgspec import Struct

from tracker.drawing.canvas import Canvas
from tracker.drawing.shapes import Dash
from tracker.drawing.theme import Colour, Ink
from tracker.drawing.type import ACTION, BODY, LABEL, STRONG, TITLE, Type, measure

_KEY = Type(11, 600)


class Looks(Struct, frozen=True):
    label: str = ""
    kind: Literal["plain", "flat", "primary", "option", "segment", "tick", "menu", "label"] = (
        "plain"
    )
    detail: str = ""
    """Under the label."""
    aside: str = ""
    """At the right."""
    key: str = ""
    key_first: bool = False
    icon: str = ""
    side: int | None = None
    on: bool = False
    dim: bool = False
    """Refused, but it can still be pressed and overruled."""
    tip: str = ""
    about: str = ""
    """What it sets, for a screen reader, where a label beside it says so to the eye."""

    @property
    def style(self) -> Type:
        if self.kind == "primary":
            return TITLE
        if self.kind in ("tick", "menu", "label") or (self.kind == "segment" and not self.on):
            return BODY
        return ACTION if self.detail else STRONG

    @property
    def pad(self) -> int:
        return {"tick": 2, "label": 2, "primary": 14}.get(self.kind, 9 if self.label else 7)


class Touch(Struct, frozen=True):
    live: bool = True
    pointed_at: bool = False
    focused: bool = False


def size_of(looks: Looks) -> tuple[int, int]:
    style = STRONG if looks.kind == "segment" else looks.style
    text = measure(looks.label, style) + 14 * (looks.side is not None)
    key = (key_width(looks.key) + 8) * bool(looks.key)
    width = max(text + key, measure(looks.detail, LABEL) + key * looks.key_first)
    width += 2 * looks.pad + 1
    width += (20 if looks.label else 14) * bool(looks.icon) + 23 * (looks.kind == "tick")
    width += 18 * (looks.kind == "menu")
    width += (measure(looks.aside, LABEL) + 10) * bool(looks.aside)
    height = 44 if looks.detail else {"primary": 38, "tick": 26}.get(looks.kind, 28)
    return ceil(width), height


def draw_button(looks: Looks, w: int, h: int, touch: Touch) -> Canvas:
    canvas = Canvas(w, h)
    ink, soft = _ground(canvas, looks, touch)
    x, right = float(looks.pad), float(w - looks.pad)
    if looks.kind == "tick":
        top = (h - 16) // 2
        canvas.box(x, top, 16, 16, ink if looks.on else None, ink if looks.on else Ink.OUTLINE, 4)
        if looks.on:
            canvas.icon("check", x + 2, 0, h, Ink.ON_CHIP, 12)
        elif looks.dim:
            canvas.icon("cross", x + 3, 0, h, ink, 10)
        x += 23
    if looks.key and looks.key_first:
        x += draw_key(canvas, looks.key, x, h, soft) + 8
    elif looks.key:  # Beside the label alone, so that the detail has the whole width.
        left, level = right - key_width(looks.key), h - 18 if looks.detail else h
        right -= draw_key(canvas, looks.key, left + 3 * bool(looks.detail), level, soft) + 3
    if looks.kind == "menu":
        canvas.icon("down", right - 12, 0, h, soft, 12)
        right -= 16
    if looks.icon:
        canvas.icon(looks.icon, x if looks.label else (w - 14) / 2, 0, h, ink)
        x += 20
    top, line = ((h - 36) // 2, 19) if looks.detail else (0, h)
    if looks.aside:
        room = max((right - x) / 2, right - x - measure(looks.label, looks.style) - 9)
        right -= 8 + canvas.text(
            looks.aside, right, top, line, LABEL, soft, room=room, align="right"
        )
    canvas.text(looks.detail, x, top + line, 16, LABEL, soft, room=w - x - 5)
    if looks.side is not None:
        canvas.marker(looks.side, x, top, line, size=9)
        x += 14
    if looks.kind == "segment":
        canvas.text(looks.label, w / 2, top, line, looks.style, ink, room=w - 4, align="centre")
    else:
        canvas.text(looks.label, x, top, line, looks.style, ink, room=right - x + 3)
    return canvas


def _ground(canvas: Canvas, looks: Looks, touch: Touch) -> tuple[Ink, Ink]:
    """Paint the background. Returns the inks for the label and for lesser text."""
    fill: Colour | None = None if looks.kind in ("flat", "tick", "label") else Ink.TILE
    line: Colour | None = Ink.OUTLINE if touch.pointed_at and touch.live else None
    ink, soft = (Ink.TEXT, Ink.LABEL) if touch.live and not looks.dim else (Ink.DIM, Ink.DIM)
    if looks.kind == "primary" and touch.live:
        fill, line, ink, soft = Ink.ACCENT, Ink.RIM, Ink.ON_ACCENT, Ink.ON_ACCENT
    elif looks.kind == "segment" and looks.on:
        fill, ink = Ink.TEXT, Ink.ON_CHIP
    elif looks.kind == "option" and looks.on:
        fill, line = Ink.WASH, Ink.RIM
    elif looks.kind in ("tick", "label"):
        line = None
    weight = 1.5 if looks.kind == "option" and looks.on else 1
    dash: Dash = "solid"
    if touch.focused:
        line, weight = Ink.TEXT if looks.kind == "primary" else Ink.RIM, 2
    elif looks.dim and fill is Ink.TILE:  # So that a refusal is more than a shade of grey.
        line, dash = Ink.OUTLINE, "dashed"
    canvas.box(0, 0, canvas.width, canvas.height, fill, line, 6, weight, dash)
    if touch.focused and fill is Ink.TEXT:  # The rim alone is lost against this fill.
        canvas.box(2, 2, canvas.width - 4, canvas.height - 4, None, Ink.ON_CHIP, 4, 2)
    return ink, soft


def key_width(key: str) -> float:
    return max(round(measure(key, _KEY)) + 10, 18)


def draw_key(canvas: Canvas, key: str, x: float, h: float, ink: Ink) -> float:
    width, top = key_width(key), (h - 18) // 2
    canvas.box(x, top, width, 18, line=ink if ink is Ink.ON_ACCENT else Ink.OUTLINE, radius=4)
    canvas.text(key, x + width / 2, top, 18, _KEY, ink, align="centre")
    return width
