"""Combatants as rows of a spreadsheet."""

from collections.abc import Sequence

from tracker.engine.encounter import AnyState, Combatant
from tracker.engine.game import AnyGame
from tracker.engine.importing import Reading


def is_table(text: str) -> bool:
    """Whether it has a header row with a column for the name."""
    return False


def read_table(game: AnyGame, state: AnyState, text: str) -> Reading:
    """Raises BadInput."""
    raise NotImplementedError


def write_table(game: AnyGame, state: AnyState, combatants: Sequence[Combatant]) -> bytes:
    """A CSV file that reads back the same; with some starters, it is the template."""
    raise NotImplementedError
