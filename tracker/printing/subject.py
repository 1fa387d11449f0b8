"""One combatant as every layout prints them, from the same view models as their card."""

from dataclasses import dataclass

from tracker.engine.encounter import AnyState
from tracker.engine.faces import face_of
from tracker.engine.game import AnyGame
from tracker.engine.text import dotted
from tracker.engine.views import Chip, Line, Section, Text, Tile, Track


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    side: int
    side_name: str
    tag: str
    stats: tuple[Tile, ...]
    """From the sheet."""
    tiles: tuple[Tile, ...]
    """As they stand now."""
    tracks: tuple[Track, ...]
    now: tuple[Line, ...]
    """Style, stance, conditions and effects."""
    gear: str
    sections: tuple[Section, ...]
    notes: str

    @property
    def all_sections(self) -> tuple[Section, ...]:
        notes = (Line("", self.notes),) if self.notes else ()
        return (Section("Now", self.now), *self.sections, Section("Notes", notes))


def subject_of(game: AnyGame, state: AnyState, who: str) -> Subject:
    combatant, face = state[who], face_of(game, state, who)
    summary, parts = game.summary(state, combatant), [part for row in face.rows for part in row]
    timed = {timer.what for timer in face.timers}
    chips = (p for p in parts if isinstance(p, Chip) and p.kind != "none" and p.label not in timed)
    now = [Line(chip.caption, chip.label) if chip.caption else Line(chip.label) for chip in chips]
    tiles = tuple(part for part in parts if isinstance(part, Tile))
    repeated = {(tile.label, tile.value) for tile in tiles}
    return Subject(
        name=face.name,
        side=face.side,
        side_name=combatant.side,
        tag=dotted(face.tag, face.fallen),
        stats=tuple(tile for tile in summary.stats if (tile.label, tile.value) not in repeated),
        tiles=tiles,
        tracks=tuple(part for part in parts if isinstance(part, Track)),
        now=(*now, *(Line(timer.what, timer.until) for timer in face.timers)),
        gear=dotted(*(f"{p.lead} {p.text}".strip() for p in parts if isinstance(p, Text))),
        sections=summary.sections,
        notes=combatant.notes.strip(),
    )
