"""What was read from another tool's file."""

from collections import Counter

from msgspec import Struct

from tracker.engine.state.encounter import Combatant


class Character(Struct, frozen=True):
    combatant: Combatant
    """With an empty `side` unless the file gave one, and the stats that it lacked as `assumed`."""
    count: int = 1
    warnings: tuple[str, ...] = ()
    """Whatever of theirs was not understood, or was taken to mean something, a sentence each."""
    player: bool | None = None
    """Whether they are a player's, if the file says."""
    edition: str = ""
    """One of the game's `editions`, if they are plainly written for it."""


class Reading(Struct, frozen=True):
    format: str
    """As a GM would name it: "Foundry actor"."""
    characters: tuple[Character, ...]
    warnings: tuple[str, ...] = ()
    """About the file as a whole."""

    @property
    def edition(self) -> str:
        """The one that most of them are written for."""
        counts = Counter(each.edition for each in self.characters)
        return max(counts, key=counts.__getitem__, default="")
