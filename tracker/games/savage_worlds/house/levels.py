"""Which house Edges are active now, and the level that they give each ability."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from tracker.engine.modifiers import Modifier
from tracker.games.savage_worlds.edges import FORMS
from tracker.games.savage_worlds.house.ability import Ability, Family
from tracker.games.savage_worlds.house.builds import ABILITIES, Build, Pick, Style, tally
from tracker.games.savage_worlds.sheet import Fighter
from tracker.games.savage_worlds.words import Principle, Stat

TECHNIQUE = "technique"
"""The kind of the effect that keeps a secret technique running."""

BEATS: Mapping[Principle, Principle] = {"rock": "scissors", "scissors": "paper", "paper": "rock"}


def style_place(fighter: Fighter) -> int | None:
    styles, declared = fighter.sheet.styles, fighter.condition.style
    if not styles or fighter.out:  # SW-71
        return None
    if declared is not None and declared < len(styles):
        return declared
    return next((at for at, style in enumerate(styles) if style.muscle_memory), None)  # SW-58


def active_style(fighter: Fighter) -> Style | None:
    place = style_place(fighter)
    return None if place is None else fighter.sheet.styles[place]


def active_stance(fighter: Fighter) -> Build | None:
    stances, place = fighter.sheet.stances, fighter.condition.stance
    return stances[place] if place is not None and place < len(stances) else None


def beats(fighter: Fighter, other: Fighter) -> bool:
    """SW-56."""
    own, theirs = active_style(fighter), active_style(other)
    return own is not None and theirs is not None and BEATS[own.principle] == theirs.principle


def levels(fighter: Fighter) -> Mapping[str, int]:
    """The abilities that are active, by id."""
    if fighter.out:  # SW-71
        return {}
    plain: list[Pick] = []
    with_allowance: list[Pick] = []
    if style := active_style(fighter):
        plain += style.picks
        with_allowance += style.improved_picks if style.improved else ()  # SW-57
        for discipline in fighter.sheet.disciplines:  # SW-60, SW-66
            (with_allowance if discipline.improved else plain).extend(discipline.held_picks)
    if stance := active_stance(fighter):
        with_allowance += stance.picks
    if fighter.sheet.techniques and fighter.effect(TECHNIQUE):
        with_allowance += (pick for each in fighter.sheet.techniques for pick in each.picks)
    return _stacked(tuple(plain), tuple(with_allowance))


@lru_cache(maxsize=512)
def _stacked(plain: tuple[Pick, ...], with_allowance: tuple[Pick, ...]) -> Mapping[str, int]:
    """SW-67."""
    allowed = tally(with_allowance)
    return {
        name: min(picks, ABILITIES[name].cap, ABILITIES[name].limit + allowed[name])
        for name, picks in tally(plain + with_allowance).items()
    }


def level(fighter: Fighter, ability: Ability) -> int:
    return levels(fighter).get(ability.id, 0)


def active(fighter: Fighter, family: Family | None = None) -> Iterator[tuple[Ability, int]]:
    for name, held in levels(fighter).items():
        if family in (None, ABILITIES[name].family):
            yield ABILITIES[name], held


def learned(fighter: Fighter) -> list[Ability]:
    """Every ability on the sheet, active or not."""
    sheet = fighter.sheet
    builds = (*sheet.styles, *sheet.disciplines, *sheet.stances, *sheet.techniques)
    names = dict.fromkeys(pick.ability for build in builds for pick in build.held_picks)
    return [ABILITIES[name] for name in names]


def bonuses(fighter: Fighter, stat: Stat) -> tuple[Modifier, ...]:
    """What standard Edges and active abilities add to one stat. They all stack (SW-74)."""
    forms = (FORMS[each] for each in dict.fromkeys(fighter.sheet.edges))
    from_edges = (
        Modifier(edge.per_level * held, edge.label(held), edge.rule)
        for edge, held in forms
        if edge.adds == stat and held == fighter.sheet.edge(edge)
    )
    from_abilities = (
        Modifier(ability.per_level * held, ability.name, ability.rule)
        for ability, held in active(fighter)
        if stat in ability.adds
    )
    return (*from_edges, *from_abilities)
