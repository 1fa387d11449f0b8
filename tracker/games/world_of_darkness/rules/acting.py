"""A turn's one action, and going without Defense: when they are refused, and paying for them."""

from tracker.engine.play.offers import refusals
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.games.world_of_darkness.model import terms
from tracker.games.world_of_darkness.model.sheet import SUBMISSION, Fighter, State, Table, set_turn
from tracker.games.world_of_darkness.rules import holds, injury, upkeep


def helpless_refusal(fighter: Fighter) -> Refusal | None:
    return Refusal("WD-29", f"{fighter.name} is helpless") if fighter.out else None


def spent_refusal(fighter: Fighter) -> Refusal | None:
    """There is no action left, in or out of the fighter's slot."""
    if fighter.turn.action == "spent":
        return Refusal("WD-3", "This turn’s action is spent")
    if fighter.turn.action == "lost":
        return Refusal("WD-30", "This turn’s action is lost")
    return no_actions_refusal(fighter)


def no_actions_refusal(fighter: Fighter) -> Refusal | None:
    if fighter.under(terms.NO_ACTIONS):
        return Refusal("WP-4", f"{fighter.name} can take no actions")
    return None


def mist_refusal(fighter: Fighter) -> Refusal | None:
    """Mist makes and suffers no physical attacks."""
    return Refusal("WP-4", f"{fighter.name} is mist") if fighter.under(terms.MIST) else None


def slot_refusal(state: State, fighter: Fighter) -> Refusal | None:  # WD-3, WD-4
    if fighter.turn.action == "ready" and state.active != fighter.id:
        return Refusal("WD-3", f"It is not {fighter.name}’s slot")
    return None


def immobilized_refusal(fighter: Fighter) -> Refusal | None:
    if not holds.is_immobilized(fighter):
        return None
    escape = Shortcut("Break free", Move(fighter.id, "break-free"))
    return Refusal("WD-24", "Immobilized: can only break free", escape)


def grapple_refusal(fighter: Fighter) -> Refusal | None:
    """A grappler's action is to overpower or to break free (WD-23)."""
    if not fighter.condition.holds:
        return None
    overpower = Shortcut("Overpower", Move(fighter.id, "overpower"))
    return immobilized_refusal(fighter) or Refusal("WD-23", "Not while grappling", overpower)


def action_refusals(state: State, fighter: Fighter) -> tuple[Refusal, ...]:
    found = helpless_refusal(fighter) or spent_refusal(fighter) or slot_refusal(state, fighter)
    return refusals([found])


def free_action_refusals(state: State, fighter: Fighter) -> tuple[Refusal, ...]:
    """For an action that needs the fighter free of any grapple."""
    return refusals((*action_refusals(state, fighter), grapple_refusal(fighter)))


def any_time_refusals(fighter: Fighter) -> tuple[Refusal, ...]:
    """For what spends the action without waiting for the slot."""
    return refusals((helpless_refusal(fighter) or spent_refusal(fighter), grapple_refusal(fighter)))


def lose_aim(table: Table, who: str) -> None:  # WD-16
    if table[who].condition.aim_turns:
        table.set(who, aim_turns=0, aim_at="")


def spend_action(
    table: Table,
    who: str,
    *,
    keeps_aim: bool = False,
    physical: bool = True,
    flees: bool = False,
    keeps_up: bool = False,
) -> bool:
    """Returns whether the fighter is still able to go through with it."""
    fighter = table[who]
    set_turn(table, who, action="spent")
    if not flees and fighter.under(terms.FLEEING):  # WP-4
        table.result(f"Warning: {fighter.name} is fleeing, and should only run or escape")
    if not keeps_up:
        upkeep.let_lapse(table, who)
    if not keeps_aim:
        lose_aim(table, who)
    for foe in fighter.partners:
        holds.change_hold(table, foe, who, pin_successes=0)  # WD-24
    if physical and fighter.has(SUBMISSION):
        table.note("Acting against a submission hold", "WD-88")
        injury.wound(table, who, 1, "lethal")
    return fighter.out or not table[who].out


def no_defense_refusal(fighter: Fighter) -> Refusal | None:
    gone = fighter.turn.defense == "gone"
    return Refusal("WD-12", "Already without Defense this turn") if gone else None


def exposure_refusal(fighter: Fighter) -> Refusal | None:  # WD-12, WD-40
    if fighter.turn.defense == "used":
        return Refusal("WD-12", "Defense is already used this turn")
    in_stance = Refusal("WD-12", "Cannot be Exposed in a stance") if fighter.turn.stance else None
    return no_defense_refusal(fighter) or in_stance


def expose(table: Table, who: str) -> None:
    table.require(exposure_refusal(table[who]))
    set_turn(table, who, defense="gone")
    table.note(f"{table[who].name} has no Defense for the rest of the turn", "WD-12")
