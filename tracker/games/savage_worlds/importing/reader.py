"""Picking the reader for a text."""

from tracker.engine.importing.reading import Reading
from tracker.games.savage_worlds.importing.exported import reader as exported
from tracker.games.savage_worlds.importing.exported.loading import is_json
from tracker.games.savage_worlds.importing.pasted import reader as pasted
from tracker.games.savage_worlds.model.sheet import State


def read_characters(state: State, text: str) -> Reading | None:
    """None for text in none of the three formats. Raises BadInput for a damaged one."""
    return exported.read(text) if is_json(text) else pasted.read(state.tables, text)
