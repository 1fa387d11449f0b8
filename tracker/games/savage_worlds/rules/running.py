"""The running die (SW-11)."""

from tracker.games.savage_worlds.model.gear import MAX_INCHES
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.rules import roll_names, stats
from tracker.games.savage_worlds.rules.rolls import RunningRoll


def run(table: Table, who: str, penalty: int = 0) -> int:
    sides = stats.running_die(table[who])
    plan = RunningRoll(
        who=who,
        id=roll_names.RUNNING.id,
        what=roll_names.RUNNING.what,
        rule="SW-11",
        sides=sides,
        modifiers=table[who].bonuses("running"),
        penalty=penalty,
    )
    inches = min(max(table.roll(plan).total, 0), MAX_INCHES)
    table.set(who, ran=inches)
    table.result(f"runs up to {stats.pace(table[who]) + inches}″")
    return inches
