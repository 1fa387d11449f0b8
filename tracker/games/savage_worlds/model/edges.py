"""The standard Edges. An Improved form is level 2, and replaces the plain one."""

from msgspec import Struct

from tracker.games.savage_worlds.model.words import Stat


class Edge(Struct, frozen=True):
    id: str
    name: str
    rule: str
    summaries: tuple[str, ...]
    """Of the plain form and, if there is one, the Improved."""
    adds: Stat | None = None
    per_level: int = 1

    def label(self, level: int = 1) -> str:
        return f"Improved {self.name}" if level > 1 else self.name

    def id_at(self, level: int) -> str:
        return f"improved-{self.id}" if level > 1 else self.id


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
NERVES_OF_STEEL = Edge(
    "nerves-of-steel",
    "Nerves of Steel",
    "SW-49",
    _both("Ignores {} of the wound penalty", 1, 2),
    "wound-penalty",
)
AMBIDEXTROUS = Edge("ambidextrous", "Ambidextrous", "SW-53", ("No off-hand penalty",))
TWO_FISTED = Edge(
    "two-fisted", "Two-Fisted", "SW-54", ("An attack with each hand counts as one action",)
)

EDGES = (
    MARTIAL_ARTIST,
    FRENZY,
    SWEEP,
    FIRST_STRIKE,
    COUNTERATTACK,
    EXTRACTION,
    Edge(
        "level-headed", "Level Headed", "SW-45", _both("Keeps the best of {} cards", 2, 3), "cards"
    ),
    QUICK,
    Edge("block", "Block", "SW-47", _both("Parry +{}", 1, 2), "parry"),
    Edge("dodge", "Dodge", "SW-48", _both("Ranged attacks take −{}", 1, 2), "ranged-attacked", -1),
    NERVES_OF_STEEL,
    Edge(
        "combat-reflexes", "Combat Reflexes", "SW-50", ("+2 to recover from Shaken",), "unshake", 2
    ),
    Edge("brawny", "Brawny", "SW-51", ("Toughness +1",), "toughness"),
    Edge("brave", "Brave", "SW-52", ("+2 on Fear tests",), "fear", 2),
    AMBIDEXTROUS,
    TWO_FISTED,
)

FORMS = {
    edge.id_at(level): (edge, level)
    for edge in EDGES
    for level in range(1, len(edge.summaries) + 1)
}
"""By the id that a sheet stores."""

CODED = {id: form for id, form in FORMS.items() if not form[0].adds}
