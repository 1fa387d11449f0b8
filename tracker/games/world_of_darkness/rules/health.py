"""How hurt a fighter looks to the players."""

from tracker.engine.play.conditions import visible_on
from tracker.engine.views.health import Health
from tracker.games.world_of_darkness.model.sheet import UNCONSCIOUS, Fighter
from tracker.games.world_of_darkness.rules import injury, stats
from tracker.games.world_of_darkness.rules.conditions import CONDITIONS


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.out:
        is_senseless = (now.passed_out or fighter.has(UNCONSCIOUS)) and not fighter.mortally_hurt
        word = "Unconscious" if is_senseless else injury.why_out(fighter)
        return Health("dead" if fighter.destroyed else "down", word)
    troubles = visible_on(CONDITIONS, fighter)
    if stats.wound_penalty(fighter):  # WD-27
        return Health("badly hurt", "Badly hurt", troubles)
    if now.marks:
        return Health("hurt", "Wounded" if now.marks > now.bashing else "Bruised", troubles)
    return Health("unhurt", "Unhurt", troubles)
