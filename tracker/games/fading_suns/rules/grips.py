"""Who holds whom (FS-36). The gripper has the `grip`, and the target knows by whom."""

from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.games.fading_suns.model.sheet import Fighter, Grip, State, Table
from tracker.games.fading_suns.rules import rolls
from tracker.games.fading_suns.rules.rolls import GoalRoll
from tracker.games.fading_suns.rules.stats import goal_roll, pair

_MOST_TIGHTENING = 10


def seize(table: Table, who: str, grip: Grip) -> None:
    """A target is in one grip at a time, and a gripper has one target."""
    release(table, who)
    free(table, grip.target)
    table.set(who, grip=grip.change(round=table.state.round, last_round=table.state.round))
    table.set(grip.target, gripped_by=who)


def release(table: Table, gripper: str) -> None:
    if (grip := table[gripper].condition.grip) is not None:
        table.set(gripper, grip=None)
        table.set(grip.target, gripped_by=None)


def free(table: Table, target: str) -> None:
    if (gripper := table[target].condition.gripped_by) is not None:
        release(table, gripper)


def let_go(table: Table, who: str) -> None:
    """Release a grip, and log it."""
    if (grip := table[who].condition.grip) is not None:
        release(table, who)
        table.note("A gripper lets go to do anything else", "FS-36")
        table.result(f"{table[grip.target].name} is released")


def end_grips(table: Table, who: str) -> None:
    release(table, who)
    free(table, who)


def grip_plan(state: State, gripper: Fighter, grip: Grip) -> GoalRoll:
    """The free roll against an Escape."""
    tightened = min(2 * max(state.round - grip.round, 0), _MOST_TIGHTENING)
    own = pair(gripper, "strength", "vigor")
    return goal_roll(
        gripper, rolls.GRIP, "Grip", "FS-36", own, [Modifier(tightened, "Rounds held", "FS-36")]
    )


def gripped_refusal(fighter: Fighter) -> Refusal | None:
    if fighter.condition.gripped_by is None:
        return None
    struggle = Shortcut("Escape", Move(fighter.id, "escape"))
    return Refusal("FS-36", "Gripped: only Escape is possible", struggle)
