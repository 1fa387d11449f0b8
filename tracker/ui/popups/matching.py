"""Which entries a few typed letters mean, the likeliest first."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct

Kind = Literal["Maneuver", "Command", "Combatant", "Rule", ""]
_WORD = re.compile(r"\w+")
# What a typed word costs, by where it is found.
_STARTS_TITLE, _STARTS_WORD, _INITIALS, _INSIDE, _IN_DETAIL, _SCATTERED = 0, 1, 2, 4, 7, 9
_RULE, _REFUSED = 3.5, 0.5


class Entry(Struct, dict=True, frozen=True, eq=False):
    kind: Kind
    title: str
    then: Callable[[], object]
    detail: str = ""
    """Searched too. For a refused entry, the reason."""
    key: str = ""
    side: int | None = None
    refused: bool = False
    ticked: bool = False

    @cached_property
    def searched(self) -> tuple[str, str, str]:
        """The title, its initials and the detail."""
        title = _folded(self.title.rstrip("…"))
        initials = "".join(word[0] for word in _WORD.findall(title))
        return title, initials, _folded(f"{self.detail} {self.kind}")


def _folded(text: str) -> str:
    """Without case or accents, so that "zoe" finds Zoë."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def matches(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Those in which every word is found. Equals keep their order."""
    words = _folded(query).split()
    if not words:
        return list(entries)
    costs = {entry: cost for entry in entries if (cost := _cost(entry, words)) is not None}
    return sorted(costs, key=costs.__getitem__)


def _cost(entry: Entry, words: list[str]) -> float | None:
    title = entry.searched[0]
    # A rule is read far less often than the maneuver of the same name is played.
    total = _RULE * (entry.kind == "Rule") + _REFUSED * entry.refused + min(len(title), 99) / 100
    for word in words:
        if (cost := _word_cost(word, *entry.searched)) is None:
            return None
        total += cost
    return total - (title == " ".join(words))


def _word_cost(word: str, title: str, initials: str, detail: str) -> int | None:
    if title.startswith(word):
        return _STARTS_TITLE
    if _starts_a_word(word, title):
        return _STARTS_WORD
    if initials.startswith(word):
        return _INITIALS
    if word in title:
        return _INSIDE
    if _starts_a_word(word, detail):
        return _IN_DETAIL
    return _SCATTERED if _is_scattered(word, title) else None


def _starts_a_word(word: str, text: str) -> bool:
    at = text.find(word)
    while at > 0 and text[at - 1].isalnum():
        at = text.find(word, at + 1)
    return at >= 0


def _is_scattered(word: str, title: str) -> bool:
    """Its letters come in order from the start of a word, and fairly close: "dmg", "atack"."""
    for start in (found.start() for found in _WORD.finditer(title) if found[0][0] == word[0]):
        letters = iter(title[start : start + 2 * len(word) + 1])
        if all(letter in letters for letter in word):
            return True
    return False
