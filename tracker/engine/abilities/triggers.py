"""What goes off by itself: a rider on a hit, damage each turn, and upkeep as an effect runs out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tracker.engine.abilities import declaring, lasting, resolving
from tracker.engine.abilities.outcomes import deliver, hit_of
from tracker.engine.abilities.rules import ENDS, TURN_END, AnyRules
from tracker.engine.abilities.use import SUCCESS, Use
from tracker.engine.play.questions import DECLINE, Option, Reaction
from tracker.engine.play.table import AnyTable
from tracker.engine.state.abilities import Power
from tracker.engine.state.effects import Effect
from tracker.engine.state.moves import NOBODY

RENEW = Reaction("renew", "Upkeep", "")
_LONGEST_CHAIN = 5


def set_off(
    rules: AnyRules,
    table: AnyTable,
    trigger: str,
    who: str,
    other: str | None,
    carried: Sequence[Power],
) -> None:
    """`other` is whom it happened with, and `carried` the powers of the weapon in use."""
    rules.happened(table, trigger, who)
    for effect in table[who].effects:
        if effect.lasting and effect in table[who].effects:
            if effect.lasting.trigger == trigger and not table[who].out:
                _recur(rules, table, who, effect, other)
            shakes = effect.lasting.shake_off.trait and not effect.lasting.takes_action
            if shakes and trigger == TURN_END and not table[who].out:
                with table.aside(who, f"Shaking off {effect.label}"):
                    lasting.shake_off(rules, table, who, effect)
    for power in (*table[who].sheet.powers, *carried):
        if power.trigger == trigger and not any(declaring.refusals(rules, table.state, who, power)):
            _go_off(rules, table, who, power, other)


def _go_off(rules: AnyRules, table: AnyTable, who: str, power: Power, other: str | None) -> None:
    targets = (
        [who] if power.targets == "self" else [other] if other and power.targets == "one" else None
    )
    heals_only = power.targets == "self" and declaring.has_sense(rules, power, "heal")
    grade = rules.health(table[who]).grade
    if grade in ("unhurt", "dead") if heals_only else table[who].out:
        return
    with _link(table, who, power.name) as goes_on:
        if goes_on:
            with table.aside(who, power.name):
                resolving.resolve(
                    table, rules, declaring.declare(rules, table, who, power, targets)
                )


def _recur(rules: AnyRules, table: AnyTable, who: str, effect: Effect, other: str | None) -> None:
    assert effect.lasting is not None
    feature, target = effect.lasting.feature, other or who
    power = Power(name=feature.name, rule=feature.rule, trigger=effect.lasting.trigger)
    use = Use(power, who if other else NOBODY, (target,), level=feature.level)
    with _link(table, who, effect.label) as goes_on:
        if goes_on and effect.lasting.outcomes:
            with table.aside(who, effect.label):
                for outcome in effect.lasting.outcomes:
                    deliver(rules, table, [hit_of(use, outcome, target, SUCCESS)])


@contextmanager
def _link(table: AnyTable, who: str, name: str) -> Iterator[bool]:
    """A chain of triggers always ends: nothing sets itself off, and it goes only so deep."""
    goes_on = (who, name) not in table.chain and table.chain_depth < _LONGEST_CHAIN
    table.chain_depth += 1
    table.chain.append((who, name))
    try:
        yield goes_on
    finally:
        table.chain_depth -= 1
        if not table.chain_depth:
            table.chain.clear()


def ran_out(rules: AnyRules, table: AnyTable, who: str, effect: Effect) -> None:
    if effect.lasting and effect.lasting.trigger == ENDS and effect.ends.at != "fight-end":
        _recur(rules, table, who, effect, None)


def renew(rules: AnyRules, table: AnyTable, who: str, effect: Effect) -> bool:
    """Offer its user more of what is running out. Returns whether it goes on."""
    if effect.lasting and (goes_on := rules.renew(table, who, effect)) is not None:
        return goes_on
    user, ends = table.state.get(effect.source), effect.ends
    if not (effect.lasting and effect.lasting.upkeep) or ends.at == "fight-end":
        return False
    cost = effect.lasting.upkeep
    if user is None or user.out or (pool := rules.pool(table.state, user.id, effect.pool)) is None:
        return False
    short = declaring.cost_refusal(rules, table.state, user.id, pool.id, cost)
    whose = f" on {table[who].name}" * (who != user.id)
    if not table.react(
        user.id,
        Reaction(RENEW.id, f"Keep up {effect.label}{whose}", rules.upkeep_rule),
        [Option("renew", "Renew it", f"{cost} of {pool.left} {pool.label}", short)],
        DECLINE if table[who].out else "renew",
        prompt=f"{effect.label}{whose} is running out.",
        decline="Let it lapse",
    ):
        return False
    later = ends.change(count=ends.count + effect.lasting.renewed_for)
    table.add_effect(who, effect.change(ends=later, renewed=True))
    table.end_effect(who, effect)
    with table.aside(user.id, f"renews {effect.label}{whose}"):
        resolving.pay(rules, table, user.id, pool.id, cost)
    return True
