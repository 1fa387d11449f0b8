"""A page for each combatant, to hand to a player."""

from collections.abc import Iterator, Sequence
from functools import partial

from tracker.drawing.canvas import Canvas
from tracker.drawing.type import BODY, FIGURE, LABEL, SMALL, TITLE, Type
from tracker.engine.text import dotted
from tracker.printing import blocks
from tracker.printing.pages import Block, Paper, flow_tightest
from tracker.printing.subject import Subject


def sheets(subjects: Sequence[Subject], paper: Paper) -> list[Canvas]:
    width, height = paper.inner_width, paper.inner_height
    areas: list[Canvas] = []
    for subject in subjects:
        again = partial(blocks.name_block, subject.name, subject.side, "continued", width, TITLE)
        tries = (_sheet(subject, width, style) for style in (BODY, LABEL, SMALL))
        areas += flow_tightest(tries, width, height, again)
        blocks.add_writing_lines(areas[-1], height, most=5)
    return areas


def _sheet(subject: Subject, width: float, style: Type) -> Iterator[Block]:
    aside = dotted(subject.side_name, subject.tag)
    yield Block(blocks.name_block(subject.name, subject.side, aside, width, FIGURE))
    if len(subject.stats) + len(subject.tiles) <= 7:
        yield from blocks.tile_blocks(subject.stats + subject.tiles, width)
    else:
        yield from blocks.tile_blocks(subject.stats, width)
        yield from blocks.tile_blocks(subject.tiles, width)
    for track in subject.tracks:
        yield Block(blocks.track_block(track, width, left=90, size=style.px + 9), gap=style.px - 4)
    for section in subject.all_sections:
        yield from blocks.section_blocks(section, width, style)
