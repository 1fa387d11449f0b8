"""The standard Edges, which a sheet names by id. Their rows are in abilities/edges.toml."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import Struct

from tracker.engine.resources import read_toml
from tracker.engine.state.abilities import Feature


class Edge(Struct, frozen=True):
    """One that is a rule of its own. The row of each form turns on the switch of that form's id."""

    id: str
    name: str
    rule: str
    summaries: tuple[str, ...]
    """Of the plain form and, if there is one, the Improved."""
    revised: tuple[str, ...] = ()
    """The same for the Adventure Edition, where it differs (SA-37)."""


def improved(id: str) -> str:
    return f"improved-{id}"


@cache
def switches(edge: Edge) -> tuple[tuple[str, str], tuple[str, str]]:
    """Of its plain form, then its Improved. An edition has its own only to word it its own way."""
    return (edge.id, _revised(edge.id)), (improved(edge.id), _revised(improved(edge.id)))


def _revised(id: str) -> str:
    return f"{id}-adventure"


def _both(text: str, plain: object, improved: object) -> tuple[str, str]:
    return text.format(plain), text.format(improved)


MARTIAL_ARTIST = Edge(
    "martial-artist",
    "Martial Artist",
    "SW-39",
    _both("Never unarmed; bare hands deal Str+{}", "d4", "d6"),
)
FRENZY = Edge(
    "frenzy",
    "Frenzy",
    "SW-40",
    _both("Two Fighting dice as one action, at {}", "−2", "+0"),
    _both("{} Fighting dice as one limited action", "Two", "Three"),
)
SWEEP = Edge(
    "sweep",
    "Sweep",
    "SW-41",
    _both("One attack on everyone adjacent, at {}", "−2", "+0"),
    _both("One attack on {} in Reach, at −2 unless two-handed", "all", "all foes"),
)
FIRST_STRIKE = Edge(
    "first-strike",
    "First Strike",
    "SW-42",
    _both("Free attack on a foe who moves adjacent, {}", "once a round", "every time"),
    _both("Free attack on a foe who enters Reach, {} a round", "once", "three times"),
)
COUNTERATTACK = Edge(
    "counterattack",
    "Counterattack",
    "SW-43",
    _both("Free attack at {} on a foe who misses in melee", "−2", "+0"),
    _both("Free attack on a foe who misses in melee, {} a round", "once", "three times"),
)
EXTRACTION = Edge(
    "extraction",
    "Extraction",
    "SW-44",
    _both("Agility cancels one free attack on withdrawing{}", "", "; a raise, all of them"),
    _both("Cancels {} on withdrawing", "one free attack", "three free attacks"),
)
QUICK = Edge("quick", "Quick", "SW-46", ("Draws again on a 5 or lower",))
AMBIDEXTROUS = Edge(
    "ambidextrous",
    "Ambidextrous",
    "SW-53",
    ("No off-hand penalty",),
    ("No off-hand penalty, and both weapons add their Parry",),
)
TWO_FISTED = Edge(
    "two-fisted",
    "Two-Fisted",
    "SW-54",
    ("An attack with each hand counts as one action",),
    ("One attack with the other hand adds no multi-action penalty",),
)

_CODED = (
    MARTIAL_ARTIST,
    FRENZY,
    SWEEP,
    FIRST_STRIKE,
    COUNTERATTACK,
    EXTRACTION,
    QUICK,
    AMBIDEXTROUS,
    TWO_FISTED,
)
SWITCHES = {
    id: summary
    for edge in _CODED
    for edition, summaries in enumerate((edge.summaries, edge.revised))
    for id, summary in zip((form[edition] for form in switches(edge)), summaries, strict=False)
}


_ROWS = read_toml("savage-worlds", "abilities/edges")["features"]


def _forms(rows: Iterable[dict[str, Any]]) -> Iterator[tuple[str, Feature]]:
    for feature in (Feature.model_validate(row) for row in rows if "key" in row):
        yield feature.key, feature
        if feature.improved:
            yield improved(feature.key), feature.change(level=2)


def _revised_rows() -> Iterator[dict[str, Any]]:
    named = {row["name"]: row for row in _ROWS}
    for change in read_toml("savage-worlds", "adventure/standard-edges")["features"]:
        row = named[change["name"]] | change
        row["name"] = row.pop("renamed", row["name"])
        yield row


FORMS = dict(_forms(_ROWS))
"""By the id that a sheet stores."""
REVISED_FORMS = dict(_forms(_revised_rows()))
"""Those that the Adventure Edition changes (SA-37)."""


def best(ids: Iterable[str]) -> list[str]:
    """An Improved form replaces the plain one."""
    held = dict.fromkeys(ids)
    return [id for id in held if improved(id) not in held]
