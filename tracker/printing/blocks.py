"""The pieces of a printed combatant: name, stats, tracks to mark in pencil, and lines of text."""

from collections.abc import Iterator, Sequence

from tracker.drawing.canvas import Canvas
from tracker.drawing.parts import draw_mark
from tracker.drawing.theme import Ink
from tracker.drawing.type import ACTION, LABEL, SMALL, TITLE, VALUE, Type, fitting, measure, wrap
from tracker.engine.text import dotted, number
from tracker.engine.views import Bar, Boxes, Line, Mark, Section, Tile, Track
from tracker.printing.pages import Block

_MOST_BOXES = 40
_TILE = 46


def name_block(name: str, side: int, aside: str, width: float, style: Type) -> Canvas:
    canvas, x = Canvas(width), style.px * 0.9
    canvas.marker(side, 0, 0, style.line, size=style.px * 0.52)
    if x + measure(name, style) + measure(aside, LABEL) + 16 <= width:
        canvas.text(aside, width, 2, style.line, LABEL, align="right")
        aside = ""
    style = fitting(name, width - x, style, TITLE)
    canvas.height = canvas.paragraph(name, x, 0, width - x, style)
    canvas.height += canvas.paragraph(aside, x, canvas.height, width - x, LABEL) + 5
    canvas.rule(0, canvas.height - 2, width, Ink.TEXT, 2)
    return canvas


def tile_blocks(tiles: Sequence[Tile], width: float) -> Iterator[Block]:
    """In even rows, as many across as their words leave room for."""
    if not tiles:
        return
    widest = max(max(measure(t.label, SMALL), measure(t.value, LABEL.bold)) for t in tiles) + 14
    rows = -(-len(tiles) // max(int(width // widest), 1))
    across = -(-len(tiles) // rows)
    pitch = (width + 5) / across
    for start in range(0, len(tiles), across):
        canvas = Canvas(width, _TILE)
        for at, tile in enumerate(tiles[start : start + across]):
            middle, room = at * pitch + (pitch - 5) / 2, pitch - 11
            style = fitting(tile.value, room, VALUE, ACTION.bold, LABEL.bold)
            canvas.box(at * pitch, 0, pitch - 5, _TILE, line=Ink.TEXT, radius=6)
            canvas.text(
                tile.value, middle, 4, 22, style, room=room, align="centre", struck=tile.barred
            )
            canvas.text(tile.label, middle, 26, 14, SMALL, room=room, align="centre")
        yield Block(canvas, gap=5 if start else 8)


def stat_line(tiles: Sequence[Tile]) -> Line:
    """Where there is no room for tiles. A label stays on the line of its value."""
    pairs = (f"{tile.label} {tile.value}{' (barred)' * tile.barred}" for tile in tiles)
    return Line("", dotted(*(pair.replace(" ", "\N{NO-BREAK SPACE}") for pair in pairs)))


def pencil_marks(track: Track) -> tuple[Mark, ...]:
    """What is lost is crossed off, and the rest is left clear. Empty if there would be too many."""
    if isinstance(track, Boxes):
        if not {"full", "half"} & set(track.marks):
            return track.marks
        lost: dict[Mark, Mark] = {"full": "", "half": "slash", "": "cross"}
        return tuple(lost[mark] for mark in track.marks)
    per = track.per if isinstance(track, Bar) else 1
    starts = range(0, track.maximum, per)
    if len(starts) > _MOST_BOXES:
        return ()
    if track.counts_up:
        return tuple("cross" if start < track.value else "" for start in starts)
    return tuple(
        ""
        if track.value >= min(s + per, track.maximum)
        else "slash"
        if track.value > s
        else "cross"
        for s in starts
    )


def track_figure(track: Track) -> str:
    if isinstance(track, Boxes):
        return track.text
    per = track.per if isinstance(track, Bar) else 1
    return f"{number(track.value, per)} of {number(track.maximum, per)}"


def track_block(track: Track, width: float, left: float, size: int) -> Canvas:
    """Boxes in fives, wrapping; a track too long for boxes gets a line to write on."""
    canvas, marks = Canvas(width), pencil_marks(track)
    canvas.text(track.label, 0, 0, size, LABEL.bold, room=left - 4)
    right = width - 8 - canvas.text(track_figure(track), width, 0, size, LABEL, align="right")
    x, y = left, 0.0
    for at, mark in enumerate(marks):
        if x + size > right and x > left:
            x, y = left, y + size + 3
        draw_mark(canvas, mark, x, y, size, 0)
        x += size + (7 if at % 5 == 4 else 2)
    if not marks:
        canvas.line((left, size), (right, size), Ink.TEXT, 1, "dotted")
    canvas.height = y + size
    return canvas


def section_blocks(section: Section, width: float, style: Type) -> Iterator[Block]:
    if not section.lines:
        return
    heading = Canvas(width)
    heading.height = heading.paragraph(section.title, 0, 0, width, Type(style.px + 2, 700)) + 3
    heading.rule(0, heading.height - 1, width, Ink.TEXT)
    yield Block(heading, gap=2 * style.px - 14, keeps_next=True)
    for line in section.lines:
        yield from line_blocks(line, width, style)


def line_blocks(line: Line, width: float, style: Type) -> Iterator[Block]:
    """A long text runs on across pages between its lines; a short one stays whole."""
    is_short = measure(line.figure, style.bold) < width * 0.4
    figure, text = (line.figure, line.text) if is_short else ("", dotted(line.figure, line.text))
    room = width - (measure(figure, style.bold) + 12 if figure else 0)
    names = wrap(line.name, style.bold, room)
    indent = measure(names[-1], style.bold) + 6 if line.name else 0
    texts = [""] * (len(names) - 1) + wrap(text, style, room, indent)
    for at, words in enumerate(texts):
        canvas = Canvas(width, style.line)
        canvas.text(names[at] if at < len(names) else "", 0, 0, style.line, style.bold)
        x = indent if at == len(names) - 1 else 0
        x += 6 + canvas.text(words, x, 0, style.line, style)
        if figure and not at:
            canvas.text(figure, width, 0, style.line, style.bold, align="right")
            if len(texts) == 1 and x < room:
                canvas.line((x, style.px + 1), (room + 6, style.px + 1), Ink.TEXT, 0.8, "sparse")
        yield Block(
            canvas,
            gap=0 if at else (style.px - 8) // 2,
            keeps_next=len(texts) <= 6 and at < len(texts) - 1,
        )


def add_writing_lines(area: Canvas, height: float, most: int) -> None:
    """Dotted lines in whatever room is left."""
    for _ in range(most):
        if area.height + 24 <= height:
            area.height += 24
            area.line((0, area.height - 1), (area.width, area.height - 1), Ink.TEXT, 1, "dotted")
