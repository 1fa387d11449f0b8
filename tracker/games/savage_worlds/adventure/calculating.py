"""Calculating: on a low card, one action's penalties are less."""

from msgspec.structs import replace

from tracker.engine.state.modifiers import Modifier, total
from tracker.games.savage_worlds.model import deck
from tracker.games.savage_worlds.model.sheet import Fighter

_STAT = "calculating"


def offered(fighter: Fighter) -> tuple[Modifier, ...]:
    """It is off until the action's roll is planned, since only then are its penalties known."""
    found, card = fighter.bonuses(_STAT)[:1], fighter.condition.card
    if not (found and card and deck.PLACE[card] >= deck.PLACE["5S"]):
        return ()
    return (replace(found[0], id=_STAT, off="no penalty"),)


def settled(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    penalties = -total(each for each in modifiers if each.value < 0)
    return tuple(
        replace(each, value=min(each.value, penalties), off="")
        if each.id == _STAT and penalties
        else each
        for each in modifiers
    )
