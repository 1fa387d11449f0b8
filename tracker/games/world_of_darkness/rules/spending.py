"""Willpower and Vitae, and the rolls on which they may be spent."""

from collections.abc import Iterable

from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness.model.sheet import Fighter, Table, set_turn
from tracker.games.world_of_darkness.rules import rolls, stats

_VITAE_RESERVE = 3


def willpower_refusal(fighter: Fighter) -> Refusal | None:  # WD-8
    if not fighter.condition.willpower:
        return Refusal("WD-8", "No Willpower left")
    if fighter.turn.willpower_spent:
        return Refusal("WD-8", "Willpower is already spent this turn")
    return None


def spend_willpower(table: Table, who: str) -> None:
    before = table[who].condition.willpower
    after = max(before - 1, 0)
    table.put(table[who].with_condition(willpower=after).with_turn(willpower_spent=True))
    table.result(f"{table[who].name}’s Willpower {before} → {after}")


def vitae_refusal(fighter: Fighter, amount: int = 1) -> Refusal | None:  # WD-31
    if amount > fighter.condition.vitae:
        return Refusal("WD-31", "Not enough Vitae")
    limit = stats.vitae_per_turn(fighter.sheet)
    if fighter.turn.vitae_spent + amount > limit:
        return Refusal("WD-31", f"At most {limit} Vitae a turn")
    return None


def spend_vitae(table: Table, who: str, amount: int = 1) -> None:
    fighter = table[who]
    table.require(vitae_refusal(fighter, amount))
    before, spent = fighter.condition.vitae, fighter.turn.vitae_spent + amount
    after = max(before - amount, 0)
    table.put(fighter.with_condition(vitae=after).with_turn(vitae_spent=spent))
    table.result(f"{fighter.name}’s Vitae {before} → {after}")


def limit_refusal(fighter: Fighter, pool: str, cost: int) -> Refusal | None:
    """A power's cost counts towards the turn's limits (WD-8, WD-31)."""
    if pool == "willpower":
        return (
            Refusal("WD-8", "At most 1 Willpower a turn")
            if cost > 1
            else willpower_refusal(fighter)
        )
    return vitae_refusal(fighter, cost) if pool == "vitae" else None


def count_towards_limit(table: Table, who: str, pool: str, cost: int) -> None:
    if pool == "willpower":
        set_turn(table, who, willpower_spent=True)
    elif pool == "vitae":
        set_turn(table, who, vitae_spent=table[who].turn.vitae_spent + cost)


def boosts(table: Table, who: str, *, physical: bool = True, main: bool = False) -> list[Modifier]:
    """Dice bought with Willpower or Vitae (WD-8, WD-31). A `main` roll shows refused chips too."""
    fighter, bought = table[who], []
    refusal = willpower_refusal(fighter)
    if (main or refusal is None) and table.toggle(
        who,
        "willpower-3-dice",
        "Willpower: +3 dice",
        refusal=refusal,
        rule="WD-8",
        advanced=not main,
        once=True,
    ):
        spend_willpower(table, who)
        bought.append(Modifier(3, "Willpower", "WD-8"))
    if physical and fighter.sheet.kindred and (main or vitae_refusal(fighter) is None):
        most = max(fighter.condition.vitae, 1)
        if vitae := table.amount(
            who,
            "vitae-2-dice-each",
            "Vitae: +2 dice each",
            0,
            most,
            0,
            rule="WD-31",
            advanced=True,
            once=True,
        ):
            spend_vitae(table, who, vitae)
            bought.append(Modifier(2 * vitae, "Vitae", "WD-31"))
    return bought


def check(
    table: Table,
    who: str,
    id: str,
    what: str,
    rule: str,
    *names: str,
    extra: Iterable[Modifier] = (),
    hurt_counts: bool = True,
) -> rolls.Result:
    """Roll some traits, against nobody's Defense."""
    fighter = table[who]
    modifiers = (
        *stats.traits(fighter, rule, *names),
        *extra,
        *stats.penalties(fighter, hurt_counts=hurt_counts),
        *boosts(table, who, physical=any(name in stats.PHYSICAL for name in names)),
    )
    return table.roll(rolls.dice_pool(table.state, who, id, what, rule, modifiers))


def has_vitae_to_spare(fighter: Fighter) -> bool:
    """Automatic play keeps the last few for healing."""
    return fighter.condition.vitae > _VITAE_RESERVE
