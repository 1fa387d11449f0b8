"""Who may Beat what (GU-41)."""

from tracker.engine.state.moves import Refusal
from tracker.games.gurps.model.condition import BODY, Opening
from tracker.games.gurps.model.sheet import Fighter, State, Table


def give(table: Table, who: str, own: str, foe: str, theirs: str) -> None:
    fighter, met = table[who], (foe, own, theirs)
    kept = [o for o in fighter.condition.openings if (o.foe, o.own, o.theirs) != met]
    opening = Opening(foe=foe, own=own, theirs=theirs, turn=fighter.turns)
    table.set(who, openings=(*kept, opening))


def open_both_ways(table: Table, who: str, own: str, foe: str, theirs: str) -> None:
    give(table, who, own, foe, theirs)
    give(table, foe, theirs, who, own)


def still_open(fighter: Fighter, turn: int) -> list[Opening]:
    """In that turn of the fighter's: those made since the start of the one before."""
    return [opening for opening in fighter.condition.openings if opening.turn >= turn - 1]


def lacking(state: State, who: str, own: str, foe: str, theirs: str) -> Refusal | None:
    """Why `own` may not Beat `theirs`."""
    fighter = state[who]
    if not state.settings.beat_needs_opening:
        return None
    if theirs == BODY and fighter.links("grapple", leads=True, foe=foe):
        return None
    found = fighter.condition.openings
    if any(o.foe == foe and o.theirs == theirs and o.own in (own, "") for o in found):
        return None
    what = "body" if theirs == BODY else theirs
    return Refusal("GU-41", f"No opening against {state[foe].name}’s {what}")


def foes_open(state: State, fighter: Fighter) -> list[str]:
    """Those against whom a Beat is open when the fighter next acts."""
    ahead = state.active != fighter.id and not fighter.turn.wait
    met = (opening.foe for opening in still_open(fighter, fighter.turns + ahead))
    held = (link.foe for link in fighter.links("grapple", leads=True))
    return [foe for foe in dict.fromkeys((*met, *held)) if not state[foe].out]
