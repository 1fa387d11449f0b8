"""How a fighter looks to the players."""

from tracker.engine.views.health import Health, those_true
from tracker.games.gurps.model.sheet import Fighter
from tracker.games.gurps.rules import stats


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.out:
        return Health("dead" if now.status == "dead" else "down", now.status.capitalize())
    troubles = those_true(
        (fighter.stunned, "Stunned"),
        (now.crippled or now.severed, "Crippled"),
        (stats.tired(fighter), "Tired"),
        (fighter.grappled, "Pinned" if fighter.pinned else "Grappled"),
    )
    if stats.reeling(fighter):  # GU-26
        return Health("badly hurt", "Reeling", troubles)
    if now.hp < fighter.sheet.max_hp:
        return Health("hurt", "Injured", troubles)
    return Health("unhurt", "Unhurt", troubles)
