"""What abilities mean in Combat Stances: one roll, Hits, and bonuses to a blow."""

from typing import Any

from tracker.engine.abilities.rules import AbilityRules, Result, Stat, Term
from tracker.engine.abilities.use import Attempt, Degree, Hit
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.stances import attack, rules, turns
from tracker.games.stances.model import HALVES, MAX_HITS, Fighter, State, Table, halves


def _plan(table: Table, attempt: Attempt) -> Roll[Any]:
    own = nonzero(Modifier(attempt.check.modifier, "Modifier"))
    if attempt.purpose == "use":
        return attack.ask_roll(table, attempt.who, rules.FEAT_ROLL, own)
    return rules.plan(rules.FEAT_ROLL, table[attempt.who], 1, 1, own)


def _judge(table: Table, plan: Roll[Any], rolled: rules.Result) -> Degree:
    return Degree(rolled.deals, better=not rolled.takes, score=rolled.highest)


def harm(table: Table, who: str, damage: int) -> None:
    """Damage that no stance deals is never rounded (ST-16)."""
    was_standing = not table[who].out
    rules.wound(table, who, damage)
    if was_standing:
        attack.last_stands(table, [(who, None)])


def heal(table: Table, who: str, amount: int) -> None:
    fighter = table[who]
    hits = min(fighter.condition.hits + amount, fighter.sheet.hits)  # ST-09
    table.set(who, hits=hits)
    table.result(f"{fighter.name}: {halves(fighter.condition.hits)} → {halves(hits)}")


def _harm(table: Table, hit: Hit) -> None:
    harm(table, hit.target, hit.amount)


def _heal(table: Table, hit: Hit) -> None:
    heal(table, hit.target, hit.amount)


ABILITIES: AbilityRules[State, Fighter] = AbilityRules(
    stats=(Stat(rules.BLOW, "blow", unit="Hit"),),
    traits=(Term("feat", "the dice"),),
    results=(
        Result("damage", "damage", apply=_harm, sense="harm", high=MAX_HITS, per=HALVES),
        Result("healing", "healing", apply=_heal, sense="heal", high=MAX_HITS, per=HALVES),
    ),
    better="a 6",
    pools=rules.pools,
    health=rules.health,
    action_refusals=turns.turn_refusals,
    spend_action=turns.give_up_turn,
    plan=_plan,
    judge=_judge,
)
