"""What an outcome can do that is this game's own: damage and healing."""

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Hit
from tracker.engine.state.abilities import Quantity
from tracker.engine.text import number
from tracker.games.gurps.model.sheet import Table
from tracker.games.gurps.rules import injury


def _damage(table: Table, hit: Hit) -> None:
    injury.take(table, hit.target, injury.Wound(hit.amount))


def _heal(table: Table, hit: Hit) -> None:
    fighter = table[hit.target]
    before = fighter.condition.hp
    after = max(min(before + hit.amount, fighter.sheet.max_hp), before)
    table.set(hit.target, hp=after)
    table.result(f"{fighter.name} HP {number(before)} → {number(after)}")


RESULTS = (
    Result("damage", "damage", apply=_damage, sense="harm", blank=Quantity(dice=1)),
    Result("healing", "healing", apply=_heal, sense="heal", wording="heals {amount} HP"),
)
