"""A Resisted spell or a Malediction: one roll against each subject's (GP-6, GP-12)."""

from msgspec.structs import replace

from tracker.engine.abilities.resolving import settle_roll
from tracker.engine.abilities.rules import AnyRules
from tracker.engine.abilities.use import FAILURE, Attempt, Casting, Degree, Use
from tracker.engine.state.modifiers import total
from tracker.games.gurps.abilities import traits
from tracker.games.gurps.model.sheet import Fighter, Table
from tracker.games.gurps.rules import bonuses
from tracker.games.gurps.rules.rolls import Check, attempt

_RULE_OF_16 = 16


def magic_resistance(fighter: Fighter) -> int:
    return bonuses.added(fighter, bonuses.MAGIC_RESISTANCE)


def is_immune(table: Table, who: str) -> bool:
    if immune := table.switched(who, bonuses.IMMUNE):
        table.result(f"{table[who].name} is immune")
    return immune


def spare_the_immune(table: Table, use: Use, casting: Casting) -> Casting:
    """From anything that they would have rolled against."""
    if not (use.power.resist.trait or use.power.avoid.trait):
        return casting
    targets = (
        (target, FAILURE if degree.success and is_immune(table, target) else degree)
        for target, degree in casting.targets
    )
    return replace(casting, targets=tuple(targets))


def _cap(table: Table, use: Use, target: str) -> int:
    """The Rule of 16."""
    theirs = traits.resistance_roll(table[target], use.power.resist, use)
    return max(_RULE_OF_16, total(table.ticked(theirs.modifiers)))


def cast(rules: AnyRules, table: Table, use: Use) -> Casting:
    """The roll is made at the highest of the subjects' caps, and counts for less against others."""
    caps = {target: _cap(table, use, target) for target in use.targets}
    plan = traits.use_roll(table, Attempt(use.who, use.power.roll, "use", use))
    check = attempt(table, replace(plan, cap=max(caps.values()), cap_rule="GP-6"))
    degree = settle_roll(rules, table, use, traits.degree_of(check))
    return Casting(degree, tuple((each, _capped(degree, caps[each])) for each in use.targets))


def _capped(degree: Degree, cap: int) -> Degree:
    check = degree.own
    if not isinstance(check, Check):
        return degree
    return replace(degree, score=min(degree.score, cap - check.roll))
