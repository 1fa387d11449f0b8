"""JSON from outside: as a file holds it, or as it is pasted."""

import json
import re
from typing import Any

from tracker.engine.errors import BadInput
from tracker.engine.importing.foreign import json_integer
from tracker.engine.limits import MAX_COMBATANTS

_MOST_DOCUMENTS = 10 * MAX_COMBATANTS
"""A compendium also has lines for its folders and for earlier versions of an actor."""
_GAP = re.compile(r"(?:[\s\ufeff]++|```(?:json)?|//.*+)*+")
"""Pasted JSON may come in a code fence, or under a comment."""
_OPENING = re.compile(r'\{|\[\s*+[\[{"]')


def is_json(text: str) -> bool:
    """By its opening alone, which "[WC] Name" does not pass."""
    return bool(_OPENING.match(text, _after_gap(text, 0)))


def load(text: str) -> list[Any]:
    """One object, a list of them, or one to a line. Raises BadInput with the end of a sentence."""
    values: list[Any] = []
    at = _after_gap(text, 0)
    while at < len(text):
        value, end = _decode(text, at)
        values += value if isinstance(value, list) else [value]
        if len(values) > _MOST_DOCUMENTS:
            raise BadInput(f"it has more than {_MOST_DOCUMENTS:,} entries.")
        at = _after_gap(text, end)
    return values


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _decode(text: str, at: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder(parse_int=json_integer, strict=False).raw_decode(text, at)
    except json.JSONDecodeError as error:
        ended = error.msg.startswith("Unterminated") or not text.rstrip().endswith(("}", "]"))
        fault = "cut short" if ended or error.pos >= len(text.rstrip()) else "damaged"
        raise BadInput(f"it is {fault} at line {error.lineno}, column {error.colno}.") from error
    except RecursionError as error:
        raise BadInput("it is nested too deeply.") from error
