"""The phase countdown: a lane for each combatant, with phases falling to the right."""

from functools import lru_cache
from math import ceil

from msgspec import Struct

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Colour, Ink, SideInk
from tracker.drawing.type import BODY, CAPTION, LABEL, STRONG, TITLE, measure
from tracker.engine.text import number
from tracker.engine.views.timeline import Lane, Slot, Span

LANE_HEIGHT = 22
SCALE_HEIGHT = 24
_NAMES = 134
_SLOT = 18


class Scale(Struct, frozen=True):
    """Where each phase falls in a lane of this width."""

    width: int
    first: int
    last: int
    now: int | None

    @property
    def texts(self) -> float:
        """The left edge of the column of words."""
        return self.width - (150 if self.width > 760 else 110)

    @property
    def pitch(self) -> float:
        return (self.texts - 12 - _NAMES) / max(self.first - self.last + 1, 1)

    @property
    def slot(self) -> int:
        return int(min(max(self.pitch - 5, 20), 30))

    def middle(self, phase: int) -> int:
        shown = min(max(phase, self.last), self.first)
        return round(_NAMES + (self.first - shown + 0.5) * self.pitch)


class PhaseSpot(Struct, frozen=True):
    """A phase of a window, and the question that a click on it answers."""

    question: str
    phase: int


