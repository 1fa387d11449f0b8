"""Falling (SP-14), and being thrown back."""

from typing import Any

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Hit
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.abilities import Quantity
from tracker.engine.state.modifiers import Modifier
from tracker.games.savage_worlds.attack import free_attacks, hits
from tracker.games.savage_worlds.model.sheet import Blow, Table
from tracker.games.savage_worlds.rules import injury, roll_names, stats
from tracker.games.savage_worlds.rules.rolls import DamageRoll

_RULE = "SP-14"
_INCHES_A_DIE, _MOST_DICE = 2, 10


def _plan(table: Table, hit: Hit) -> Roll[Any]:
    inches = max(hit.quantity.plus, 1)
    dice = min(-(-inches // _INCHES_A_DIE), _MOST_DICE)
    return DamageRoll(
        who=hit.target,
        id=roll_names.DAMAGE.id,
        what=roll_names.DAMAGE.what,
        rule=_RULE,
        dice=(6,) * dice,
        modifiers=(Modifier(dice, f"A fall of {inches}″", _RULE),),
        toughness=stats.toughness(table[hit.target], None),
    )


def _land(table: Table, hit: Hit) -> None:
    assert isinstance(hit.plan, DamageRoll)
    table.set(hit.target, prone=True)
    table.result(f"{table[hit.target].name} lands prone")
    blow = Blow(kind="damage", amount=hit.rolled.total, toughness=hit.plan.toughness)
    free_attacks.follow(table, injury.suffer(table, hit.target, blow))


def _throw(table: Table, hit: Hit) -> None:
    hits.land(table, hit.target, Blow(kind="shove", by=hit.use.who or None, amount=hit.amount))


THROWN = Result(
    "thrown", "thrown back", apply=_throw, wording="thrown {amount}″", blank=Quantity(dice=2)
)
FALL = Result(
    "fall",
    "fall",
    apply=_land,
    plan=_plan,
    wording="a fall of {amount}″",
    sense="harm",
    blank=Quantity(plus=_INCHES_A_DIE),
    low=1,
    hazard_asks="Inches fallen",
)
