"""All that a World of Darkness row may say, and the steps that play it."""

from typing import Any

from tracker.engine.abilities.rules import AbilityRules, Result, Term
from tracker.engine.abilities.use import Attempt, Degree, Hit
from tracker.engine.dice.rolls import Roll
from tracker.games.world_of_darkness.gm import rulings
from tracker.games.world_of_darkness.model.sheet import Fighter, State, Table
from tracker.games.world_of_darkness.rules import (
    acting,
    conditions,
    health,
    injury,
    pools,
    rolls,
    stats,
)


def _plan(table: Table, attempt: Attempt) -> Roll[Any]:
    fighter, check = table[attempt.who], attempt.check
    names = filter(None, (check.trait, check.plus))
    lines = (*stats.traits(fighter, "WD-6", *names), *stats.penalties(fighter))
    return rolls.dice_pool(table.state, fighter.id, rolls.TRAIT, "Trait", "WD-6", lines)


def _judge(table: Table, plan: Roll[Any], rolled: rolls.Result) -> Degree:
    count = rolled.successes
    return Degree(count > 0, count >= rolls.EXCEPTIONAL, count, count)


def _damage(table: Table, hit: Hit) -> None:
    injury.wound(table, hit.target, hit.amount, "lethal")


ABILITIES: AbilityRules[State, Fighter] = AbilityRules(
    traits=tuple(Term(name, name.capitalize()) for name in stats.ATTRIBUTES),
    second_traits=tuple(Term(name, name.capitalize()) for name in stats.SKILLS),
    results=(Result("damage", "damage", apply=_damage, sense="harm"),),
    conditions=conditions.CONDITIONS,
    round_word="turn",
    pools=pools.pools,
    health=health.health,
    action_refusals=lambda state, who: acting.action_refusals(state, state[who]),
    spend_action=rulings.spend_action,
    plan=_plan,
    judge=_judge,
)
