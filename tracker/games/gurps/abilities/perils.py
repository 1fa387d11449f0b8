"""The outcomes that hazards need: a Fright Check and a fall."""

from typing import Any

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Hit
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.abilities import Quantity
from tracker.games.gurps.attack import falling
from tracker.games.gurps.model.sheet import Table
from tracker.games.gurps.rules import fright
from tracker.games.gurps.rules.rolls import SuccessRoll


def _fright_roll(table: Table, hit: Hit) -> Roll[Any] | None:
    fighter = table[hit.target]
    return None if fighter.out else fright.check_roll(fighter, hit.quantity.plus)


def _frighten(table: Table, hit: Hit) -> None:
    if isinstance(hit.plan, SuccessRoll):
        fright.settle(table, hit.plan, hit.rolled)
    else:
        table.result(f"{table[hit.target].name} is unfazed")


RESULTS = (
    Result(
        "fright",
        "Fright Check",
        apply=_frighten,
        plan=_fright_roll,
        total=lambda check: 0,
        wording="a Fright Check {modifier}",
        blank=Quantity(),
        low=-20,
        high=20,
        hazard_asks="Modifier",
    ),
    Result(
        "fall",
        "fall",
        apply=lambda table, hit: falling.fall(table, hit.target, hit.amount),
        wording="a fall of {amount} yards",
        blank=Quantity(plus=5),
        hazard_asks="Yards fallen",
    ),
)
