"""One of the things that a turn's actions are chosen from."""

from collections.abc import Callable

from msgspec import Struct

from tracker.engine.state.abilities import Power
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.actions import carried_powers
from tracker.games.savage_worlds.attack.declare import Declaration, Resolve
from tracker.games.savage_worlds.model.sheet import Fighter, State
from tracker.games.savage_worlds.rules import restraints

ATTACKS, TRICKS, DEFENCE = "Attacks", "Tricks and tests", "Defence"
_UNTARGETED = ("crush", "suppress", carried_powers.THROW, carried_powers.USE)


class Action(Struct, frozen=True):
    id: str
    label: str
    rule: str
    summary: str
    declare: Callable[[Declaration], Resolve]
    group: str = "Actions"
    possible: Callable[[State, Fighter], object] = lambda *_: True
    """Whether it is worth listing at all."""
    refusal: Callable[[Fighter], Refusal | None] = lambda _: None
    sole: bool = False
    physical: bool = False
    """It rolls Fighting, Shooting or Throwing."""
    power: Power | None = None

    def why_not(self, fighter: Fighter) -> Refusal | None:
        barred = restraints.physical_refusal(fighter) if self.physical else None
        return barred or self.refusal(fighter)

    @property
    def picks_a_foe(self) -> bool:
        return self.group in (ATTACKS, TRICKS) and self.id not in _UNTARGETED
