"""The standard Edges, which a sheet names by id. Their rows are in abilities/edges.toml."""

from collections.abc import Iterable, Iterator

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


def improved(id: str) -> str:
    return f"improved-{id}"


def _both(text: str, plain: object, improved: object) -> tuple[str, str]:
    return text.format(plain), text.format(improved)


MARTIAL_ARTIST = Edge(
    "martial-artist",
    "Martial Artist",
    "SW-39",
    _both("Never unarmed; bare hands deal Str+{}", "d4", "d6"),
)
FRENZY = Edge(
    "frenzy", "Frenzy", "SW-40", _both("Two Fighting dice as one action, at {}", "−2", "+0")
)
SWEEP = Edge("sweep", "Sweep", "SW-41", _both("One attack on everyone adjacent, at {}", "−2", "+0"))
FIRST_STRIKE = Edge(
    "first-strike",
    "First Strike",
    "SW-42",
    _both("Free attack on a foe who moves adjacent, {}", "once a round", "every time"),
)
COUNTERATTACK = Edge(
    "counterattack",
    "Counterattack",
    "SW-43",
    _both("Free attack at {} on a foe who misses in melee", "−2", "+0"),
)
EXTRACTION = Edge(
    "extraction",
    "Extraction",
    "SW-44",
    _both("Agility cancels one free attack on withdrawing{}", "", "; a raise, all of them"),
)
QUICK = Edge("quick", "Quick", "SW-46", ("Draws again on a 5 or lower",))
AMBIDEXTROUS = Edge("ambidextrous", "Ambidextrous", "SW-53", ("No off-hand penalty",))
TWO_FISTED = Edge(
    "two-fisted", "Two-Fisted", "SW-54", ("An attack with each hand counts as one action",)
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
    for id, summary in zip((edge.id, improved(edge.id)), edge.summaries, strict=False)
}


def _forms() -> Iterator[tuple[str, Feature]]:
    rows = read_toml("savage-worlds", "abilities/edges")["features"]
    for feature in (Feature.model_validate(row) for row in rows if "key" in row):
        yield feature.key, feature
        if feature.improved:
            yield improved(feature.key), feature.change(level=2)


FORMS = dict(_forms())
"""By the id that a sheet stores."""


def best(ids: Iterable[str]) -> list[str]:
    """An Improved form replaces the plain one."""
    held = dict.fromkeys(ids)
    return [id for id in held if improved(id) not in held]
