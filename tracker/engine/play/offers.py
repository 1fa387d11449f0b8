"""What a combatant could do now, legal or not."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from tracker.engine.state.moves import Answer, Move, Refusal

Wording = str | Callable[[], str]
"""Text, or a function for text that is costly to work out and that automatic play never reads."""


class Offer(Struct, frozen=True):
    id: str
    label: str
    perform: Callable[[Any, str], None]
    """The maneuver: a plain function of the table and the actor's id."""
    group: str = "Actions"
    detail: Wording = ""
    """A figure for its button: "goal 14"."""
    summary: Wording = ""
    rule: str = ""
    refusals: tuple[Refusal, ...] = ()
    """The engine stops at these before it calls `perform`."""
    answers: Mapping[str, Answer] = {}
    """A preset: the actor's chips start with these values."""
    quick: bool = False
    """It has a button and a key on the action bar."""
    instant: bool = False
    """It is applied without the dialog, unless it asks something or is refused."""
    listed: bool = True
    """False keeps it out of the dialog's list: it is reached by a chip or a shortcut."""
    current: bool = False
    """It is the ticked one in a chip's menu."""
    anytime: bool = False
    """It may also be used before the fight begins and after it ends."""
    called_for: bool = False
    """It befalls them when the GM says so, like a Fear test: the dialog never opens on it."""

    @property
    def detail_text(self) -> str:
        return self.detail() if callable(self.detail) else self.detail

    @property
    def summary_text(self) -> str:
        return self.summary() if callable(self.summary) else self.summary

    def move(self, who: str) -> Move:
        return Move(who, self.id, self.answers)


def refusals(found: Iterable[Refusal | None]) -> tuple[Refusal, ...]:
    return tuple(filter(None, found))
