"""Getting HP and FP back."""

from tracker.engine.text import number
from tracker.games.gurps.model.sheet import Table


def restore(table: Table, who: str, pool: str, points: int) -> None:
    """`pool` is "hp" or "fp". Whoever is left above 0 in both comes round, by default."""
    fighter = table[who]
    before, full = getattr(fighter.condition, pool), getattr(fighter.sheet, f"max_{pool}")
    after = max(min(before + points, full), before)
    table.set(who, **{pool: after})
    table.result(f"{fighter.name} {pool.upper()} {number(before)} → {number(after)}")
    now = table[who].condition
    if now.status in ("unconscious", "collapsed") and table.toggle(
        who, "comes-round", "Comes round", min(now.hp, now.fp) > 0
    ):
        table.set(who, status="fighting")
        table.result("comes round")


def heal(table: Table, who: str, points: int) -> None:
    """Whoever has 20 HP or more heals in proportion (GP-30)."""
    restore(table, who, "hp", points * max(table[who].sheet.max_hp // 10, 1))
