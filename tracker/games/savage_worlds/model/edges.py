"""The standard Edges. An Improved form is level 2, and replaces the plain one."""

from functools import cache

from msgspec import Struct

from tracker.games.savage_worlds.model.words import Stat


class Edge(Struct, frozen=True):
    name: str
    rule: str
    summaries: tuple[str, ...]
    """Of the plain form and, if there is one, the Improved."""
    adds: Stat | None = None
    per_level: int = 1

    def label(self, level: int = 1) -> str:
        return f"Improved {self.name}" if level > 1 else self.name

    def id(self, level: int = 1) -> str:
        return _id_of(self.label(level))


@cache
def _id_of(label: str) -> str:
    return label.lower().replace(" ", "-")


def _both(text: str, plain: object, improved: object) -> tuple[str, str]:
    return text.format(plain), text.format(improved)


MARTIAL_ARTIST = Edge(
    "Martial Artist", "SW-39", _both("Never unarmed; bare hands deal Str+{}", "d4", "d6")
)
FRENZY = Edge("Frenzy", "SW-40", _both("Two Fighting dice as one action, at {}", "−2", "+0"))
SWEEP = Edge("Sweep", "SW-41", _both("One attack on everyone adjacent, at {}", "−2", "+0"))
FIRST_STRIKE = Edge(
    "First Strike",
    "SW-42",
    _both("Free attack on a foe who moves adjacent, {}", "once a round", "every time"),
)
COUNTERATTACK = Edge(
    "Counterattack", "SW-43", _both("Free attack at {} on a foe who misses in melee", "−2", "+0")
)
EXTRACTION = Edge(
    "Extraction",
    "SW-44",
    _both("Agility cancels one free attack on withdrawing{}", "", "; a raise, all of them"),
)
QUICK = Edge("Quick", "SW-46", ("Draws again on a 5 or lower",))
NERVES_OF_STEEL = Edge(
    "Nerves of Steel", "SW-49", _both("Ignores {} of the wound penalty", 1, 2), "wound penalty"
)
AMBIDEXTROUS = Edge("Ambidextrous", "SW-53", ("No off-hand penalty",))
TWO_FISTED = Edge("Two-Fisted", "SW-54", ("An attack with each hand counts as one action",))

EDGES = (
    MARTIAL_ARTIST,
    FRENZY,
    SWEEP,
    FIRST_STRIKE,
    COUNTERATTACK,
    EXTRACTION,
    Edge("Level Headed", "SW-45", _both("Keeps the best of {} cards", 2, 3), "cards"),
    QUICK,
    Edge("Block", "SW-47", _both("Parry +{}", 1, 2), "parry"),
    Edge("Dodge", "SW-48", _both("Ranged attacks take −{}", 1, 2), "ranged against", -1),
    NERVES_OF_STEEL,
    Edge("Combat Reflexes", "SW-50", ("+2 to recover from Shaken",), "unshake", 2),
    Edge("Brawny", "SW-51", ("Toughness +1",), "toughness"),
    Edge("Brave", "SW-52", ("+2 on Fear tests",), "fear", 2),
    AMBIDEXTROUS,
    TWO_FISTED,
)

FORMS = {
    edge.id(level): (edge, level) for edge in EDGES for level in range(1, len(edge.summaries) + 1)
}
"""By the id that a sheet stores."""
