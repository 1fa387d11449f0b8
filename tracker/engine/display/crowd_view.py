"""What a crowd's one card says of each of its members."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.game import AnyGame
from tracker.engine.state.crowds import label_of
from tracker.engine.state.encounter import AnyState, Combatant


class Member(Struct, frozen=True):
    who: str
    name: str
    label: str
    troubles: tuple[str, ...]
    """Whatever sets them apart from a fresh copy, the most pressing first."""
    out: bool
    acting: bool


def member_of(game: AnyGame, state: AnyState, combatant: Combatant) -> Member:
    health = game.abilities.health(combatant)
    hurt = () if health.grade == "unhurt" else (health.word,)
    effects = (effect.label for effect in combatant.effects)
    hidden = ("Hidden",) if combatant.hidden else ()
    troubles = hurt if combatant.out else (*health.troubles, *hurt, *effects, *hidden)
    return Member(
        who=combatant.id,
        name=combatant.name,
        label=label_of(combatant),
        troubles=tuple(dict.fromkeys(troubles)),
        out=combatant.out,
        acting=state.acting == combatant.id,
    )


def by_trouble(members: Sequence[Member]) -> dict[str, list[str]]:
    """The labels of those who have each. The fallen speak for themselves."""
    found: dict[str, list[str]] = {}
    for member in members:
        for trouble in () if member.out else member.troubles:
            found.setdefault(trouble, []).append(member.label)
    return found
