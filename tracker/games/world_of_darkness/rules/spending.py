"""Willpower and Vitae, and the rolls on which they may be spent."""

from collections.abc import Iterable

from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness.model import terms
from tracker.games.world_of_darkness.model.sheet import Fighter, Table, set_turn
from tracker.games.world_of_darkness.rules import first_use, rolls, stats

_VITAE_RESERVE = 3


def willpower_refusal(fighter: Fighter) -> Refusal | None:  # WD-8
    if not fighter.condition.willpower:
        return Refusal("WD-8", "No Willpower left")
    if fighter.turn.willpower_spent:
        return Refusal("WD-8", "Willpower is already spent this turn")
    return None


def bonus_refusal(fighter: Fighter) -> Refusal | None:
    """Why Willpower cannot buy dice, Defense or resistance, though it may still pay a cost."""
    if fighter.under(terms.NO_WILLPOWER_BONUS):
        cause = fighter.bonuses(terms.NO_WILLPOWER_BONUS)[0]
        return Refusal(cause.rule or "WD-8", f"{cause.label}: no bonuses from Willpower")
    return willpower_refusal(fighter)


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
    refusal = bonus_refusal(fighter)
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
    if physical and fighter.sheet.has_vitae and (main or vitae_refusal(fighter) is None):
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


def plan_check(
    table: Table,
    who: str,
    id: str,
    what: str,
    rule: str,
    *names: str,
    extra: Iterable[Modifier] = (),
    hurt_counts: bool = True,
) -> rolls.DicePool:
    """A roll of some traits, against nobody's Defense."""
    own = first_use.traits(table, who, rule, *names)
    fighter, physical = table[who], any(name in stats.PHYSICAL for name in names)
    modifiers = (
        *own,
        *extra,
        *stats.penalties(fighter, hurt_counts=hurt_counts),
        *stats.exertion(fighter, physical=physical, action=id == rolls.CHOKE),
        *boosts(table, who, physical=physical),
    )
    return rolls.dice_pool(table.state, who, id, what, rule, modifiers)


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
    plan = plan_check(table, who, id, what, rule, *names, extra=extra, hurt_counts=hurt_counts)
    return table.roll(plan)


def has_vitae_to_spare(fighter: Fighter) -> bool:
    """Automatic play keeps the last few for healing."""
    return fighter.condition.vitae > _VITAE_RESERVE
