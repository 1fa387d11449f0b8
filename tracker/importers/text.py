"""Bytes to text, in whichever encoding an editor or a spreadsheet saved them."""

import codecs
import re

from tracker.engine.errors import BadInput

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(data: bytes) -> str:
    """Raises BadInput for what is not text."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput("It is a workbook or an archive. Save the sheet as CSV, and import that.")
    for encoding in _encodings(data):
        if encoding == "cp1252":
            _refuse_damaged_utf8(data)
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return tidy(text)
    raise BadInput("It is not text in UTF-8, UTF-16 or Windows-1252.")


def tidy(text: str) -> str:
    """One kind of line end, and neither a byte-order mark nor an end-of-file mark."""
    unix = re.sub(r"(?<!\r)\r++\n", "\n", text).replace("\r", "\n")
    return unix.lstrip("\ufeff").rstrip("\x1a")


def _refuse_damaged_utf8(data: bytes) -> None:
    """Read as Windows-1252, its every accent would turn silently into two wrong letters."""
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    if damaged and len(text) - len(text.encode("ascii", "ignore")) >= 2 * damaged:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise BadInput(f"It is UTF-8, but line {line} is not. Save it again as UTF-8.")


def _encodings(data: bytes) -> tuple[str, ...]:
    if marked := [encoding for mark, encoding in _MARKS if data.startswith(mark)]:
        return (marked[0],)
    start = data[:200]
    if start.count(0) > len(start) // 4:
        return ("utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp1252")
