"""A page for each combatant, to hand to a player."""

from collections.abc import Iterator
from functools import partial

from tracker.drawing.canvas import Canvas
from tracker.drawing.type import BODY, FIGURE, TITLE
from tracker.engine.encounter import AnyState
from tracker.engine.errors import BadInput
from tracker.engine.faces import Face, face_of
from tracker.engine.game import AnyGame
from tracker.engine.text import dotted
from tracker.engine.views import Chip, Line, Section, Tile, Track
from tracker.printing import blocks
from tracker.printing.pages import Block, Paper, flow, on_paper


def sheets(game: AnyGame, state: AnyState, paper: Paper) -> list[Canvas]:
    """Raises BadInput if there is nobody to print."""
    if not state.combatants:
        raise BadInput("There is nobody to print.")
    width, height = paper.inner_width, paper.inner_height
    areas: list[Canvas] = []
    for combatant in state.combatants:
        face = face_of(game, state, combatant.id)
        again = partial(blocks.name_block, face.name, face.side, "continued", width, TITLE)
        areas += flow(_sheet(game, state, face, width), width, height, again)
        blocks.add_writing_lines(areas[-1], height, most=5)
    return on_paper(areas, paper, dotted(state.title, game.name))


def _sheet(game: AnyGame, state: AnyState, face: Face, width: float) -> Iterator[Block]:
    combatant = state[face.who]
    summary, parts = game.summary(state, combatant), [part for row in face.rows for part in row]
    aside = dotted(combatant.side, face.tag, face.fallen)
    yield Block(blocks.name_block(face.name, face.side, aside, width, FIGURE))
    own = {tile.label for tile in summary.stats}
    tiles = [part for part in parts if isinstance(part, Tile) and part.label not in own]
    yield from blocks.tile_blocks([*summary.stats, *tiles], width, most=8)
    for part in parts:
        if isinstance(part, Track):
            yield Block(blocks.track_block(part, width, left=90, size=22), gap=10)
    now = [Line(p.caption or "Condition", p.label) for p in parts if isinstance(p, Chip)]
    now += [Line(timer.what, timer.until) for timer in face.timers]
    notes = (Line("", combatant.notes),) if combatant.notes.strip() else ()
    for section in (Section("Now", tuple(now)), *summary.sections, Section("Notes", notes)):
        yield from blocks.section_blocks(section, width, BODY)
