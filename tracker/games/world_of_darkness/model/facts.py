"""The facts that stand in for a map."""

from typing import Any

from tracker.engine.state.facts import Fact
from tracker.games.world_of_darkness.model.gear import MAX_YARDS

COVER = {"none": 0, "barely": 1, "partly": 2, "mostly": 3, "full": 4}
FULL_COVER = COVER["full"]

DISTANCE = Fact("distance", "Distance", "pair", 5, "WD-15", high=MAX_YARDS, unit="yards")
CONCEALMENT = Fact(
    "concealment",
    "Concealment",
    "combatant",
    "none",
    "WD-15",
    options=(
        ("none", "None"),
        ("barely", "Barely −1"),
        ("partly", "Partly −2"),
        ("mostly", "Mostly −3"),
        ("full", "Full cover"),
    ),
)
OPEN_ABOVE = Fact("open-above", "Open to the sky", "combatant", True, "WD-47")


ALL: tuple[Fact[Any], ...] = (DISTANCE, CONCEALMENT, OPEN_ABOVE)
