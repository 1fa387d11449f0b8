"""Declaring a power: what any may add for more points (SP-5), and points left unpaid (SP-6)."""

from msgspec.structs import replace

from tracker.engine.abilities import declaring
from tracker.engine.abilities.rules import LASTING, AnyRules
from tracker.engine.abilities.use import Use
from tracker.engine.limits import MAX_PARTS, MAX_POINTS, MAX_POWER_DICE
from tracker.engine.state.abilities import (
    Feature,
    Lasting,
    Outcome,
    PlainOutcome,
    Power,
    PowerOption,
)
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.savage_worlds.abilities import reach, recovery, traits
from tracker.games.savage_worlds.abilities.results import DAMAGE
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.model.words import DICE

RULE, SHORT = "SP-5", "SP-6"
_MORE_TARGETS = PowerOption(name="More targets", targets=1, most=5)
_DOUBLED = {reach.SMARTS: reach.TWICE_SMARTS, reach.TWICE_SMARTS: reach.FOUR_TIMES_SMARTS}


def is_cast(power: Power) -> bool:
    return power.roll.trait == traits.ARCANE and bool(power.pool)


def declare(rules: AnyRules, table: Table, who: str, power: Power, promised: int) -> Use:
    """`promised` is what this turn's earlier powers will cost. The caller checks the price."""
    lasts = any(each.lasting and each.lasting.upkeep for each in power.outcomes)
    is_shared = lasts and power.helpful and power.targets == "one"
    options = (*power.options, *[_MORE_TARGETS] * is_shared)[:MAX_PARTS]
    unpriced = power.change(pool="", options=options)
    use = replace(declaring.declare(rules, table, who, unpriced, as_action=True), power=power)
    for modifier in (_piercing, _farther, _sparing, _tiring, _heavy, _lingering):
        use = modifier(table, use)
    pool = rules.pool(table.state, who, power.pool)
    return _short(table, use, pool.left - promised if pool else 0)


def _takes(table: Table, use: Use, id: str, label: str, cost: int) -> bool:
    return table.toggle(use.who, id, f"{label} (+{cost})", rule=RULE, advanced=True)


def _priced(use: Use, cost: int, **changes: object) -> Use:
    return replace(use, cost=use.cost + cost, power=use.power.change(**changes))


def _adding(use: Use, cost: int, outcome: Outcome) -> Use:
    return _priced(use, cost, outcomes=(*use.power.outcomes, outcome)[:MAX_PARTS])


def _damage(use: Use) -> list[Outcome]:
    return [each for each in use.power.outcomes if each.kind == DAMAGE and not each.to_user]


def _piercing(table: Table, use: Use) -> Use:
    if not (damage := _damage(use)):
        return use
    times = table.amount(use.who, "ap", "AP 2 (+1)", 0, 3, 0, rule=RULE, advanced=True)
    outcomes = (
        each.change(pierce=min(each.pierce + 2 * times, MAX_POINTS)) if each in damage else each
        for each in use.power.outcomes
    )
    return _priced(use, times, outcomes=tuple(outcomes)) if times else use


def _farther(table: Table, use: Use) -> Use:
    power = use.power
    has_range = power.range_kind in _DOUBLED or reach.is_numbered(power)
    if not has_range or power.targets == "self" or not _takes(table, use, "far", "Range ×2", 1):
        return use
    kind = _DOUBLED.get(power.range_kind, power.range_kind)
    return _priced(use, 1, range_kind=kind, range=min(2 * power.range, MAX_POINTS))


def _sparing(table: Table, use: Use) -> Use:
    if not use.area or not _takes(table, use, "selective", "Spare some", 1):
        return use
    friends = [each for each in use.targets if table[each].side == table[use.who].side]
    spared = table.targets(use.who, "spared", "Spared", use.targets, friends)
    caught = tuple(each for each in use.targets if each not in spared)
    return replace(use, cost=use.cost + 1, targets=caught)


def _tiring(table: Table, use: Use) -> Use:
    is_hostile = not use.power.helpful and use.power.targets != "self"
    if not is_hostile or not _takes(table, use, "tiring", "Fatigue", 2):
        return use
    return _adding(use, 2, Outcome(kind=recovery.WEARINESS.id))


def _heavy(table: Table, use: Use) -> Use:
    if not (damage := _damage(use)) or not _takes(table, use, "heavy", "Heavy", 2):
        return use
    outcomes = (
        each.change(tags=tuple(dict.fromkeys((*each.tags, "heavy")))) if each in damage else each
        for each in use.power.outcomes
    )
    return _priced(use, 2, outcomes=tuple(outcomes))


def _lingering(table: Table, use: Use) -> Use:
    """It is dealt as the target's next turn starts, and is gone when that turn ends."""
    damage = next((each for each in _damage(use) if each.amount.dice), None)
    if damage is None or not _takes(table, use, "lingering", "Lingering", 2):
        return use
    dice = min(damage.amount.dice + use.more_dice, MAX_POWER_DICE)
    again = PlainOutcome(
        kind=DAMAGE,
        amount=damage.amount.change(dice=dice, sides=max(damage.amount.sides - 2, DICE[0])),
        pierce=damage.pierce,
        tags=traits.sources(use.power, [damage]),
    )
    feature = Feature(name="Lingering damage", item=use.power.name, rule=RULE)
    lasting = Lasting(feature=feature, ends="turn-end", timed_by="target", outcomes=(again,))
    return _adding(use, 2, Outcome(kind=LASTING, on=damage.on, lasting=lasting))


def _short(table: Table, use: Use, left: int) -> Use:
    if not use.cost:
        return use
    is_enough = left >= use.cost
    unpaid = table.amount(
        use.who,
        "unpaid",
        "Points unpaid",
        0,
        use.cost,
        0,
        rule=SHORT,
        advanced=is_enough,
        once=True,
    )
    penalty = nonzero(Modifier(-unpaid, "Short of points", SHORT))
    return replace(use, cost=use.cost - unpaid, modifiers=penalty)
