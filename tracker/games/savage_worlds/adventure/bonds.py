"""Becoming Entangled or Bound, and getting loose (SA-13). Any holder is `grappled_by`."""

from tracker.games.savage_worlds.adventure.states import VULNERABLE
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.model.words import Bonds


def set_bonds(table: Table, who: str, bonds: Bonds, holder: str | None = None) -> None:
    """A holder is Vulnerable for as long as the foe is Bound (SA-16)."""
    for other in table.state.combatants:
        for effect in other.effects_of(VULNERABLE.kind):
            if effect.against == who:
                table.end_effect(other.id, effect)
    table.set(who, bonds=bonds, grappled_by=None if bonds == "free" else holder)
    if holder and bonds == "bound":
        table.add_effect(holder, VULNERABLE.change(against=who, use="the foe is not Bound"))


def entangle(table: Table, who: str) -> None:
    """It never loosens the Bound."""
    if table[who].condition.bonds == "free":
        set_bonds(table, who, "entangled")


def bind(table: Table, who: str) -> None:
    set_bonds(table, who, "bound", table[who].condition.grappled_by)


def release(table: Table, who: str) -> None:
    if table[who].condition.bonds == "free":
        table.set(who, grappled_by=None)
    else:
        set_bonds(table, who, "free")
