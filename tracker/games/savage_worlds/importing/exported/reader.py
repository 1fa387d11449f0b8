"""The two JSON formats, told apart by their content."""

from tracker.engine.errors import BadInput
from tracker.engine.importing.reading import Reading
from tracker.games.savage_worlds.importing.exported import foundry, savaged_us
from tracker.games.savage_worlds.importing.exported.loading import load
from tracker.games.savage_worlds.model.sheet import State


def read(state: State, text: str) -> Reading | None:
    """None for anyone else's JSON, sound or not."""
    if not any(mark in text for mark in (*savaged_us.MARKS, *foundry.MARKS, '"systemId"')):
        return None
    try:
        documents = load(text)
    except BadInput as error:
        for tool in (savaged_us, foundry):
            if any(mark in text for mark in tool.MARKS):
                raise BadInput(f"It looks like a {tool.FORMAT}, but {error}") from error
        return None
    objects = [each for each in documents if isinstance(each, dict)]
    if any(map(savaged_us.recognises, objects)):
        return savaged_us.read(state, documents)
    return foundry.read(state, documents) if any(map(foundry.recognises, objects)) else None
