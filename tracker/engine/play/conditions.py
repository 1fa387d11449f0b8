"""A game's named conditions, listed once for the card, paper, the players and the GM's call."""

from collections.abc import Callable, Iterable
from typing import Any, Generic

from msgspec import Struct

from tracker.engine.play.table import Table
from tracker.engine.state.encounter import E, F
from tracker.engine.views.card import Chip
from tracker.engine.views.printed_sheet import Line


class NamedCondition(Struct, Generic[E, F], frozen=True):
    id: str
    name: str
    rule: str = ""
    has: Callable[[F], object] = lambda combatant: False
    """The default is for what can be inflicted but is no lasting state, such as a disarm."""
    inflict: Callable[[Table[E, F], str], None] | None = None
    """With it, the GM can give the condition by hand."""
    labels: Callable[[E, F], Iterable[str]] | None = None
    """Its chips, where they say more than its name: "Gripped by Vesk"."""
    on_card: bool = True
    """False for one that the card shows in another way."""
    on_paper: bool = False
    """It is common enough for a box to tick."""
    visible: bool = False
    """Anyone watching could see it, so the players are shown it."""
    timed: bool = False
    """An effect whose kind is this id times it."""

    def give(self, table: Table[E, F], who: str) -> None:
        if self.inflict:
            self.inflict(table, who)
            table.result(f"{table[who].name}: {self.name}")


def chips_of(conditions: Iterable[NamedCondition[E, F]], state: E, combatant: F) -> list[Chip]:
    return [
        Chip(label, rule=each.rule, condition=each.id)
        for each in conditions
        if each.on_card and each.has(combatant)
        for label in (each.labels(state, combatant) if each.labels else [each.name])
    ]


def boxes_of(conditions: Iterable[NamedCondition[Any, F]], combatant: F) -> tuple[Line, ...]:
    printed = (each for each in conditions if each.on_paper)
    return tuple(Line(each.name, ticked=bool(each.has(combatant))) for each in printed)


def visible_on(conditions: Iterable[NamedCondition[Any, F]], combatant: F) -> tuple[str, ...]:
    return tuple(each.name for each in conditions if each.visible and each.has(combatant))
