"""The wear of a fight: how it looks, and what outlasts it."""

from tracker.engine.views.health import Health, those_true
from tracker.games.world_of_darkness import injury, stats
from tracker.games.world_of_darkness.sheet import UNCONSCIOUS, Fighter, State, Table


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.out:
        is_senseless = (now.passed_out or fighter.has(UNCONSCIOUS)) and not fighter.mortally_hurt
        word = "Unconscious" if is_senseless else injury.fate(fighter)
        return Health("dead" if fighter.destroyed else "down", word)
    troubles = those_true((now.prone, "Prone"), (now.holds, "Grappling"))
    if stats.wound_penalty(fighter):  # WD-27
        return Health("badly hurt", "Badly hurt", troubles)
    if now.marks:
        return Health("hurt", "Wounded" if now.marks > now.bashing else "Bruised", troubles)
    return Health("unhurt", "Unhurt", troubles)


def carry_over(table: Table, ended: State) -> None:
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
