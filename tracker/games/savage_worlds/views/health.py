"""How hurt a fighter looks to the players."""

from tracker.engine.views.health import Grade, Health, those_true
from tracker.games.savage_worlds.model.sheet import Fighter
from tracker.games.savage_worlds.views.card import fallen_text

_BY_WOUNDS: tuple[tuple[Grade, str], ...] = (
    ("unhurt", "Unhurt"),
    ("hurt", "Wounded"),
    ("badly hurt", "Badly wounded"),
    ("badly hurt", "Badly wounded"),
)


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.out:
        return Health("dead" if now.dead else "down", fallen_text(fighter))
    troubles = those_true(
        (now.shaken, "Shaken"),
        (now.fatigue == 1, "Fatigued"),
        (now.fatigue > 1, "Exhausted"),
        (now.prone, "Prone"),
        (now.grappled_by, "Grappled"),
    )
    if now.shaken and not now.wounds:
        return Health("hurt", "Shaken", troubles[1:])
    return Health(*_BY_WOUNDS[now.wounds], troubles)
