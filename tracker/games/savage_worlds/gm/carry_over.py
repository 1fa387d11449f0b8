"""What outlasts a fight."""

from tracker.games.savage_worlds.model.sheet import State, Table
from tracker.games.savage_worlds.rules import wielding


def carry_over(table: Table, ended: State, rested: bool) -> None:
    for fighter in table.state.combatants:
        before = ended[fighter.id]
        was = before.condition
        if rested:  # SW-20
            table.set(fighter.id, scars=[scar for scar in was.scars if scar.permanent])
            continue
        table.set(
            fighter.id,
            wounds=was.wounds,
            fatigue=was.fatigue,
            bennies=was.bennies,
            incapacitated=was.incapacitated,
            bleeding_out=was.bleeding_out,
            dead=was.dead,
            injuries=was.injuries,
            injuries_permanent=was.injuries_permanent,
            weapons=[
                issued.change(shots=old.shots)
                for issued, old in zip(
                    wielding.carried(fighter), wielding.carried(before), strict=True
                )
            ],
        )
    if not rested:
        table.set_timeline(gm_bennies=ended.timeline.gm_bennies)  # SW-10
