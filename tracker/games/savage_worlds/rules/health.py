"""How hurt a fighter looks to the players."""

from tracker.engine.play.conditions import visible_on
from tracker.engine.views.health import Grade, Health
from tracker.games.savage_worlds.model.sheet import Fighter
from tracker.games.savage_worlds.rules.conditions import CONDITIONS, SHAKEN

_BY_WOUNDS: tuple[tuple[Grade, str], ...] = (
    ("unhurt", "Unhurt"),
    ("hurt", "Wounded"),
    ("badly hurt", "Badly wounded"),
)


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.out:
        return Health("dead" if now.dead else "down", fallen_text(fighter))
    troubles = visible_on(CONDITIONS, fighter)
    if now.shaken and not now.wounds:
        return Health("hurt", SHAKEN.name, troubles[1:])
    return Health(*_BY_WOUNDS[min(now.wounds, 2)], troubles)


def fallen_text(fighter: Fighter) -> str:
    now = fighter.condition
    if now.dead or not fighter.sheet.wild_card:
        return "Dead" if now.dead else "Out"
    return "Bleeding Out" if now.bleeding_out else "Incapacitated"
