"""The facts that stand in for a map."""

from typing import Any

from tracker.engine.state.facts import Fact
from tracker.games.savage_worlds.model.gear import MAX_INCHES

LIGHTS = {
    "normal": ("Normal", 0),
    "dim": ("Dim", -1),
    "dark": ("Dark", -2),
    "black": ("Pitch black", -4),
}
COVERS = {
    "none": ("None", 0),
    "light": ("Light", -1),
    "medium": ("Medium", -2),
    "heavy": ("Heavy", -4),
    "near-total": ("Near total", -6),
}


def _options(table: dict[str, tuple[str, int]]) -> tuple[tuple[str, str], ...]:
    return tuple((key, f"{name} −{-by}" if by else name) for key, (name, by) in table.items())


LIGHT = Fact("light", "Light", "fight", "normal", "SW-14", _options(LIGHTS))
COVER = Fact("cover", "Cover", "combatant", "none", "SW-13", _options(COVERS))
UNSEEN = Fact("unseen", "Unseen", "combatant", False, "SW-14")
DISTANCE = Fact("distance", "Distance", "pair", 6, "SW-13", high=MAX_INCHES, unit="inches")
"""Between two who are not engaged. Until it is measured, any move closes it."""


ALL: tuple[Fact[Any], ...] = (LIGHT, COVER, UNSEEN, DISTANCE)
