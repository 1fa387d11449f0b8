"""How a fighter looks to the players."""

from tracker.engine.play.conditions import visible_on
from tracker.engine.views.health import Health
from tracker.games.gurps.model.sheet import Fighter
from tracker.games.gurps.rules import stats
from tracker.games.gurps.rules.conditions import CONDITIONS


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.out:
        return Health("dead" if now.status == "dead" else "down", now.status.capitalize())
    troubles = visible_on(CONDITIONS, fighter)
    if stats.reeling(fighter):  # GU-26
        return Health("badly hurt", "Reeling", troubles)
    if now.hp < fighter.sheet.max_hp:
        return Health("hurt", "Injured", troubles)
    return Health("unhurt", "Unhurt", troubles)
