"""The opening action: what it adds to initiative, and how it binds the first slot (FS-04)."""

from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.games.fading_suns.model.sheet import Fighter, Opening, State, Turn
from tracker.games.fading_suns.rules.initiative_rolls import score_of, score_text
from tracker.games.fading_suns.rules.slots import Cost, multiple_actions
from tracker.games.fading_suns.rules.stats import Modifiers, trait
from tracker.games.fading_suns.rules.wielding import Use, training_refusals

OPENING = "Opening action"
"""The key of a saved habit, so it keeps this spelling."""
RETIME = "retime"
NO_OPENING = "none"


def multiplier(state: State) -> int:
    return state.settings.initiative_multiplier if state.frenzy else 1  # FS-03, FS-20


def added_to_score(state: State, opening: Opening | None, actions: int) -> Modifiers:
    if opening is None:
        return multiple_actions(actions)
    rule = "FS-03" if state.frenzy else "FS-19"
    named = Modifier(opening.modifier * multiplier(state), opening.name, rule)
    return nonzero(named) + multiple_actions(actions)


def opening_of(use: Use | None) -> Opening | None:
    if use is None:
        return None
    return Opening(action=use.action.id, name=use.action.name, modifier=use.initiative)


def can_open(state: State, fighter: Fighter, use: Use) -> bool:
    fired = use.action.special == "hipshot" and fighter.condition.has_fired
    return not fired and not any(training_refusals(state, fighter, use.action))


def retimed(state: State, fighter: Fighter, use: Use | None) -> Turn:
    """The score worked out again from the same die and the wounds of that time."""
    turn = fighter.turn.change(opening=opening_of(use))
    if use is not None and turn.skill is not None:
        gain = total(trait(fighter, use.skill)) - total(trait(fighter, turn.skill))
        turn = turn.change(start=turn.start + gain, skill=use.skill)
    added = total(added_to_score(state, turn.opening, turn.declared))
    return turn.change(initiative=score_of(turn.start, turn.d20, added))


def named_modifier(fighter: Fighter) -> int:
    return fighter.turn.opening.modifier if fighter.turn.opening else 0


def is_in_time(fighter: Fighter, use: Use, cost: Cost) -> bool:
    """The first slot is bound to the speed of the opening that was named (FS-04)."""
    is_bound = cost.slot == 0 and use.action.special != "footwork"
    return not is_bound or use.initiative >= named_modifier(fighter)


def too_slow(state: State, fighter: Fighter, use: Use, cost: Cost) -> Refusal | None:
    if is_in_time(fighter, use, cost):
        return None
    opening = fighter.turn.opening
    reason = f"Slower than the opening {opening.name}" if opening else "Too slow for the first slot"
    label = f"Re-time to {score_text(retimed(state, fighter, use).initiative)}"
    named = use.id if use.initiative or not state.frenzy else NO_OPENING
    remedy = Shortcut(label, Move(fighter.id, RETIME, {OPENING: named}))
    return Refusal("FS-04", reason, remedy if can_open(state, fighter, use) else None)


def too_slow_for_a_power(fighter: Fighter, cost: Cost) -> Refusal | None:
    """A power has no initiative modifier, so a faster opening bars it as an attack (FS-04)."""
    opening = fighter.turn.opening
    if cost.slot != 0 or opening is None or opening.modifier <= 0:
        return None
    remedy = Shortcut("Re-time", Move(fighter.id, RETIME, {OPENING: NO_OPENING}))
    return Refusal("FS-04", f"Slower than the opening {opening.name}", remedy)


def opening_is_past(fighter: Fighter) -> Refusal | None:
    slots = fighter.turn.slots
    if slots and slots[0].status in ("coming", "held"):
        return None
    return Refusal("FS-04", "The first slot is past")
