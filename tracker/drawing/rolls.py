"""Rolls and log entries: the dice that count are solid, and each modifier leads to its rule."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from tracker.drawing.canvas import Canvas, RuleLink
from tracker.drawing.theme import Ink
from tracker.drawing.type import BODY, CAPTION, LABEL, SMALL, STRONG, TITLE, Type, measure, wrap
from tracker.engine.state.log import Die, Entry, LoggedModifier, Note, RollRecord
from tracker.engine.state.modifiers import Modifier
from tracker.engine.text import dotted, number, signed

_ROW = 20
_DIE = 22


class AssumedStat(Struct, frozen=True):
    field: str


def rule_link(canvas: Canvas, rule: str, right: float, y: float, h: float) -> float:
    """Drawn leftwards from `right`. Returns the room that it takes."""
    if not rule:
        return 0
    width = canvas.text(rule, right, y, h, SMALL, Ink.DIM, align="right")
    canvas.spot(right - width - 3, y, width + 6, h, RuleLink(rule), f"Read {rule} in the manual")
    return width + 6


def draw_modifiers(
    modifiers: Sequence[Modifier | LoggedModifier],
    width: float,
    *,
    adds: bool,
    assumed: Collection[str] = (),
) -> Canvas:
    canvas = Canvas(width, len(modifiers) * _ROW)
    for at, modifier in enumerate(modifiers):
        y, ink = at * _ROW, Ink.DIM if modifier.off else Ink.TEXT
        value = signed(modifier.value) if at or adds else number(modifier.value)
        canvas.text("–" if modifier.off else value, width, y, _ROW, STRONG.bold, ink, align="right")
        right = width - 34 - rule_link(canvas, modifier.rule, width - 34, y, _ROW)
        x = canvas.text(
            modifier.label, 0, y, _ROW, BODY, ink, room=right, struck=bool(modifier.off)
        )
        if modifier.off:
            canvas.text(modifier.off, x + 6, y, _ROW, LABEL, Ink.DIM, room=right - x - 6)
        elif modifier.stat in assumed:
            pill = measure("assumed: set", SMALL) + 12
            canvas.box(x + 6, y + 1, pill, _ROW - 2, line=Ink.RIM, radius=4, dash="dashed")
            canvas.text("assumed: set", x + 12, y, _ROW, SMALL, Ink.TEXT)
            tip = f"Set {modifier.label}, which nobody has entered"
            canvas.spot(x + 6, y, pill, _ROW, AssumedStat(modifier.stat), tip)
    return canvas


def add_total(canvas: Canvas, label: str, total: str, style: Type = TITLE) -> None:
    """The sum, under what the canvas holds so far."""
    y, h = canvas.height + 2, style.px + 10
    canvas.rule(0, y, canvas.width, Ink.OUTLINE)
    figure = canvas.text(total, canvas.width, y + 1, h, style, align="right")
    canvas.text(label, 0, y + 1, h, STRONG.bold, room=canvas.width - figure - 8)
    canvas.height = y + h


def draw_dice(dice: Sequence[Die], width: float) -> Canvas:
    """Wrapped to the width; the canvas is as wide as they turn out to be."""
    canvas, x, y = Canvas(0), 0.0, 0.0
    for die in dice:
        size = max(_DIE, round(measure(die.face, STRONG.bold)) + 8)
        plus = 10 if die.added else 0
        if x and x + plus + size > width:
            x, y = 0, y + _DIE + 3
        if die.added:
            canvas.text("+", x + 4, y, _DIE, SMALL, Ink.LABEL, align="centre")
        x += plus
        fill, line = (Ink.TEXT, None) if die.counts else (None, Ink.OUTLINE)
        canvas.box(x, y, size, _DIE, fill, line, 5)
        ink = Ink.ON_CHIP if die.counts else Ink.LABEL
        canvas.text(die.face, x + size / 2, y, _DIE, STRONG.bold, ink, align="centre")
        x += size + 3
        canvas.width, canvas.height = max(canvas.width, x), y + _DIE
    return canvas


def add_result(canvas: Canvas, record: RollRecord, left: float = 0) -> None:
    """The dice and what they came to, under what the canvas holds so far."""
    y, width = canvas.height + 2, canvas.width
    dice = draw_dice(record.dice, width - left)
    canvas.place(dice, left, y)
    if left + dice.width + measure(record.verdict, STRONG) + 6 <= width:
        canvas.text(record.verdict, width, y, _DIE, STRONG, align="right")
        canvas.height = y + max(dice.height, _DIE)
    else:
        y += dice.height + 2
        canvas.height = y + canvas.paragraph(record.verdict, left, y, width - left, STRONG)


def draw_record(record: RollRecord, width: float) -> Canvas:
    canvas = Canvas(width, 18)
    room = width - rule_link(canvas, record.rule, width, 0, 18)
    source = "" if record.source == "rolled" else record.source
    title = dotted(record.name, record.what, source).upper()
    canvas.text(title, 0, 0, 18, Type(10, 700, True), Ink.LABEL, room=room)
    if record.modifiers:
        canvas.append(draw_modifiers(record.modifiers, width, adds=record.adds))
        add_total(canvas, record.total_label, record.total)
    add_result(canvas, record)
    return canvas


def draw_note(note: Note, width: float) -> Canvas:
    canvas = Canvas(width)
    room = width - rule_link(canvas, note.rule, width, 0, LABEL.line)
    canvas.height = canvas.paragraph(note.text, 0, 0, room, LABEL, Ink.LABEL)
    return canvas


def draw_entry(entry: Entry, width: float, *, opened: bool) -> Canvas:
    content, y = Canvas(width), 8.0
    x = (36 if entry.moment else 12) + 14.0
    room = width - x - 26
    content.text(entry.moment, x - 20, y, BODY.line, LABEL.bold, Ink.LABEL, align="right")
    if entry.side is not None:
        content.marker(entry.side, x - 14, y, BODY.line, size=8)
    if entry.lines:
        content.icon("down" if opened else "right", width - 22, y, BODY.line, Ink.DIM, 12)
    names = wrap(entry.name, STRONG.bold, room)
    y += content.paragraph(entry.name, x, y, room, STRONG.bold) - (BODY.line if entry.name else 0)
    style, indent = BODY if entry.name else STRONG.bold, measure(names[-1], STRONG.bold)
    y += content.paragraph(entry.after_name, x, y, room, style, indent=indent)
    y += content.paragraph(entry.outcome, x, y, room + 14, LABEL, Ink.LABEL) + 7
    for line in entry.lines if opened else ():
        inner = width - 28
        drawn = draw_note(line, inner) if isinstance(line, Note) else draw_record(line, inner)
        content.place(drawn, 14, y)
        y += drawn.height + 7
    canvas = Canvas(width, round(y) + 1)
    if opened:
        canvas.box(0, 0, width, canvas.height, Ink.CARD)
    if entry.lines:
        canvas.spot(0, 0, width, canvas.height, entry)
    canvas.place(content, 0, 0)
    canvas.rule(0, canvas.height - 1, width)
    return canvas


def draw_divider(text: str, width: float) -> Canvas:
    canvas = Canvas(width, 26)
    canvas.box(0, 0, width, 26, Ink.WINDOW)
    canvas.text(text.upper(), 12, 0, 25, CAPTION, Ink.LABEL)
    canvas.rule(0, 25, width)
    return canvas
