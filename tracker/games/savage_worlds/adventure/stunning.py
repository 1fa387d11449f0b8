"""Being Stunned, and coming round (SA-12)."""

from tracker.games.savage_worlds.adventure import states
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.rules import injury

RULE = "SA-12"


def stun(table: Table, who: str) -> None:
    if table[who].out:
        return
    table.set(who, stunned=True, prone=True)
    injury.lose_hold(table, who)  # SA-4
    injury.let_go(table, who)  # SA-16
    states.distract(table, who)
