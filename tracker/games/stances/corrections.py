"""Bringing a condition into line with its sheet: afresh, or after the GM's edit."""

from tracker.engine.gm.corrections import follow_maximum
from tracker.games.stances import injury
from tracker.games.stances.sheet import Condition, Fighter, State, Table, halves


def fresh(state: State, fighter: Fighter) -> Fighter:
    known = [stance.id for stance in state.tables.stances]
    stance = fighter.sheet.stance if fighter.sheet.stance in known else known[0]
    rested = Condition(hits=fighter.sheet.hits, stance=stance)
    return fighter.with_sheet(stance=stance).change(condition=rested)


def corrected(table: Table, before: Fighter) -> None:
    who, sheet, now = before.id, table[before.id].sheet, table[before.id].condition
    hits = follow_maximum(now.hits, before.condition.hits, sheet.hits, before.sheet.hits)
    hits = max(hits, 1) if now.hits else 0  # A new maximum neither fells nor revives.
    table.set(who, hits=min(hits, sheet.hits))  # ST-09
    if (kept := table[who].condition.hits) != now.hits:
        table.result(f"Hits left follow: {halves(now.hits)} → {halves(kept)}")
    if sheet.stance != before.sheet.stance:
        table.set(who, stance=sheet.stance)
    if not (hits and now.charges):
        injury.lose_charges(table, who)
