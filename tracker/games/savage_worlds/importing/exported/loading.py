"""The documents in an export: one object, a list of them, or one to a line."""

import re
from typing import Any

from tracker.engine.errors import BadInput
from tracker.engine.importing import json_text
from tracker.engine.limits import MAX_COMBATANTS

_MOST_DOCUMENTS = 10 * MAX_COMBATANTS
"""A compendium also has lines for its folders and for earlier versions of an actor."""
_OPENING = re.compile(r'\{|\[\s*+[\[{"]')


def is_json(text: str) -> bool:
    """By its opening alone, which "[WC] Name" does not pass."""
    return bool(_OPENING.match(text, json_text.start_of(text)))


def load(text: str) -> list[Any]:
    """Raises BadInput with the end of a sentence."""
    values: list[Any] = []
    try:
        for value in json_text.read_each(text):
            values += value if isinstance(value, list) else [value]
            if len(values) > _MOST_DOCUMENTS:
                raise BadInput(f"it has more than {_MOST_DOCUMENTS:,} entries.")
    except json_text.BadJson as error:
        raise BadInput(f"it is {error}") from error
    return values
