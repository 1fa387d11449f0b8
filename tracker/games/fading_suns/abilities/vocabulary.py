"""All that a Fading Suns row may say, and the steps that play it."""

from typing import Any

from tracker.engine.abilities.rules import AbilityRules, Result, Term
from tracker.engine.abilities.use import Attempt, Degree, Hit
from tracker.engine.dice.rolls import Roll
from tracker.games.fading_suns.gm import rulings
from tracker.games.fading_suns.model.content import CHARACTERISTICS, SKILLS
from tracker.games.fading_suns.model.sheet import Fighter, State, Table
from tracker.games.fading_suns.rules import conditions, health, injury, pools, rolls, slots, stats


def _plan(table: Table, attempt: Attempt) -> Roll[Any]:
    fighter, named = table[attempt.who], (attempt.check.trait, attempt.check.plus)
    names = (name for name in (*CHARACTERISTICS, *SKILLS) if name in named)
    own = tuple(line for name in names for line in stats.trait(fighter, name))
    return stats.goal_roll(fighter, rolls.FEAT, "Feat", "FS-34", own)


def _judge(table: Table, plan: Roll[Any], rolled: rolls.Result) -> Degree:
    return Degree(rolled.successes > 0, rolled.critical, score=rolled.successes)


def _damage(table: Table, hit: Hit) -> None:
    injury.wound(table, hit.target, hit.amount)


ABILITIES: AbilityRules[State, Fighter] = AbilityRules(
    traits=tuple(Term(name, name.capitalize()) for name in CHARACTERISTICS),
    second_traits=tuple(Term(name, name.capitalize()) for name in SKILLS),
    results=(Result("damage", "damage", apply=_damage, sense="harm"),),
    conditions=conditions.CONDITIONS,
    pools=pools.pools,
    health=health.health,
    action_refusals=lambda state, who: slots.action_cost(state, state[who]).refusals,
    spend_action=rulings.spend_action,
    plan=_plan,
    judge=_judge,
)
