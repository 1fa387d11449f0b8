"""Automatic play: everyone attacks, unless the GM has told them to charge."""

from collections.abc import Iterator

from tracker.engine.abilities.automatic import power_moves
from tracker.engine.state.moves import Move
from tracker.engine.text import counted
from tracker.games.stances.abilities import ABILITIES
from tracker.games.stances.model import State


def moves(state: State) -> Iterator[Move]:
    if (fighter := state.get(state.active)) is not None:
        if not fighter.condition.charges:  # A power would lose them (ST-14).
            yield from power_moves(ABILITIES, state, fighter.id)
        is_ready = fighter.condition.charges >= fighter.condition.charges_to
        yield Move(fighter.id, "attack" if is_ready else "charge")


def notes(state: State) -> list[str]:
    told = [f"{f.name} to {most}" for f in state.standing() if (most := f.condition.charges_to)]
    others = f" and {counted(len(told) - 4, 'other')}" * (len(told) > 4)
    return [
        "Everyone keeps their stance, goes in the proposed order and is in reach of everyone.",
        "They always attack unless told to charge: edit a fighter and set “Charge up to”.",
        *([f"Told to charge: {', '.join(told[:4])}{others}."] if told else []),
    ]
