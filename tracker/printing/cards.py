"""Four cards to a page, to cut out and mark in pencil."""

from collections.abc import Iterator, Sequence
from functools import partial

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Ink
from tracker.drawing.type import NAME, SMALL, TITLE, Type
from tracker.engine.text import dotted
from tracker.printing import blocks
from tracker.printing.pages import Block, Paper, flow_tightest
from tracker.printing.subject import Subject

_PAD = 12


def cards(subjects: Sequence[Subject], paper: Paper) -> list[Canvas]:
    across, down = paper.inner_width // 2, paper.inner_height // 2
    width, height = across - 2 * _PAD, down - 2 * _PAD
    faces: list[Canvas] = []
    for subject in subjects:
        again = partial(blocks.name_block, subject.name, subject.side, "continued", width, TITLE)
        tries = (_card(subject, width, style) for style in (SMALL, Type(10), Type(9)))
        faces += flow_tightest(tries, width, height, again)
        blocks.add_writing_lines(faces[-1], height, most=3)
    areas = []
    for start in range(0, len(faces), 4):
        area = Canvas(paper.inner_width, paper.inner_height)
        for at, face in enumerate(faces[start : start + 4]):
            area.place(face, at % 2 * across + _PAD, at // 2 * down + _PAD)
        for n in range(3):
            area.line((n * across, 0), (n * across, 2 * down), Ink.TEXT, 1, "dashed")
            area.line((0, n * down), (2 * across, n * down), Ink.TEXT, 1, "dashed")
        areas.append(area)
    return areas


def _card(subject: Subject, width: float, style: Type) -> Iterator[Block]:
    aside = dotted(subject.side_name, subject.tag)
    yield Block(blocks.name_block(subject.name, subject.side, aside, width, NAME))
    yield from blocks.tile_blocks(subject.tiles, width)
    for track in subject.tracks:
        yield Block(blocks.track_block(track, width, left=66, size=15), gap=6)
    yield Block(Canvas(width, 4))
    yield from blocks.line_blocks(blocks.stat_line(subject.stats), width, style)
    for section in subject.all_sections:
        if not section.common:
            yield from blocks.section_blocks(section, width, style)
