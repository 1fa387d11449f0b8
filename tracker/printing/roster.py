"""The whole fight for the GM, with room to write."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Ink
from tracker.drawing.type import ACTION, LABEL, SMALL, TITLE, Type
from tracker.engine.text import dotted
from tracker.engine.views import Line
from tracker.printing import blocks
from tracker.printing.pages import Block, Paper, flow_tightest
from tracker.printing.subject import Subject

_BOX = 30
_TEXT = _BOX + 10
_ROUNDS = 10


def roster(subjects: Sequence[Subject], paper: Paper, title: str, round_word: str) -> list[Canvas]:
    width, height = paper.inner_width, paper.inner_height
    heading = _heading(title, round_word, width)
    by_side = sorted(subjects, key=lambda subject: subject.side)
    tries = (
        (Block(heading), *_sides(by_side, width, style, gap))
        for style, gap in ((LABEL, 14), (SMALL, 7), (Type(10), 3))
    )
    areas = flow_tightest(tries, width, height, lambda: heading)
    blocks.add_writing_lines(areas[-1], height, most=6)
    return areas


def _heading(title: str, round_word: str, width: float) -> Canvas:
    canvas, left = Canvas(width), width - _ROUNDS * 22
    for at in range(_ROUNDS):
        canvas.box(left + at * 22 + 2, 5, 20, 20, line=Ink.TEXT, radius=3)
        canvas.text(str(at + 1), left + at * 22 + 12, 5, 20, SMALL, align="centre")
    left -= 20 + canvas.text(round_word.capitalize(), left - 4, 5, 20, LABEL.bold, align="right")
    canvas.height = max(canvas.paragraph(title, 0, 0, left, Type(22, 700)), 30) + 5
    canvas.rule(0, canvas.height - 2, width, Ink.TEXT, 2)
    return canvas


def _sides(subjects: Sequence[Subject], width: float, style: Type, gap: int) -> Iterator[Block]:
    for (side, name), members in groupby(subjects, lambda each: (each.side, each.side_name)):
        yield Block(blocks.name_block(name, side, "", width, TITLE), gap + 2, keeps_next=True)
        for subject in members:
            yield Block(_row(subject, width, style, gap), gap)
            if subject.notes:
                yield from blocks.line_blocks(Line(subject.name, subject.notes), width, style)


def _row(subject: Subject, width: float, style: Type, gap: int) -> Canvas:
    """A box for the initiative, the words at left and the tracks at right."""
    words, tracks = Canvas(width * 0.55 - _TEXT), Canvas(width * 0.43)
    words.height = words.paragraph(subject.name, 0, 0, words.width, ACTION.bold)
    now = dotted(subject.tag, *(f"{line.name} {line.text}".strip() for line in subject.now))
    texts = ((blocks.stat_line(subject.tiles).text, style.bold), (dotted(subject.gear, now), style))
    for text, size in texts:
        words.height += words.paragraph(text, 0, words.height, words.width, size)
    for track in subject.tracks:
        tracks.append(blocks.track_block(track, tracks.width, left=64, size=style.px + 2), gap=3)
    canvas = Canvas(width, max(words.height, tracks.height, _BOX + 2) + gap + 1)
    canvas.box(0, 2, _BOX, _BOX, line=Ink.TEXT, radius=3)
    canvas.place(words, _TEXT, 0)
    canvas.place(tracks, width - tracks.width, 0)
    canvas.rule(0, canvas.height - 1, width, Ink.TEXT)
    return canvas
