"""Keeping the names of copies apart by numbering them: "Thug 2"."""

import re
from collections import Counter
from collections.abc import Iterable

from tracker.engine.limits import MAX_NAME

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


def unique_names(wanted: list[str], existing: Iterable[str]) -> list[str]:
    """Copies are numbered on from the highest so far, and nobody already there is renamed."""
    taken = set(existing)
    highest: dict[str, int] = {}
    for stem, count in map(_stem, taken):
        highest[stem] = max(highest.get(stem, 0), count)
    copied, names = set(repeated(wanted)), []
    for name in wanted:
        stem, _ = _stem(name)
        unique = name
        if name in copied or name in taken or (name == stem and stem in highest):
            while unique == name or unique in taken:
                highest[stem] = highest.get(stem, 0) + 1
                suffix = f" {highest[stem]}"
                unique = stem[: MAX_NAME - len(suffix)] + suffix
        taken.add(unique)
        names.append(unique)
    return names


def without_number(name: str) -> str:
    return _stem(name)[0]


def _stem(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)


def repeated(names: list[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
