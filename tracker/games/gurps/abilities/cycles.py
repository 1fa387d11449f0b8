"""Cyclic damage and poison (GP-13). What is still to come is an effect on the victim."""

from collections.abc import Callable

from tracker.engine.abilities.outcomes import deliver, hit_of
from tracker.engine.abilities.rules import AnyRules, Result, Term
from tracker.engine.abilities.use import SUCCESS, Hit, Use
from tracker.engine.state.abilities import Feature, Lasting, PlainOutcome, Power, Quantity
from tracker.engine.state.effects import LASTING, Effect
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import NOBODY
from tracker.engine.text import counted
from tracker.games.gurps.abilities import resisting, results, traits
from tracker.games.gurps.model.sheet import Table
from tracker.games.gurps.rules import roll_names, stats
from tracker.games.gurps.rules.magic import figures

EACH_CYCLE = Term("cycle", "each cycle", special=True)
_HT_ROLL = "poison-roll"


def _begin(rules: AnyRules, table: Table, hit: Hit) -> None:
    power, who, is_poison = hit.use.power, hit.target, figures.POISON in hit.outcome.tags
    roll = PlainOutcome(kind=_HT_ROLL, amount=Quantity(plus=figures.HT.of(power)))
    damage = PlainOutcome(
        kind=results.DAMAGE,
        amount=hit.quantity,
        detail=hit.outcome.detail,
        tags=(results.IGNORES_DR,) * (is_poison or results.is_past_armor(hit)),
    )
    lasting = Lasting(
        feature=Feature(name=power.name, rule="GP-13"),
        trigger=EACH_CYCLE.id,
        outcomes=(*[roll] * is_poison, damage),
    )
    effect = Effect(
        kind=LASTING,
        label=power.name,
        item=power.name,
        rule="GP-13",
        value=figures.CYCLES.of(power),
        every=figures.interval(power),
        lasting=lasting,
    )
    if is_poison and resisting.is_immune(table, who):
        return
    if delay := figures.DELAY.of(power):
        table.add_effect(who, effect.change(ends=table.state.until_turn_starts(who, delay)))
        table.result(f"{table[who].name}: {power.name} in {counted(delay, 'second')}")
    else:
        _cycle(rules, table, who, effect)


def _cycle(rules: AnyRules, table: Table, who: str, effect: Effect) -> None:
    """The effect's value counts the cycles left, this one included."""
    assert effect.lasting is not None
    use = Use(Power(name=effect.label, rule="GP-13"), NOBODY, (who,))
    for outcome in effect.lasting.outcomes:
        if outcome.kind != _HT_ROLL:
            deliver(rules, table, [hit_of(use, outcome, who, SUCCESS)])
        elif _throws_it_off(table, who, use, outcome.amount.plus):
            table.result(f"{table[who].name} throws off {effect.label}")
            return
    if effect.value > 1 and table[who].condition.status != "dead":
        ends = table.state.until_turn_starts(who, max(effect.every, 1))  # GP-14
        table.add_effect(who, effect.change(value=effect.value - 1, ends=ends))


def _throws_it_off(table: Table, who: str, use: Use, modifier: int) -> bool:
    victim, level = table[who], stats.attribute(table[who], "HT")
    lines = (Modifier(modifier, use.power.name, "GP-13"), *traits.resistance_lines(victim, use))
    plan = stats.resistance(victim, roll_names.named_for(level), "GP-13", level, *lines)
    return table.roll(plan).success


def comes_due(rules: AnyRules, table: Table, who: str, effect: Effect) -> bool:
    """Whether the effect that is running out was a cycle, which has now been played."""
    if not (effect.lasting and effect.lasting.trigger == EACH_CYCLE.id):
        return False
    table.end_effect(who, effect)
    if table[who].condition.status != "dead" and effect.ends.at != "fight-end":
        with table.aside(who, effect.label):
            _cycle(rules, table, who, effect)
    return True


def results_with(rules: Callable[[], AnyRules]) -> tuple[Result, ...]:
    """Each cycle is an outcome too, so these need the rules that they are part of."""
    return (
        Result(
            figures.CYCLIC,
            "cyclic damage or poison",
            apply=lambda table, hit: _begin(rules(), table, hit),
            plan=lambda table, hit: None,
            wording="{amount} {detail} damage each cycle",
            blank=Quantity(dice=1),
            details=tuple(sorted(results.DAMAGE_TYPES, key=lambda each: each.id != "tox")),
            tags=(Term(figures.POISON, "a poison"),),
        ),
        Result(
            _HT_ROLL,
            "roll against poison",
            apply=lambda table, hit: None,
            wording="an HT roll {modifier} to end it",
            blank=None,
            special=True,
        ),
    )
