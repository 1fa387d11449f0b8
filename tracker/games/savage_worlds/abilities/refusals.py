"""This game's own reasons why a power cannot be used now."""

from tracker.engine.state.abilities import Power
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.abilities import recovery, traits
from tracker.games.savage_worlds.model.sheet import State
from tracker.games.savage_worlds.rules import injury

_RULE = "SP-22"


def refusal(state: State, who: str, power: Power) -> Refusal | None:
    """Nobody rolls to go berserk twice, or to regenerate with no wound."""
    fighter = state[who]
    if power.trigger in (injury.WOUNDED, injury.SHAKEN) and any(
        e.item == power.name for e in fighter.effects
    ):
        return Refusal(_RULE, f"{power.name} is already in force")
    is_wounded = fighter.condition.wounds or (fighter.out and not fighter.sheet.wild_card)
    if not is_wounded and any(
        outcome.kind == recovery.REGENERATION.id for outcome in power.outcomes
    ):
        return Refusal(_RULE, f"{fighter.name} has no wound")
    return traits.refusal(fighter, power.roll.trait)
