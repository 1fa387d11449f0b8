"""A list in one cell: `Rapier; Knife [Starts in: Off hand]`."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from tracker.engine.errors import BadInput
from tracker.engine.text import one_line

MAX_ENTRIES = 1000
MAX_DEPTH = 6
_TOKEN = re.compile(r"[;,\n\[\]]|(?:\\[;,\[\]\\]|[^;,\n\[\]])++")


class Entry(Struct, frozen=True):
    text: str
    inner: tuple["Entry", ...] | None = None
    """What its brackets hold, if it has any."""
    after_comma: bool = False
    """It follows a comma, so it may be the rest of a name with a comma in it."""

    def __str__(self) -> str:
        text = re.sub(r"[;,\[\]\\]", r"\\\g<0>", self.text)
        return text if self.inner is None else f"{text} [{write_list(self.inner)}]"


def write_list(entries: Iterable[Entry]) -> str:
    return "; ".join(map(str, entries))


def read_list(text: str) -> tuple[Entry, ...]:
    """Raises BadInput."""
    tokens = _TOKEN.findall(text)
    if len(tokens) > 2 * MAX_ENTRIES:
        raise BadInput(f"It lists more than {MAX_ENTRIES:,} things.")
    return _entries(iter(tokens), 0)


def _entries(tokens: Iterator[str], depth: int) -> tuple[Entry, ...]:
    if depth > MAX_DEPTH:
        raise BadInput(f"Its brackets go more than {MAX_DEPTH} deep.")
    entries: list[Entry] = []
    mark = ";"
    while mark not in ("]", ""):
        entry, mark = _entry(tokens, depth, after_comma=mark == ",")
        if entry.text or entry.inner:
            entries.append(entry)
    if bool(mark) != bool(depth):
        raise BadInput("It has a “]” with no “[”." if mark else "It has a “[” with no “]”.")
    return tuple(entries)


def _entry(tokens: Iterator[str], depth: int, *, after_comma: bool) -> tuple[Entry, str]:
    """The next entry, and the mark that ends it."""
    text, inner = "", None
    while (token := next(tokens, "")) not in (";", ",", "\n", "]", ""):
        if inner is not None and token.strip():
            raise BadInput("It needs a semicolon after “]”, before the next thing.")
        if token == "[":
            inner = _entries(tokens, depth + 1)
        else:
            text += re.sub(r"\\([;,\[\]\\])", r"\1", token)
    return Entry(one_line(text), inner, after_comma), token
