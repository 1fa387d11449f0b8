"""A combatant on paper, as a game describes them."""

from collections.abc import Iterable

from msgspec import Struct

from tracker.engine.state.pools import Pool
from tracker.engine.views.card import Bar, Tile, Track


class Line(Struct, frozen=True):
    name: str
    text: str = ""
    figure: str = ""
    """Worked out for this combatant: "goal 14"."""
    ticked: bool | None = None
    """A box before the name, for what can be switched on; None is no box."""


class Attack(Struct, frozen=True):
    """In the game's own notation."""

    name: str
    roll: str
    damage: str


class Section(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]
    common: bool = False
    """Everyone has it, so it is on their sheet but not on a cut-out card."""
    ticked: bool | None = None
    """A box before the title of a style or stance."""
    aside: str = ""
    """Opposite the title."""


def with_lines(sections: Iterable[Section]) -> tuple[Section, ...]:
    return tuple(section for section in sections if section.lines)


class Tally(Struct, frozen=True):
    """A track to mark in pencil, from left to right."""

    track: Track
    under: tuple[str, ...] = ()
    """Beneath its last boxes, what marking each brings: "−1", "−2", "−3"."""
    minor: bool = False
    """It is left off the roster."""

    @classmethod
    def of(cls, pool: Pool, under: tuple[str, ...] = ()) -> "Tally":
        return cls(Bar(pool.label, pool.left, pool.most, per=pool.per), under)


class PrintedSheet(Struct, frozen=True):
    """A combatant on paper. It outlasts the turn, so its numbers are those of someone unhurt."""

    stats: tuple[Tile, ...]
    sections: tuple[Section, ...]
    kind: str = ""
    """Beside the name: "Kindred"."""
    figures: tuple[Tile, ...] = ()
    """The few that are used most. They are the roster's columns, so everyone has the same."""
    tallies: tuple[Tally, ...] = ()
    """Health first. The first two are columns of the roster, so everyone has them."""
    conditions: tuple[Line, ...] = ()
    """The commonest, each with a box to tick."""
    brief: tuple[Line, ...] = ()
    """For the roster: attacks, then training."""
    legend: str = ""
    """How to mark the boxes."""
    reminders: tuple[Line, ...] = ()
    """The three rules that a table without the app needs most."""
