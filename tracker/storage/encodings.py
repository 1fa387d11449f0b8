"""Bytes into text, for saved fights and imports alike."""

from contextlib import suppress

from msgspec import Struct

from tracker.engine.errors import BadInput
from tracker.engine.text import quoted

ASSUMED = "Windows-1252"
"""Nothing in a file tells one legacy code page from another, so the GM is told of this guess."""
_USUAL = ["utf_8", "utf_16", "utf_32", "cp1252"]
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]


class WrongEncoding(BadInput):
    """The bytes may yet be text in an encoding that the GM names."""


class Decoded(Struct, frozen=True):
    text: str
    is_unicode: bool


def decode(data: bytes) -> Decoded:
    """As Unicode, or else as `ASSUMED`. Raises WrongEncoding."""
    from charset_normalizer import from_bytes  # Here, so that the start page never loads it.

    # Left to itself, the library judges by how much the result looks like prose. A few accented
    # names do not, and it would refuse them, or take them for Chinese in UTF-16.
    is_wide = data.count(0) > len(data) // 20
    found = from_bytes(data, cp_isolation=_WIDE if is_wide else _USUAL, threshold=99)
    best = min(found, key=lambda each: each.encoding == "cp1252", default=None)
    if best is None or "\0" in str(best):
        raise WrongEncoding(f"It is not text in Unicode or {ASSUMED}.")
    return Decoded(str(best), best.encoding != "cp1252")


def unicode_text(data: bytes) -> str:
    """For Riposte's own files, where a guess would garble every name. Raises BadInput."""
    with suppress(WrongEncoding):
        if (found := decode(data)).is_unicode:
            return found.text
    raise BadInput("It is damaged or not Riposte’s: it is not text in UTF-8 or UTF-16.")


def check_name(encoding: str) -> None:
    """Raises BadInput unless Python knows an encoding of text by that name."""
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        hint = "Name one like Windows-1251, Shift-JIS or Mac-Roman."
        raise BadInput(f"There is no encoding {quoted(encoding)}. {hint}") from error
