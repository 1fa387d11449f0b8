"""Words that the GM typed, which could give anything away."""

from collections.abc import Mapping

from msgspec import Struct


class FreeText(Struct, frozen=True):
    text: str
    what: str
    """As the GM would call it: "Injury"."""
    neutral: Mapping[str, str]
    """What the players read in its place, by the path of each field that holds it."""
