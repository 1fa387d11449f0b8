"""What a maneuver asks, each with its answer so far. A question is apart from its widget."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from enum import Enum
from typing import Any, NamedTuple

from tracker.engine.dice.rolls import Roll
from tracker.engine.state.encounter import StandingOrder
from tracker.engine.state.log import RollRecord
from tracker.engine.state.moves import Answer, Refusal
from tracker.engine.values import record

DECLINE = "decline"
"""The option that every reaction has."""


class Key(NamedTuple):
    who: str
    what: str
    occurrence: int = 0


class By(Enum):
    """The answers that send one roll the other way."""

    APP = "app"
    HAND = "hand"


@record()
class Script:
    """Everything that the GM has said in one exchange. Replaying it gives the same run."""

    answers: Mapping[Key, Answer | By] = field(default_factory=dict)
    extras: Mapping[Key, int] = field(default_factory=dict)
    """The GM's own modifier to a roll."""
    rerolls: Mapping[Key, int] = field(default_factory=dict)
    waived: frozenset[str] = frozenset()


@record()
class Reaction:
    """Something done in answer to someone else, with its default standing orders."""

    id: str
    label: str
    rule: str
    players: StandingOrder = "ask"
    gm: StandingOrder = "always"
    """Never, for whatever spends something scarce. It still shows as a chip."""


@record()
class Option:
    id: str
    label: str
    detail: str = ""
    refusal: Refusal | None = None
    once: bool = False
    """As for a question."""


@record(kw_only=True)
class Question:
    key: Key
    label: str
    rule: str = ""
    prompt: str = ""
    """A sentence for when the run waits here."""
    advanced: bool = False
    """Folded away until opened or changed, so that a plain attack stays short."""
    changed: bool = False
    """The answer is not the default."""
    once: bool = False
    """It spends something scarce or tells where people stand, so a repeated attack drops it."""


@record(kw_only=True)
class Choice(Question):
    options: tuple[Option, ...]
    value: str
    reaction: Reaction | None = None


@record(kw_only=True)
class Several(Question):
    options: tuple[Option, ...]
    value: tuple[str, ...]


@record(kw_only=True)
class Target(Question):
    likely: tuple[str, ...]
    others: tuple[str, ...]
    value: str
    describe: Callable[[str], str] = field(compare=False)
    refusal: Callable[[str], Refusal | None] = field(compare=False)


@record(kw_only=True)
class Toggle(Question):
    value: bool
    refusal: Refusal | None = None


@record(kw_only=True)
class Amount(Question):
    value: int
    low: int
    high: int
    per: int = 1
    """2 counts in halves."""
    unit: str = ""
    usual_die: int | None = None
    """The sides of the dice in "3d"."""
    aces: bool = False
    """A die typed for it is rolled again and added when it shows its top number."""
    rolled: bool = False
    """The value came from dice notation."""


@record(kw_only=True)
class Words(Question):
    value: str


@record(kw_only=True)
class Throw(Question):
    plan: Roll[Any]
    """With the GM's own modifier, if any."""
    by_hand: bool
    extra: int = 0
    text: str = ""
    follows: bool = False
    """It shares the dice of its crowd's first member."""
    record: RollRecord | None = None
    """None until it is rolled."""


@record(kw_only=True)
class Grid(Question):
    """Independent rolls in one form, each on a row with its roller's chips."""

    throws: tuple[Throw, ...]
    chips: tuple[Question, ...]


def named_options(ids: Iterable[str]) -> list[Option]:
    """Words that are their own ids, shown with a capital."""
    return [Option(each, each.capitalize()) for each in ids]
