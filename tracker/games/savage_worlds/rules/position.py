"""Where fighters stand without a map: who is engaged, how far apart, and in what light."""

from tracker.engine.state.facts import ENGAGED
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.savage_worlds.house.levels import level
from tracker.games.savage_worlds.house.paper import BLINDSENSE
from tracker.games.savage_worlds.model.facts import DISTANCE, LIGHT, LIGHTS, UNSEEN
from tracker.games.savage_worlds.model.gear import MAX_INCHES
from tracker.games.savage_worlds.model.sheet import Fighter, State, Table


def is_engaged(state: State, who: str, other: str) -> bool:
    return state.fact(ENGAGED, who, other)


def gap(state: State, who: str, other: str) -> int:
    """In inches; adjacent is 0."""
    return 0 if is_engaged(state, who, other) else state.fact(DISTANCE, who, other)


def is_measured(state: State, who: str, other: str) -> bool:
    return DISTANCE.key(who, other) in state.facts or DISTANCE.id in state.facts


def ask_gap(table: Table, who: str, other: str, *, advanced: bool = False) -> int:
    if is_engaged(table.state, who, other):
        return 0
    return table.fact(DISTANCE, who, other, advanced=advanced)


def adjacent_foes(state: State, who: str) -> list[Fighter]:
    near = (state[other] for other in state.engaged_with(who))
    return [other for other in near if other.side != state[who].side and not other.out]


def set_gap(table: Table, who: str, other: str, inches: int) -> None:
    engaged, distance = ENGAGED.key(who, other), DISTANCE.key(who, other)
    if inches > 0:
        facts = {key: value for key, value in table.state.facts.items() if key != engaged}
        table.update(facts={**facts, distance: min(inches, MAX_INCHES)})
    elif not is_engaged(table.state, who, other):
        table.forget(lambda key: key == distance)
        table.engage(who, other)


def move_away(table: Table, who: str, inches: int, source: str | None = None) -> None:
    """Leave everyone adjacent, and `source` too, that much further behind."""
    for other in dict.fromkeys((*table.state.engaged_with(who), *filter(None, [source]))):
        set_gap(table, who, other, gap(table.state, who, other) + inches)


def darkness(state: State, attacker: Fighter, target: str, inches: int) -> tuple[Modifier, ...]:
    """SW-14."""
    name, penalty = LIGHTS[state.fact(LIGHT)]
    label = {"Dim": "Dim light"}.get(name, name)
    if state.fact(UNSEEN, target):
        label, penalty = "Unseen", -4
    senses = penalty < -2 and inches <= 6 and level(attacker, BLINDSENSE)  # SW-94
    relief = Modifier(-2 - penalty if senses else 0, BLINDSENSE.name, BLINDSENSE.rule)
    return nonzero(Modifier(penalty, label, "SW-14"), relief)


def ask_light(table: Table, target: str) -> None:
    table.fact(LIGHT, advanced=True)
    table.fact(UNSEEN, target, advanced=True)
