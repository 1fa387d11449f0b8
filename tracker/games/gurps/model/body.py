"""A sheet's hit locations, as they are saved (GP-27)."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.state.model import Frozen, Name
from tracker.games.gurps.model.gear import Stat

BodyPlan = Literal["humanoid", "winged", "quadruped", "serpent", "own"]
PartKind = Literal[
    "torso",
    "vitals",
    "skull",
    "eye",
    "face",
    "jaw",
    "neck",
    "groin",
    "arm",
    "leg",
    "hand",
    "foot",
    "wing",
    "tail",
]
Total = Annotated[int, Field(ge=3, le=18)]


class Part(Frozen):
    """A row of the table. Its kind settles what a wound there does, and which armor covers it."""

    name: Name
    kind: PartKind = "torso"
    to_hit: Annotated[int, Field(ge=-20, le=20)] = 0
    first_roll: Total | None = None
    """The lowest total of 3d that hits it at random. Parts that share one are diced between."""
    last_roll: Total | None = None
    dr: Stat = 0
    """Its own, under any armor."""
    missing: bool = False
    """It takes the part of this name out of the body plan."""

    @property
    def id(self) -> str:
        return self.name.lower()

    @property
    def rolls(self) -> range:
        ends = [roll for roll in (self.first_roll, self.last_roll) if roll]
        return range(min(ends), max(ends) + 1) if ends else range(0)
