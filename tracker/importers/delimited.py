"""Rows of cells, as spreadsheets save and paste them.

The standard `csv` reader either refuses a pasted `"Mad" Jack` or drops its quotation marks, and
when lenient it lets one unclosed mark swallow the rows below.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from tracker.engine.errors import BadInput

MAX_COLUMNS = 1000
_ROWS_SEARCHED = 50
_LETTERS_SEARCHED = 200_000
_DELIMITERS = "\t,;"
"""The tab is first so that a lone column of names keeps its commas."""
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


class Row(Struct, frozen=True):
    number: int
    """As the spreadsheet numbers it."""
    cells: tuple[str, ...]
    """Up to the last that is not empty."""


class Header(Struct, frozen=True):
    delimiter: str
    row: Row
    width: int
    """With any empty headings at its end."""


def find_header(text: str, score: Callable[[Sequence[str]], int]) -> Header | None:
    """The row near the top that scores highest, above 0, under any delimiter."""
    found = [
        Header(delimiter, row, width)
        for delimiter in _DELIMITERS
        for row, width in _top(text, delimiter)
        if score(row.cells)
    ]
    return max(
        found, key=lambda h: (score(h.row.cells), -h.row.number, len(h.row.cells)), default=None
    )


def top_rows(text: str, delimiter: str) -> list[Row]:
    """The first few, as far as they can be read."""
    return [row for row, _ in _top(text, delimiter)]


def _top(text: str, delimiter: str) -> Iterator[tuple[Row, int]]:
    with suppress(BadInput):
        yield from islice(_rows(text[:_LETTERS_SEARCHED], delimiter, strict=False), _ROWS_SEARCHED)


def read_rows(text: str, delimiter: str) -> Iterator[Row]:
    """Those that are not blank. Raises BadInput."""
    return (row for row, _ in _rows(text, delimiter, strict=True))


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[tuple[Row, int]]:
    blank = re.compile(rf'(?:(?:(?:"")?{delimiter}| )*+(?:"")?(?:\n|\Z))*+')
    cell = re.compile(rf' *+"((?:[^"]++|"")*+)" *+(?=[{delimiter}\n]|\Z)|([^{delimiter}\n]*+)')
    at = number = 0
    while (start := _match(blank, text, at).end()) < len(text):
        number += text.count("\n", at, start) + 1
        cells, at = _cells(cell, text, start, number, strict=strict)
        if width := max((place for place, each in enumerate(cells, 1) if each.strip()), default=0):
            yield Row(number, tuple(cells[:width])), len(cells)


def _cells(
    cell: re.Pattern[str], text: str, at: int, number: int, *, strict: bool
) -> tuple[list[str], int]:
    """One row's cells, and where the next row starts."""
    cells = []
    for _ in range(MAX_COLUMNS):
        found = _match(cell, text, at)
        within, bare = found[1], (found[2] or "").strip()
        if strict and bare.startswith('"') and bare.count('"') % 2:
            raise BadInput(f"Row {number} opens a quotation mark that is never closed.")
        cells.append(_unguarded(bare if within is None else within.replace('""', '"')))
        at = found.end() + 1
        if text[at - 1 : at] in ("\n", ""):
            return cells, at
    raise BadInput(f"Row {number} has more than {MAX_COLUMNS:,} columns.")


def _match(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    found = pattern.match(text, at)
    assert found, "Each pattern matches the empty text."
    return found


def write_rows(rows: Iterable[Iterable[str]]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    lines = (",".join(_quoted(_guarded(cell)) for cell in row) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig")


def _quoted(cell: str) -> str:
    """Semicolons and tabs too, since some spreadsheets split at all three at once."""
    if re.search(r'[",;\t\r\n]|^\s|\s$', cell):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _guarded(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