@lru_cache(maxsize=4)
def draw_scale(scale: Scale) -> Canvas:
    canvas = Canvas(scale.width, SCALE_HEIGHT)
    canvas.text("PHASE", 12, 0, SCALE_HEIGHT, CAPTION, Ink.LABEL)
    every = ceil(19 / max(scale.pitch, 0.01))
    for phase in range(scale.first, scale.last - 1, -every):
        is_past = scale.now is not None and phase > scale.now
        style, ink = (LABEL, Ink.DIM) if is_past else (LABEL.bold, Ink.TEXT)
        if scale.now is None or abs(scale.middle(phase) - scale.middle(scale.now)) > 19:
            x = scale.middle(phase)
            canvas.text(number(phase), x, 0, SCALE_HEIGHT, style, ink, align="centre")
    if scale.now is not None:
        x, w = scale.middle(scale.now), scale.slot + 6
        canvas.box(x - w // 2, 0, w, SCALE_HEIGHT + 6, Ink.ACCENT, Ink.RIM, 5)
        canvas.text(number(scale.now), x, 0, SCALE_HEIGHT, TITLE, Ink.ON_ACCENT, align="centre")
        title = f"AT PHASE {number(scale.now)}"
        canvas.text(title, scale.texts, 0, SCALE_HEIGHT, CAPTION, Ink.LABEL)
    return canvas


@lru_cache(maxsize=64)
def draw_lane(
    lane: Lane, name: str, side: int, is_out: bool, scale: Scale, striped: bool
) -> Canvas:
    h = LANE_HEIGHT
    canvas, ground = Canvas(scale.width, h), Ink.CARD if striped else Ink.PANEL
    canvas.box(0, 0, scale.width, h, ground)
    if scale.now is not None:
        w = scale.slot + 6
        canvas.box(scale.middle(scale.now) - w // 2, -2, w, h + 4, Ink.WASH, Ink.RIM)
    canvas.marker(side, 12, 0, h, size=9)
    figure = canvas.text(lane.figure, _NAMES - 8, 0, h, LABEL, Ink.LABEL, align="right")
    ink = Ink.DIM if is_out else Ink.TEXT
    canvas.text(name, 27, 0, h, STRONG.bold, ink, room=_NAMES - 39 - figure)
    for span in lane.spans:
        _span(canvas, span, scale, side, ground)
    for slot in lane.slots:
        _slot(canvas, slot, scale.middle(slot.phase) - scale.slot // 2, 2, scale.slot, side)
    style = BODY if lane.emphasis == "plain" else STRONG.bold
    ink = {"now": Ink.RIM, "strong": Ink.TEXT, "plain": Ink.LABEL}[lane.emphasis]
    canvas.text(lane.text, scale.texts, 0, h, style, ink, room=scale.width - scale.texts - 6)
    return canvas


def _span(canvas: Canvas, span: Span, scale: Scale, side: int, ground: Ink) -> None:
    half, middle = scale.slot / 2, LANE_HEIGHT / 2
    start, end = scale.middle(span.start), scale.middle(span.end)
    if span.kind == "window":
        length = end - start + half  # It runs on under the slot that it leads to.
        canvas.box(start - half, 2, length, _SLOT, SideInk(side, tint=True), radius=_SLOT / 2)
        room = length - half - 10
        canvas.text(span.text, start - half + 8, 2, _SLOT, LABEL.bold, SideInk(side), room=room)
        for phase in range(span.start, span.end, -1) if span.question else ():
            # The band's round end may reach past its first phase's column.
            edge = scale.middle(phase) + scale.pitch / 2
            width = scale.pitch / 2 + max(scale.pitch / 2, half * (phase == span.start))
            target, tip = PhaseSpot(span.question, phase), f"Phase {number(phase)}"
            canvas.spot(edge - width, 0, width, LANE_HEIGHT, target, tip)
        return
    left, right = start + half, end - half - (4 if span.kind == "held" else 0)
    if right <= left:
        return
    ink: Colour = SideInk(side) if span.kind == "held" else Ink.LABEL
    if span.kind == "held":
        canvas.line((left, middle), (right, middle), ink, 2)
        canvas.line((right, middle - 6), (right, middle + 6), ink, 2)
    else:
        canvas.line((left, middle), (right, middle), ink, 1.5, "dotted")
    style = LABEL.bold if span.kind == "held" else LABEL
    label = measure(span.text, style) + 12
    if span.text and label < right - left - 8:
        centre = (left + right) / 2
        if scale.now is not None and abs(centre - scale.middle(scale.now)) < label / 2 + half + 3:
            centre = _clear_of(scale.middle(scale.now), label / 2 + half + 5, left, right, label)
        canvas.box(centre - label / 2, 3, label, LANE_HEIGHT - 6, ground)
        canvas.text(span.text, centre, 0, LANE_HEIGHT, style, ink, align="centre")


def _clear_of(column: float, gap: float, left: float, right: float, label: float) -> float:
    """A label's centre beside the current phase, where there is room."""
    fits = (x for x in (column + gap, column - gap) if left <= x - label / 2 <= right - label)
    return next(fits, (left + right) / 2)


def _slot(canvas: Canvas, slot: Slot, x: float, y: float, w: float, side: int) -> None:
    looks: dict[str, tuple[Colour | None, Colour | None, Colour, str]] = {
        "coming": (SideInk(side), None, Ink.ON_CHIP, ""),
        "now": (Ink.ACCENT, Ink.RIM, Ink.ON_ACCENT, ""),
        "held": (Ink.PANEL, SideInk(side), SideInk(side), "pause"),
        "spent": (Ink.DIVIDER, None, Ink.TEXT, "check"),
        "lost": (None, Ink.DIVIDER, Ink.DIM, "cross"),
        "moved": (None, Ink.OUTLINE, Ink.DIM, ""),
    }
    fill, line, ink, icon = looks[slot.status]
    weight = 2 if slot.status == "held" else 1
    canvas.box(
        x, y, w, _SLOT, fill, line, 4, weight, "dashed" if slot.status == "moved" else "solid"
    )
    if icon:
        canvas.icon(icon, x + w / 2 - 6, y, _SLOT, ink, 12)
    else:
        canvas.text(number(slot.phase), x + w / 2, y, _SLOT, LABEL.bold, ink, align="centre")


@lru_cache(maxsize=1)
def draw_legend() -> Canvas:
    canvas, x = Canvas(0, _SLOT), 0.0
    for slot in (Slot(9, "spent"), Slot(9, "held"), Slot(9, "coming"), Slot(9, "lost")):
        _slot(canvas, slot, x, 0, 26, 0)
        x = round(x + 44 + canvas.text(slot.status, x + 32, 0, _SLOT, LABEL, Ink.LABEL))
    canvas.box(x, 0, 26, _SLOT, SideInk(0, tint=True), radius=_SLOT / 2)
    canvas.width = x + 33 + canvas.text("may act early", x + 32, 0, _SLOT, LABEL, Ink.LABEL)
    return canvas
