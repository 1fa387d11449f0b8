"""What keeps a fighter from acting or moving: being helpless, entangled or slowed (SP-21)."""

from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.model.sheet import Fighter, Skill
from tracker.games.savage_worlds.model.words import PHYSICAL_SKILLS, TraitName


def _refusal(fighter: Fighter, switch: str, what: str) -> Refusal | None:
    found = fighter.bonuses(switch)
    return Refusal("SP-21", f"{found[0].label}: {what}") if found else None


def is_helpless(fighter: Fighter) -> bool:
    """Foes then have the Drop."""
    return fighter.has_clause("helpless")


def action_refusal(fighter: Fighter) -> Refusal | None:
    """For free attacks too."""
    if fighter.condition.stunned:
        return Refusal("SA-12", "Stunned: cannot move or act")
    return _refusal(fighter, "helpless", "cannot move or act")


def movement_refusal(fighter: Fighter) -> Refusal | None:
    now = fighter.condition
    if now.stunned or now.bonds != "free":
        return action_refusal(fighter) or Refusal("SA-13", f"{now.bonds.capitalize()}: cannot move")
    if not fighter.has_clause("helpless", "cannot-move", "moving-is-an-action"):
        return None
    # A move that was paid for with the turn's other actions may go on after them.
    is_paid = now.moved or now.ran
    is_too_late = now.shaken or now.free_actions_only or (now.turn == "acted" and not is_paid)
    slowed = _refusal(fighter, "moving-is-an-action", "moving takes an action")
    stuck = action_refusal(fighter) or _refusal(fighter, "cannot-move", "cannot move")
    return stuck or (slowed if is_too_late else None)


def is_physical(trait: TraitName | Skill) -> bool:
    return (trait.name.casefold() if isinstance(trait, Skill) else trait) in PHYSICAL_SKILLS


def physical_refusal(fighter: Fighter) -> Refusal | None:
    """For whatever rolls Fighting, Shooting or Throwing."""
    barred = _refusal(fighter, "no-physical-skills", "cannot use Agility or Strength skills")
    return bound_refusal(fighter) or barred


def bound_refusal(fighter: Fighter) -> Refusal | None:
    is_bound = fighter.condition.bonds == "bound"
    return Refusal("SA-13", "Bound: no physical action but breaking free") if is_bound else None
