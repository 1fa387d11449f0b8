"""The characters of one file, of whom one that cannot be read costs only itself."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tracker.engine.errors import BadInput
from tracker.engine.importing.foreign import name_of
from tracker.engine.importing.reading import Character, Reading
from tracker.games.savage_worlds.importing.draft import Draft
from tracker.games.savage_worlds.importing.finishing import finish, naming, reading
from tracker.games.savage_worlds.model.sheet import State

NAMELESS = "Unnamed"


@dataclass
class Characters:
    state: State
    found: list[Character] = field(default_factory=list)
    faults: list[BadInput] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.found) + len(self.faults)

    def add(self, document: object, drafted: Callable[[object], Draft]) -> None:
        try:
            with naming(name_of(document) or NAMELESS):
                self.found.append(finish(_named(drafted(document)), self.state))
        except BadInput as fault:
            self.faults.append(fault)

    def reading(self, form: str, *warnings: str) -> Reading:
        """Raises BadInput if nobody could be read."""
        if self.faults and not self.found:
            raise self.faults[0]
        left_out = dict.fromkeys(f"A character is left out. {fault}" for fault in self.faults)
        return reading(form, self.found, (*warnings, *left_out))


def _named(draft: Draft) -> Draft:
    if not draft.name:
        draft.name = NAMELESS
        draft.warn("It has no name")
    return draft
