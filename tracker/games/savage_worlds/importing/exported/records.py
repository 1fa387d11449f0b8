"""JSON from outside: loading it, and taking typed values from it by path."""

import html
import json
import re
from dataclasses import dataclass
from typing import Any, NoReturn

from tracker.engine.errors import BadInput
from tracker.engine.limits import MAX_COMBATANTS
from tracker.engine.text import one_line, quoted
from tracker.games.savage_worlds.importing.notation import plain, without_colours

_MOST_ENTRIES = 2000
_MOST_DOCUMENTS = 10 * MAX_COMBATANTS
"""A compendium also has lines for its folders and for earlier versions of an actor."""
_LONGEST_TEXT = 2000
_LARGEST = 10**6
_GAP = re.compile(r"(?:[\s\ufeff]++|```(?:json)?|//.*+)*+")
"""Pasted JSON may come in a code fence, or under a comment."""
_OPENING = re.compile(r'\{|\[\s*+[\[{"]')
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_WHOLE = re.compile(r"([+-]?[0-9]{1,6})(?:\.0+)?")


@dataclass(frozen=True, slots=True)
class Record:
    """An object. Null counts as absent; a value of the wrong type raises BadInput."""

    fields: dict[str, Any]
    path: str = ""

    def has(self, *names: str) -> bool:
        return all(name in self.fields for name in names)

    def place(self, path: str) -> str:
        return f"{self.path}.{path}".lstrip(".")

    def get(self, path: str) -> Any:
        holder, _, name = path.rpartition(".")
        return (self.record(holder) if holder else self).fields.get(name)

    def require(self, *paths: str) -> None:
        for path in paths:
            if self.get(path) in (None, ""):
                raise BadInput(f"{self.place(path)} is missing.")

    def record(self, path: str) -> "Record":
        value = self.get(path)
        if value is not None and not isinstance(value, dict):
            self._refuse(path, "an object")
        return Record(value or {}, self.place(path))

    def records(self, path: str) -> list["Record"]:
        value = self.get(path)
        if value is None:
            return []
        if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
            self._refuse(path, "a list of objects")
        if len(value) > _MOST_ENTRIES:
            raise BadInput(f"{self.place(path)} has more than {_MOST_ENTRIES:,} entries.")
        return [Record(each, f"{self.place(path)}[{at}]") for at, each in enumerate(value)]

    def text(self, path: str) -> str:
        """One line, without HTML."""
        value = self.get(path)
        if value is not None and type(value) not in (str, int, float):
            self._refuse(path, "text")
        written = "" if value is None else str(value)[:_LONGEST_TEXT]
        return one_line(html.unescape(_TAG.sub("", without_colours(written))))

    def number(self, path: str) -> int | None:
        """Both tools write some numbers as text, and a blank or a dash for none."""
        value = self.get(path)
        written = plain(str(value)[:20]).strip() if type(value) in (str, int, float) else None
        if value is None or written in ("", "-"):
            return None
        if not (found := _WHOLE.fullmatch(written or "")):
            self._refuse(path, f"a whole number under {_LARGEST:,}")
        return int(found[1])

    def count(self, path: str) -> int:
        return self.number(path) or 0

    def flag(self, path: str) -> bool | None:
        value = self.get(path)
        if isinstance(value, str):
            value = {"true": True, "false": False}.get(value.lower(), value)
        if value not in (None, True, False):
            self._refuse(path, "true or false")
        return None if value is None else bool(value)

    def _refuse(self, path: str, wanted: str) -> NoReturn:
        value = self.get(path)
        found = "" if isinstance(value, list | dict) else f", not {quoted(str(value)[:100])}"
        raise BadInput(f"{self.place(path)} should be {wanted}{found}.")


def is_json(text: str) -> bool:
    """By its opening alone, which "[WC] Name" does not pass."""
    return bool(_OPENING.match(text, _after_gap(text, 0)))


def load(text: str) -> list[Record]:
    """One object, a list of them, or one to a line. Raises BadInput with the end of a sentence."""
    values: list[Any] = []
    at = _after_gap(text, 0)
    while at < len(text):
        value, end = _decode(text, at)
        values += value if isinstance(value, list) else [value]
        if len(values) > _MOST_DOCUMENTS:
            raise BadInput(f"it has more than {_MOST_DOCUMENTS:,} entries.")
        at = _after_gap(text, end)
    objects = [Record(value) for value in values if isinstance(value, dict)]
    if 0 < len(objects) < len(values):
        raise BadInput("one of its entries is not a JSON object.")
    return objects


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _decode(text: str, at: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, at)
    except json.JSONDecodeError as error:
        ended = error.msg.startswith("Unterminated") or not text.rstrip().endswith(("}", "]"))
        fault = "cut short" if ended or error.pos >= len(text.rstrip()) else "damaged"
        raise BadInput(f"it is {fault} at line {error.lineno}, column {error.colno}.") from error
    except RecursionError as error:
        raise BadInput("it is nested too deeply.") from error
    except ValueError as error:
        raise BadInput("it has a number that is far too long.") from error
