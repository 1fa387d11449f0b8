"""What the GM does by hand: spending a turn, any roll, damage and healing."""

from tracker.games.stances import injury, timeline
from tracker.games.stances.sheet import HALVES, MAX_HITS, Table, halves


def spend_action(table: Table, who: str) -> None:
    table.require(*timeline.turn_refusals(table.state, who))
    timeline.give_up_turn(table, who)


def roll_trait(table: Table, who: str) -> bool:
    plan = injury.ask_roll(table, who, "Feat", ("failure", "success at a cost", "success"))
    rolled = table.roll(plan)
    table.result(plan.show(rolled).verdict)
    return plan.passes(rolled)


def harm(table: Table, who: str) -> None:
    """ST-16: damage that the GM types is never rounded."""
    was_standing = not table[who].out
    injury.wound(
        table, who, table.amount(who, "Damage", "Damage", 1, MAX_HITS, per=HALVES, unit="Hits")
    )
    if was_standing:
        injury.last_stands(table, [(who, None)])


def heal(table: Table, who: str) -> None:
    amount = table.amount(who, "Healing", "Healing", 1, MAX_HITS, per=HALVES, unit="Hits")
    fighter = table[who]
    hits = min(fighter.condition.hits + amount, fighter.sheet.hits)  # ST-09
    table.set(who, hits=hits)
    table.result(f"{fighter.name}: {halves(fighter.condition.hits)} → {halves(hits)}")
