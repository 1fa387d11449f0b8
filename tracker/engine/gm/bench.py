"""The bench, where an absent player's character waits out the fight exactly as hurt as they are."""

from tracker.engine.errors import BadInput
from tracker.engine.fight import validation
from tracker.engine.fight.actions import Action
from tracker.engine.fight.game_table import GameTable
from tracker.engine.gm import membership
from tracker.engine.limits import MAX_COMBATANTS
from tracker.engine.state.effects import Effect
from tracker.engine.state.encounter import AnyState, Combatant
from tracker.engine.state.names import unique_names


def send(*absent: str) -> Action:
    def perform(table: GameTable) -> None:
        if len(table.state.bench) + len(absent) > MAX_COMBATANTS:
            raise BadInput(f"The bench holds at most {MAX_COMBATANTS:,} combatants.")
        for who in absent:
            _seat(table, who)
        validation.check(table.game, table.state)

    return Action("Bench", perform)


def _seat(table: GameTable, who: str) -> None:
    if who not in (before := table.state):
        raise BadInput("That combatant has already left the fight.")
    table.entry(who, "is benched")
    left: Combatant = table.game.turns.sitting_out(membership.take_out(table, who))
    own = [_alone(before, effect, who) for effect in left.effects if effect.against is None]
    table.update(bench=(*table.state.bench, left.change(effects=own)))


def _alone(state: AnyState, effect: Effect, who: str) -> Effect:
    """Anyone else may be gone by their return, so another's turn is counted in rounds."""
    for other in (effect.source, effect.ends.who):
        if other is not None and other != who:
            effect = membership.effect_without(state, effect, other, None)
    return effect


def bring_back(who: str) -> Action:
    """They take a place in the order as any latecomer does, but no second turn in a round."""

    def perform(table: GameTable) -> None:
        state = table.state
        back = next((each for each in state.bench if each.id == who), None)
        if back is None:
            raise BadInput("That combatant is no longer on the bench.")
        membership.require_room(state, 1)
        names = [each.name for each in state.combatants]
        name = unique_names([back.name], names)[0] if back.name in names else back.name
        table.update(
            combatants=(*state.combatants, back.change(name=name)),
            bench=[each for each in state.bench if each is not back],
        )
        validation.check(table.game, table.state)
        table.entry(who, "is back in the fight")
        table.expire(lambda ends: ends.at == "round-end" and ends.count < state.round)
        if state.stage != "setup" and not table[who].out:
            table.game.turns.join(table, [who])

    return Action("Bring Back", perform)
