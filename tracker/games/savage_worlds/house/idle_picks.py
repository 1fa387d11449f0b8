"""Warnings of picks that are legal, but can do nothing for the fighter who has them."""

from collections import Counter
from collections.abc import Iterator, Mapping

from tracker.engine.state.features import sheet_index
from tracker.engine.text import counted, quoted
from tracker.games.savage_worlds.house.abilities import (
    ABILITIES,
    IGNORE_PAIN,
    NATURAL_ARMOUR,
    QINGGONG,
    VENGEANCE,
    Ability,
)
from tracker.games.savage_worlds.house.builds import Build, Discipline, Style, tally
from tracker.games.savage_worlds.house.levels import focus_die, levels_with
from tracker.games.savage_worlds.model.sheet import MAX_WOUNDS, Settings, Sheet
from tracker.games.savage_worlds.model.words import LOCATIONS

Levels = Mapping[str, int]


def warnings(sheet: Sheet, settings: Settings) -> Iterator[str]:
    highest = Counter[str]()
    for style in sheet.styles:
        yield from _overlaps(sheet, style)
        yield from _lesser_focuses(sheet, style)
        highest |= _highest(sheet, style)
    for name, level in highest.items():
        ability = ABILITIES[name]
        useful, why = _most_useful(sheet, settings, ability, level)
        if useful < level:
            past = f" past level {useful}" if useful else ""
            yield f"{ability.name} does nothing{past}: {why}"


def _highest(sheet: Sheet, style: Style) -> Counter[str]:
    """The level that each ability can reach in this style."""
    reached = Counter[str]()
    for stance in (None, *sheet.stances):
        reached |= Counter(levels_with(sheet, style, stance, techniques=True))
    return reached


def _overlaps(sheet: Sheet, style: Style) -> Iterator[str]:
    """The discipline is laid on the style, and a stance or the technique on both (SW-67)."""
    usual = levels_with(sheet, style)
    bare = levels_with(sheet.change(disciplines=()), style)
    layers: list[tuple[Build, Levels, Levels]] = [
        *((each, bare, usual) for each in sheet.disciplines),
        *((each, usual, levels_with(sheet, style, each)) for each in sheet.stances),
        *((each, usual, levels_with(sheet, style, techniques=True)) for each in sheet.techniques),
    ]
    for build, without, with_it in layers:
        for name, picks in tally(build.held_picks).items():
            wasted = picks - (with_it[name] - without.get(name, 0))
            # SW-71: a stance or technique outlasts the style, and then has a use for spare picks.
            is_idle = wasted > 0 if isinstance(build, Discipline) else wasted == picks
            if is_idle and name in without:
                which = f"{counted(wasted, 'pick')} of " if picks > 1 else ""
                yield (
                    f"{build.name}: {which}{ABILITIES[name].name} can add nothing in the style "
                    f"{quoted(style.name)}, as the level stops at {with_it[name]} (SW-67)"
                )


def _lesser_focuses(sheet: Sheet, style: Style) -> Iterator[str]:
    """Only the best type counts, so one that can never be the best is idle (SW-75)."""
    usual = levels_with(sheet, style)
    dice = {
        name: focus_die(sheet, ABILITIES[name], level)
        for name, level in usual.items()
        if ABILITIES[name].family == "focus"
    }
    if not dice:
        return
    best = max(dice, key=dice.__getitem__)
    for name, level in _highest(sheet, style).items():
        focus = ABILITIES[name]
        is_rival = focus.family == "focus" and name != best
        if is_rival and 6 < focus_die(sheet, focus, level) <= dice[best]:
            yield (
                f"{focus.name} can add nothing to {ABILITIES[best].name} in the style "
                f"{quoted(style.name)}, as only the best Focus counts (SW-75)"
            )


def _most_useful(sheet: Sheet, settings: Settings, ability: Ability, level: int) -> tuple[int, str]:
    """The highest level that makes a difference to this fighter, and why no higher one does."""
    if ability.family == "focus":
        die = f"{ability.attribute.capitalize()} d{sheet.trait(ability.attribute).sides}"
        return (focus_die(sheet, ability, level) - 6) // 2, f"its die is held to {die} (SW-75)"
    if ability is QINGGONG and not settings.wuxia:
        return 0, "Wuxia is off (SW-117)"
    if ability in (IGNORE_PAIN, VENGEANCE) and not sheet.wild_card:
        return 0, "one wound puts an Extra out (SW-18)"
    if ability is IGNORE_PAIN and (reliefs := sheet_index(sheet).get("wound-penalty")):
        left = max(MAX_WOUNDS - sum(amount for _, _, amount in reliefs), 0)
        return left, f"{reliefs[0][0].name} ignores the rest of the penalty (SW-49)"
    if ability is NATURAL_ARMOUR and all(
        any(getattr(piece, location) >= level for piece in sheet.armour) for location in LOCATIONS
    ):
        return 0, "the armour worn is as good everywhere (SW-87)"
    return level, ""
