"""What a combatant could do now, legal or not."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field

from tracker.engine.play.table import AnyTable
from tracker.engine.state.moves import Answer, Move, Refusal
from tracker.engine.values import Wording, record


@record()
class Offer:
    id: str
    label: str
    perform: Callable[[AnyTable, str], None] = field(compare=False)
    """The maneuver: a plain function of the table and the actor's id."""
    group: str = "Actions"
    detail: Wording = Wording()
    """A figure for its button: "goal 14"."""
    summary: Wording = Wording()
    rule: str = ""
    refusals: tuple[Refusal, ...] = ()
    """The engine stops at these before it calls `perform`."""
    answers: Mapping[str, Answer] = field(default_factory=dict)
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

    def move(self, who: str) -> Move:
        return Move(who, self.id, self.answers)


def refusals(found: Iterable[Refusal | None]) -> tuple[Refusal, ...]:
    return tuple(filter(None, found))
