"""All that a GURPS row may say, and the steps that play it."""

from collections.abc import Sequence

from tracker.engine.abilities.rules import AbilityRules, Term
from tracker.engine.state.moves import Refusal
from tracker.games.gurps.abilities import results, traits
from tracker.games.gurps.model.sheet import Fighter, State, Table
from tracker.games.gurps.rules import acting, conditions, health, pools


def _action_refusals(state: State, who: str) -> Sequence[Refusal]:
    return acting.barred(state, state[who])


def _spend_action(table: Table, who: str) -> None:
    acting.take(table, who, "other")


ABILITIES: AbilityRules[State, Fighter] = AbilityRules(
    traits=traits.ATTRIBUTES,
    own_traits=traits.skills_of,
    results=results.RESULTS,
    conditions=conditions.CONDITIONS,
    better="a critical",
    round_word="second",
    pools=pools.pools,
    spendable=(Term("fp", "FP"), Term("hp", "HP")),
    health=health.health,
    action_refusals=_action_refusals,
    spend_action=_spend_action,
    plan=traits.plan,
    judge=traits.judge,
)
