"""The house Edges as they are saved: named lists of picks (SW-64)."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, Field

from tracker.engine.state.model import Frozen, Name
from tracker.games.savage_worlds.house.abilities import ABILITIES
from tracker.games.savage_worlds.model.words import Principle

MAX_PICKS = 9


def _known(ability: str) -> str:
    if ability not in ABILITIES:
        raise ValueError("is not an ability that this version knows")
    return ability


class Pick(Frozen):
    ability: Annotated[str, AfterValidator(_known)]
    count: Annotated[int, Field(ge=1, le=MAX_PICKS)] = 1


Picks = Annotated[tuple[Pick, ...], Field(max_length=len(ABILITIES))]


class Build(Frozen):
    """By itself, a stance or a secret technique."""

    name: Name
    picks: Picks = ()
    needs_martial_artist: bool = False

    @property
    def held_picks(self) -> tuple[Pick, ...]:
        return self.picks


class Discipline(Build):
    improved: bool = False
    improved_picks: Picks = ()
    """What Improved Fighting Discipline adds (SW-61)."""

    @property
    def held_picks(self) -> tuple[Pick, ...]:
        return self.picks + self.improved_picks if self.improved else self.picks


class School(Build):
    principle: Principle = "rock"
    improved_picks: Picks = ()
    """What Improved Fighting Style adds (SW-57)."""


class Style(School):
    """A school as far as one fighter has learned it."""

    improved: bool = False
    muscle_memory: bool = False

    @property
    def short_name(self) -> str:
        return self.name.removesuffix(" Style")

    @classmethod
    def of(cls, school: School, *, improved: bool = False) -> "Style":
        return cls.model_validate({**dict(school), "improved": improved})

    @property
    def held_picks(self) -> tuple[Pick, ...]:
        return self.picks + self.improved_picks if self.improved else self.picks


def tally(picks: Iterable[Pick]) -> Counter[str]:
    counts = Counter[str]()
    for pick in picks:
        counts[pick.ability] += pick.count
    return counts


def picks_text(picks: Iterable[Pick]) -> str:
    named = ((ABILITIES[ability].name, count) for ability, count in tally(picks).items())
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in named)
