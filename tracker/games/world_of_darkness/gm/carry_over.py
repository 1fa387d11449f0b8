"""What outlasts a fight, besides the pools that the engine carries over."""

from tracker.games.world_of_darkness.model.sheet import State, Table


def carry_over(table: Table, ended: State, rested: bool) -> None:
    if rested:
        return
    for fighter in table.state.combatants:
        was = ended[fighter.id].condition
        table.set(
            fighter.id,
            bashing=was.bashing,
            lethal=was.lethal,
            aggravated=was.aggravated,
            willpower=was.willpower,
            vitae=was.vitae,
            penalty=was.penalty,
            passed_out=was.passed_out,
            stabilized=was.stabilized,
            dying_turns=was.dying_turns,
            gear=[
                issued.change(rounds=old.rounds, sighted_uses=old.sighted_uses)
                for issued, old in zip(fighter.condition.gear, was.gear, strict=True)
            ],
        )
