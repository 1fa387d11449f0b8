"""Taking the same action again in one turn (SA-9)."""

from functools import partial

from msgspec.structs import replace

from tracker.games.savage_worlds.actions.action import Action
from tracker.games.savage_worlds.attack import melee, ranged
from tracker.games.savage_worlds.rules.roll_names import RollName

_ONCE = ("run", "draw", "reload")
_STRIKES = {
    "attack": ("attack", melee.declare),
    "shoot": ("shot", ranged.declare),
}


def with_repeats(known: dict[str, Action], first: Action) -> dict[str, Action]:
    """Only the first is offered again: of three actions, no more than one can be repeated."""
    found: dict[str, Action] = {}
    for id, action in known.items():
        found.setdefault(id, action)
        if id == first.id and id not in _ONCE:
            found |= {each.id: each for each in _repeats(first)}
        elif id in _STRIKES and (second := known.get(f"second-{_STRIKES[id][0]}")):
            found[second.id] = replace(second, possible=action.possible)
    return found


def _repeats(action: Action) -> list[Action]:
    if action.id not in _STRIKES:
        return [
            replace(action, id=f"{action.id}-{nth}", label=f"{action.label} {again}")
            for nth, again in ((2, "again"), (3, "a third time"))
        ]
    word, declare = _STRIKES[action.id]
    names = {f"{nth.lower()}-{word}": f"{nth} {word}" for nth in ("Second", "Third")}
    return [
        replace(action, id=id, label=name, declare=partial(declare, name=RollName(name, name)))
        for id, name in names.items()
    ]
