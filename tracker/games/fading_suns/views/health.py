"""How hurt a fighter looks to the players."""

from tracker.engine.views.health import Health, those_true
from tracker.games.fading_suns.model.sheet import Fighter
from tracker.games.fading_suns.rules.stats import wound_penalty

_FALLEN = {
    "stable": Health("down", "Unconscious"),
    "dying": Health("down", "Dying"),
    "dead": Health("dead", "Dead"),
}


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.down:
        return _FALLEN[now.health]  # FS-31
    troubles = those_true(
        (now.prone, "Prone"), (now.gripped_by, "Gripped"), (now.off_balance.penalty, "Off balance")
    )
    if wound_penalty(fighter):  # FS-30
        return Health("badly hurt", "Wounded", troubles)
    if now.vitality < fighter.sheet.vitality:
        return Health("hurt", "Hurt", troubles)
    return Health("unhurt", "Unhurt", troubles)
