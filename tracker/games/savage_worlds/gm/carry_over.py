"""What outlasts a fight, besides the pools that the engine carries."""

from tracker.games.savage_worlds.model.sheet import State, Table

_LASTING = (
    "wounds",
    "fatigue",
    "incapacitated",
    "bleeding_out",
    "dead",
    "injuries",
    "injuries_permanent",
)


def carry_over(table: Table, ended: State, rested: bool) -> None:
    """Give back what outlasts a fight. After a rest that is only permanent injuries (SW-20)."""
    for fighter in table.state.combatants:
        was = ended[fighter.id].condition
        table.set(fighter.id, conviction=was.conviction)
        if rested:
            table.set(fighter.id, scars=[scar for scar in was.scars if scar.permanent])
        else:
            table.set(fighter.id, **{field: getattr(was, field) for field in _LASTING})
    if not rested:
        table.set_timeline(gm_bennies=ended.timeline.gm_bennies)  # SW-10
