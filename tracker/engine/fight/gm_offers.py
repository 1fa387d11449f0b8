"""The offers that every game has, for whatever its rules did not foresee."""

from collections.abc import Iterator

from tracker.engine.abilities import improvised
from tracker.engine.fight.game_table import GameTable
from tracker.engine.play.offers import Offer
from tracker.engine.state.moves import Move

GROUP = "The GM’s call"


def _something_else(table: GameTable, who: str) -> None:
    improvised.something_else(table.game.abilities, table, who)


def _damage(table: GameTable, who: str) -> None:
    table.entry(who, "takes damage")
    table.game.gm.harm(table, who)


def _healing(table: GameTable, who: str) -> None:
    table.entry(who, "is healed")
    table.game.gm.heal(table, who)


def _condition(table: GameTable, who: str) -> None:
    table.entry(who, "gains a condition")
    improvised.give_condition(table.game.abilities, table, who)


SOMETHING_ELSE = Offer(
    "something-else",
    "Something else",
    _something_else,
    GROUP,
    summary="Roll, harm or mark anyone; keep it as a power",
    anytime=True,
)
DAMAGE = Offer("gm-damage", "Damage", _damage, GROUP, anytime=True, listed=False)
HEALING = Offer("gm-healing", "Healing", _healing, GROUP, anytime=True, listed=False)
CONDITION = Offer("gm-condition", "Condition", _condition, GROUP, anytime=True, listed=False)


def is_correction(move: Move) -> bool:
    """Whether it is done to the combatant rather than by them."""
    return move.offer in (DAMAGE.id, HEALING.id, CONDITION.id)


def offers() -> Iterator[Offer]:
    yield from (SOMETHING_ELSE, DAMAGE, HEALING, CONDITION)
