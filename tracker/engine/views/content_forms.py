"""What the editors of every game's tables share: the tab, new rows, and keeping names apart."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import count
from typing import Any, Protocol, Self, TypeVar

from tracker.engine.limits import MAX_NAME
from tracker.engine.state.names import repeated
from tracker.engine.text import quoted
from tracker.engine.views.forms import Derived, Form, Group, Item, Rows


class Row(Protocol):
    @property
    def name(self) -> str: ...

    def change(self, **fields: Any) -> Self: ...


R = TypeVar("R", bound=Row)


def row_named(rows: Iterable[R], name: str) -> R:
    """For starters, which list their gear by name."""
    return {row.name: row for row in rows}[name]


def tab(rows: Rows, reach: str, warnings: Iterable[str] = ()) -> Form:
    """One table, under a note on what an edit reaches; `reach` ends that sentence."""
    note = Derived("", f"An edit reaches {reach}.")
    return Form(rows.label, (Group("", (note, rows)),), warnings=tuple(warnings))


def later_copies(what: str) -> str:
    """The reach of a table whose rows a sheet embeds."""
    return f"only {what} given out later: a sheet holds its own copy"


def everyone_with(what: str) -> str:
    """The reach of a table whose rows a sheet names by id."""
    return f"everyone in this fight who has the {what}, as soon as you save"


def free_number(taken: Collection[str], *stems: str, start: int = 1) -> int:
    """The first that can follow every stem without making a name or id that is taken."""
    return next(n for n in count(start) if all(f"{stem}{n}" not in taken for stem in stems))


def free_name(name: str, taken: Iterable[str], *, any_case: bool = False) -> str:
    """A second sword is "Sword 2"."""
    key = _key(any_case)
    names = set(map(key, taken))
    if key(name) not in names:
        return name
    stem = f"{name[: MAX_NAME - 4]} "
    return f"{stem}{free_number(names, key(stem), start=2)}"


def new_row(blank: Row, listed: Iterable[Row], *, any_case: bool = False) -> Item:
    """The offer of a blank row, which arrives under a free name."""
    name = free_name(blank.name, (row.name for row in listed), any_case=any_case)
    return Item(blank.name, blank.change(name=name))


def from_fighters(owned: Iterable[tuple[str, Row]], listed: Iterable[Row]) -> Iterator[Item]:
    """Of the rows that fighters own, each given with its owner's name, those the table lacks."""
    names = {row.name for row in listed}
    for owner, row in owned:
        if row.name not in names:
            names.add(row.name)
            yield Item(row.name, row, f"{owner}’s", group="Copy from a fighter")


def repeated_name_errors(
    tables: Iterable[tuple[str, Iterable[Row]]], *, any_case: bool = False
) -> Iterator[str]:
    """For `Game.validate`: each name that a table repeats, as its first row spells it."""
    key = _key(any_case)
    for table, rows in tables:
        names = [row.name for row in rows]
        for twice in repeated(list(map(key, names))):
            first = next(name for name in names if key(name) == twice)
            yield f"The table of {table} already has {quoted(first)}."


def _key(any_case: bool) -> Callable[[str], str]:
    return str.casefold if any_case else str
