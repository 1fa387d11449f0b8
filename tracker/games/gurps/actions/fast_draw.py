"""Fast-Draw (GP-20)."""

import re

from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier
from tracker.games.gurps.model.gear import Weapon
from tracker.games.gurps.model.sheet import Fighter, Table
from tracker.games.gurps.rules import bonuses, stats
from tracker.games.gurps.rules.rolls import Check

_SKILL = re.compile(r"fast[- ]draw(?:/tl\d*)?\s*(?:\((.*)\))?", re.IGNORECASE)
_SPILLED = "spilled"


def _level(fighter: Fighter, weapon: Weapon, *, reloads: bool) -> Modifier | None:
    """A speciality must fit the weapon, or what it is loaded with."""
    load = "arrow" if weapon.gun and weapon.gun.bow else "ammo"
    fits = load if reloads else f"{weapon.name} {weapon.skill}".casefold()
    found = (_SKILL.fullmatch(skill.name) for skill in fighter.sheet.skills)
    names = [each[0] for each in found if each and (each[1] or "").casefold() in fits]
    return stats.best(*stats.skills(fighter, *names)) if names else None


def attempt(table: Table, who: str, weapon: Weapon, *, reloads: bool) -> Check | None:
    """None if it is not tried. A reload has one try, as it begins."""
    fighter = table[who]
    level = _level(fighter, weapon, reloads=reloads)
    if level is None or (reloads and fighter.held(weapon.name).reloading):
        return None
    if not table.toggle(who, "fast-draw", "Fast-Draw", True, rule="GP-20"):
        return None
    lines = bonuses.of(fighter, bonuses.FAST_DRAW)
    return table.roll(stats.skill_roll(table.state, fighter, level, "GP-20", lines))


def spilled(fighter: Fighter, weapon: Weapon) -> Effect | None:
    return next((e for e in fighter.effects_of(_SPILLED) if e.item == weapon.name), None)


def spill(table: Table, who: str, weapon: Weapon) -> None:
    label = f"{weapon.name}: ammunition spilled"
    effect = Effect(kind=_SPILLED, label=label, rule="GP-20", item=weapon.name, use="picked up")
    table.add_effect(who, effect)
    table.result("spills all the ammunition")


def gather(table: Table, who: str, weapon: Weapon) -> None:
    if effect := spilled(table[who], weapon):
        table.end_effect(who, effect)
