"""Who is grappling whom, and what each has on the other."""

from typing import Any

from tracker.games.world_of_darkness.model.sheet import Fighter, Hold, Table
from tracker.games.world_of_darkness.rules.strike import Strike


def hold_on(fighter: Fighter, by: str) -> Hold | None:
    return next((hold for hold in fighter.condition.holds if hold.by == by), None)


def is_immobilized(fighter: Fighter) -> bool:
    return any(hold.pin_successes for hold in fighter.condition.holds)


def grapple(table: Table, who: str, foe: str) -> None:
    """The helpless neither hold nor are held (WD-29, WD-23)."""
    if table[who].out or table[foe].out or hold_on(table[who], foe):
        return
    _add(table, who, foe)
    _add(table, foe, who)
    table.result(f"{table[who].name} grapples {table[foe].name}")


def change_hold(table: Table, victim: str, by: str, **fields: Any) -> None:
    holds = table[victim].condition.holds
    changed = tuple(hold.change(**fields) if hold.by == by else hold for hold in holds)
    if changed != holds:
        table.set(victim, holds=changed)


def immobilize(table: Table, strike: Strike, successes: int) -> None:  # WD-24
    change_hold(table, strike.target.id, strike.attacker.id, pin_successes=successes)
    table.result(f"{strike.target.name} is immobilized")


def release(table: Table, who: str) -> None:
    """End every grapple that someone is in."""
    for foe in table[who].partners:
        _remove(table, who, foe)
        _remove(table, foe, who)


def mirror(table: Table, before: Fighter) -> None:
    """After a correction of one party's holds, give the other parties theirs."""
    who = before.id
    holds = {hold.by: hold for hold in table[who].condition.holds}
    kept = {by: hold for by, hold in holds.items() if by in table.state and by != who}
    table.set(who, holds=[hold for by, hold in kept.items() if not table[by].out])
    for foe in before.partners:
        if hold_on(table[who], foe) is None:
            _remove(table, foe, who)
    for foe in table[who].partners:
        _add(table, foe, who)


def _add(table: Table, victim: str, by: str) -> None:
    if hold_on(table[victim], by) is None:
        table.set(victim, holds=(*table[victim].condition.holds, Hold(by=by)))


def _remove(table: Table, victim: str, by: str) -> None:
    table.set(victim, holds=[hold for hold in table[victim].condition.holds if hold.by != by])
