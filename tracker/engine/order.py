"""Moving one place in a list, for whatever decides a game's order of play."""

from collections.abc import Sequence
from typing import TypeVar

from tracker.engine.table import AnyTable

T = TypeVar("T")


def beside(order: Sequence[T], mover: T, anchor: T) -> list[T]:
    """The mover takes the anchor's place, and those between close up."""
    moved = [other for other in order if other != mover]
    moved.insert(order.index(anchor), mover)
    return moved


def move_in_roster(table: AnyTable, who: str, anchor: str) -> None:
    roster = [combatant.id for combatant in table.state.combatants]
    table.update(combatants=[table[each] for each in beside(roster, who, anchor)])
