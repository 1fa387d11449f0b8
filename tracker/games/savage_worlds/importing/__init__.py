"""Characters from pasted stat blocks, Savaged.us exports and Foundry actors.

Each format's reader fills in a `Draft`; `finishing` applies what holds for all of them.
"""

from tracker.engine.importing.reading import Reading
from tracker.games.savage_worlds.importing import exported, pasted
from tracker.games.savage_worlds.importing.exported.loading import is_json
from tracker.games.savage_worlds.sheet import Content


def read_characters(tables: Content, text: str) -> Reading | None:
    """None for text in none of the three formats. Raises BadInput for a damaged one."""
    return exported.read(text) if is_json(text) else pasted.read(tables, text)
