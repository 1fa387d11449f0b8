"""The facts that stand in for a map."""

from typing import Any

from tracker.engine.state.facts import Fact
from tracker.games.savage_worlds.model.gear import MAX_INCHES

_Penalties = dict[str, tuple[str, int]]

_LIGHTS = {
    "normal": ("Normal", 0),
    "dim": ("Dim", -1),
    "dark": ("Dark", -2),
    "black": ("Pitch black", -4),
}
_COVERS = {
    "none": ("None", 0),
    "light": ("Light", -1),
    "medium": ("Medium", -2),
    "heavy": ("Heavy", -4),
    "near-total": ("Near total", -6),
}


def _at(table: _Penalties, *penalties: int) -> _Penalties:
    return {key: (table[key][0], by) for key, by in zip(table, penalties, strict=True)}


LIGHTS = {"deluxe": _LIGHTS, "adventure": _at(_LIGHTS, 0, -2, -4, -6)}  # SW-14, SA-25
COVERS = {"deluxe": _COVERS, "adventure": _at(_COVERS, 0, -2, -4, -6, -8)}


def _options(table: _Penalties) -> tuple[tuple[str, str], ...]:
    return tuple((key, f"{name} −{-by}" if by else name) for key, (name, by) in table.items())


def _by_edition(tables: dict[str, _Penalties]) -> dict[str, Any]:
    options = {edition: _options(table) for edition, table in tables.items()}
    return {"options": options["deluxe"], "reworded": lambda state: options[state.edition]}


LIGHT = Fact("light", "Light", "fight", "normal", "SW-14", **_by_edition(LIGHTS))
COVER = Fact("cover", "Cover", "combatant", "none", "SW-13", **_by_edition(COVERS))
UNSEEN = Fact("unseen", "Unseen", "combatant", False, "SW-14")
DISTANCE = Fact("distance", "Distance", "pair", 6, "SW-13", high=MAX_INCHES, unit="inches")
"""Between two who are not engaged. Until it is measured, any move closes it."""


ALL: tuple[Fact[Any], ...] = (LIGHT, COVER, UNSEEN, DISTANCE)
