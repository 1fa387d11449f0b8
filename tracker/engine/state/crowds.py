"""Crowds: the GM's copies of one combatant, who share a card on screen and can act as one."""

from collections.abc import Sequence

from tracker.engine.state.encounter import AnyState, Combatant

CrowdKey = tuple[str, str]
"""A side, and what its members' names begin with."""


def crowd_key(combatant: Combatant) -> CrowdKey | None:
    """Renaming a member to anything else, or handing them to a player, takes them out."""
    crowd = combatant.crowd
    if crowd and not combatant.player and f"{combatant.name} ".startswith(f"{crowd} "):
        return combatant.side, crowd
    return None


def label_of(member: Combatant) -> str:
    """What is written on the miniature: the rest of the name."""
    return member.name.removeprefix(member.crowd).strip() or "1"


def crowd_of(state: AnyState, who: str) -> Sequence[Combatant]:
    """In roster order, the fallen included. One who is in no crowd is alone in it."""
    if (key := crowd_key(state[who])) is None:
        return [state[who]]
    return [each for each in state.combatants if each.crowd == key[1] and crowd_key(each) == key]


def standing_crowd(state: AnyState, who: str) -> list[Combatant]:
    return [member for member in crowd_of(state, who) if not member.out]
