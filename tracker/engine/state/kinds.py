"""Counting copies together, wherever there is no room to name each: "Thug ×3"."""

from collections.abc import Iterable, Sequence

from tracker.engine.state.crowds import crowd_key
from tracker.engine.state.encounter import Combatant
from tracker.engine.state.names import without_number


def kind_of(combatant: Combatant) -> str:
    """Their crowd, whatever their label; outside one, their name less its number."""
    if combatant.player:
        return combatant.name
    return combatant.crowd if crowd_key(combatant) else without_number(combatant.name)


def name_for(alike: Sequence[Combatant]) -> str:
    return alike[0].name if len(alike) == 1 else f"{kind_of(alike[0])} ×{len(alike)}"


def names_by_kind(everyone: Iterable[Combatant]) -> list[str]:
    kinds: dict[str, list[Combatant]] = {}
    for each in everyone:
        kinds.setdefault(kind_of(each), []).append(each)
    return [*map(name_for, kinds.values())]
