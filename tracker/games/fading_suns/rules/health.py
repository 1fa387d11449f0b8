"""How hurt a fighter looks to the players."""

from tracker.engine.play.conditions import visible_on
from tracker.engine.views.health import Health
from tracker.games.fading_suns.model.sheet import Fighter
from tracker.games.fading_suns.rules.conditions import CONDITIONS
from tracker.games.fading_suns.rules.stats import penalty_at

_FALLEN = {
    "stable": Health("down", "Unconscious"),
    "dying": Health("down", "Dying"),
    "dead": Health("dead", "Dead"),
}


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.down:
        return _FALLEN[now.health]  # FS-31
    troubles = visible_on(CONDITIONS, fighter)
    if penalty_at(fighter.condition.vitality):  # FS-30
        return Health("badly hurt", "Wounded", troubles)
    if now.vitality < fighter.sheet.vitality:
        return Health("hurt", "Hurt", troubles)
    return Health("unhurt", "Unhurt", troubles)
