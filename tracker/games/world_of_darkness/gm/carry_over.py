"""What outlasts a fight, besides the pools that the engine carries over."""

from tracker.games.world_of_darkness.model.gear import HARMS
from tracker.games.world_of_darkness.model.sheet import State, Table

_LASTING = (*HARMS, "penalty", "passed_out", "staked", "stabilized", "dying_turns")


def carry_over(table: Table, ended: State, rested: bool) -> None:
    if rested:
        return
    for fighter in table.state.combatants:
        was = ended[fighter.id].condition
        gear = [
            issued.change(sighted_uses=old.sighted_uses)
            for issued, old in zip(fighter.condition.gear, was.gear, strict=True)
        ]
        table.set(fighter.id, gear=gear, **{field: getattr(was, field) for field in _LASTING})
