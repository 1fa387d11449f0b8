"""Whether a state from outside hangs together well enough for the rules to run on it."""

from collections.abc import Iterator
from itertools import chain

from tracker.engine.abilities import validation as ability_validation
from tracker.engine.errors import BadInput
from tracker.engine.game import AnyGame
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.facts import ENGAGED, subjects
from tracker.engine.state.names import repeated
from tracker.engine.text import quoted

_SUBJECTS = {"fight": 0, "combatant": 1, "pair": 2, "directed pair": 2}


def check(game: AnyGame, state: AnyState) -> None:
    """Raises BadInput at the first error."""
    for error in chain(_errors(game, state), _bench_errors(game, state)):
        raise BadInput(error)


def _bench_errors(game: AnyGame, state: AnyState) -> Iterator[str]:
    """The benched must be able to return, whoever is then left in the fight."""
    if not state.bench:
        return
    for who in repeated([each.id for each in state.everyone]):
        yield f"Two combatants have the id {quoted(who)}."
    yield from _errors(game, state.of_the_bench())


def _errors(game: AnyGame, state: AnyState) -> Iterator[str]:
    sides = [side.name for side in state.sides]
    for name in repeated(sides):
        yield f"Two sides are named {quoted(name)}."
    for who in repeated([combatant.id for combatant in state.combatants]):
        yield f"Two combatants have the id {quoted(who)}."
    if state.active is not None and state.active not in state:
        yield f"The active combatant, {quoted(state.active)}, is not in the fight."
    if (state.stage == "setup") != (state.round == 0):
        yield f"The stage is {state.stage}, but the round is {state.round}."
    for combatant in state.combatants:
        if combatant.side not in sides:
            yield f"{combatant.name} is on a side, {quoted(combatant.side)}, that the fight lacks."
        for effect in combatant.effects:
            named = [w for w in (effect.source, effect.against, effect.ends.who) if w is not None]
            unanchored = effect.ends.at.startswith("turn") and effect.ends.who is None
            if unanchored or any(who not in state for who in named):
                yield f"{combatant.name}’s {quoted(effect.label)} names nobody in the fight."
    known = {fact.id: fact for fact in (ENGAGED, *game.facts)}
    for key, value in state.facts.items():
        fact, about = known.get(key.partition(":")[0]), subjects(key)
        if fact is None or not fact.fits(value) or len(about) not in (0, _SUBJECTS[fact.about]):
            yield f"The remembered fact {quoted(key)} is not one that this game has."
        if any(who not in state for who in about):
            yield f"The remembered fact {quoted(key)} names nobody in the fight."
    yield from ability_validation.errors(game.abilities, state)
    yield from game.validate(state)
