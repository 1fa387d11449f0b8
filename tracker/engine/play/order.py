"""Places in the order of play, whatever decides it in a game."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tracker.engine.play.table import AnyTable
from tracker.engine.state.encounter import AnyState

T = TypeVar("T")


def beside(order: Sequence[T], mover: T, anchor: T) -> list[T]:
    """The mover takes the anchor's place, and those between close up."""
    moved = [other for other in order if other != mover]
    moved.insert(order.index(anchor), mover)
    return moved


def move_in_roster(table: AnyTable, who: str, anchor: str) -> None:
    roster = [combatant.id for combatant in table.state.combatants]
    table.update(combatants=[table[each] for each in beside(roster, who, anchor)])


def focus_of(state: AnyState, order: Iterable[str]) -> int:
    """The place that a timeline keeps in view: the active combatant's, or else the first."""
    return next((at for at, who in enumerate(order) if who == state.active), 0)
