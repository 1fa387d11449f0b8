"""The outcomes that are neither damage nor healing: fear, fatigue and the hazards."""

from typing import Any

from tracker.engine.abilities.rules import Result, Term
from tracker.engine.abilities.use import Hit
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.abilities import Quantity
from tracker.games.savage_worlds.abilities import falling, fear, fire, poison
from tracker.games.savage_worlds.model.sheet import MAX_FATIGUE, Table
from tracker.games.savage_worlds.rules import bennies, injury
from tracker.games.savage_worlds.rules.rolls import TraitRoll


def _plan_fear(table: Table, hit: Hit) -> Roll[Any] | None:
    return fear.plan(table, hit.target, hit.quantity.plus)


def _frighten(table: Table, hit: Hit) -> None:
    with table.aside(hit.target, "Fear test"):
        plan = hit.plan
        score = bennies.settle(table, plan, hit.rolled)[0] if isinstance(plan, TraitRoll) else None
        fear.suffer(table, hit.target, hit.outcome.detail, hit.quantity.plus, score)


def _tire(table: Table, hit: Hit) -> None:
    """A negative amount takes fatigue away (SW-22)."""
    fighter = table[hit.target]
    if hit.amount < 0 and fighter.condition.fatigue:
        left = max(fighter.condition.fatigue + hit.amount, 0)
        table.set(fighter.id, fatigue=left)
        table.result(f"{fighter.name}: {f'Fatigue −{left}' if left else 'no longer fatigued'}")
    elif hit.amount > 0:
        table.result(f"{fighter.name} tires")
        injury.tire_by(table, hit.target, hit.amount)


RESULTS = (
    Result(
        "fear",
        "Fear test",
        apply=_frighten,
        plan=_plan_fear,
        total=lambda _: 0,
        wording="{detail} test {modifier}",
        blank=Quantity(),
        low=-10,
        high=10,
        details=(Term(fear.TERROR, "terror"), Term(fear.NAUSEA, "nausea")),
        hazard_asks="Modifier",
    ),
    Result("fatigue", "fatigue", apply=_tire, low=-MAX_FATIGUE, high=MAX_FATIGUE + 1),
    *fire.RESULTS,
    *poison.RESULTS,
    falling.RESULT,
)
