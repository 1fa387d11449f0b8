"""What was read from another tool's file."""

from tracker.engine.state.encounter import Combatant
from tracker.engine.values import record


@record()
class Character:
    combatant: Combatant
    """With an empty `side` unless the file gave one, and the stats that it lacked as `assumed`."""
    count: int = 1
    warnings: tuple[str, ...] = ()
    """Whatever of theirs was not understood, or was taken to mean something, a sentence each."""
    player: bool | None = None
    """Whether they are a player's, if the file says."""


@record()
class Reading:
    format: str
    """As a GM would name it: "Foundry actor"."""
    characters: tuple[Character, ...]
    warnings: tuple[str, ...] = ()
    """About the file as a whole."""
