"""The Stop Hit (GU-53): a waiting fighter strikes into a melee attack on him."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.play.questions import Option, Reaction
from tracker.games.gurps import blows, body, declaring, guard, landing, reach, stats, strikes, turns
from tracker.games.gurps.blows import Approach, Blow
from tracker.games.gurps.facts import DISTANCE
from tracker.games.gurps.landing import Rolled
from tracker.games.gurps.sheet import State, Table

STOP_HIT = Reaction("stop-hit", "Stop Hit", "GU-53")


def _possible(state: State, attack: Blow) -> Blow | None:
    fighter = state[attack.target]
    if attack.strike.gun or not fighter.turn.wait or fighter.turn.wait.response != "stop-hit":
        return None
    if guard.helpless(state, fighter, guard.threat_of(state, attack)):
        return None
    approach = Approach(yards=stats.step(fighter))
    melee = (s for s in (strikes.usual(fighter), *strikes.strikes(fighter)) if not s.gun)
    counters = (Blow(fighter.id, attack.who, strike, approach) for strike in melee)
    return next((counter for counter in counters if reach.sound(state, counter)), None)


def meet(table: Table, attacks: Sequence[Blow]) -> list[Rolled]:
    """All the blows, defended but yet to land; or none, if there is no Stop Hit."""
    if not attacks or (counter := _possible(table.state, attacks[0])) is None:
        return []
    who, foe = counter.who, counter.target
    option = Option("strike", "Stop Hit", f"at {blows.attack_roll(table.state, counter).total}")
    prompt = f"{table[foe].name} attacks {table[who].name}, who is waiting for it."
    if not table.react(who, STOP_HIT, [option], prompt=prompt, decline="Keep waiting"):
        return []
    counter = _declare(table, counter)
    theirs = landing.roll_to_hit(table, attacks[0])
    with table.aside(who, f"Stop Hit on {table[foe].name}"):
        own = landing.roll_to_hit(table, counter)
    met = [landing.defend(table, _raced(*pair))[0] for pair in ((theirs, own), (own, theirs))]
    return [*met, *landing.exchange(table, attacks[1:])]


def _declare(table: Table, counter: Blow) -> Blow:
    who, melee = counter.who, declaring.melee_only("feint")
    turns.take(table, who, "attack")
    counter = replace(
        counter, strike=declaring.ask_strike(table, who, counter.strike, no_guns=melee)
    )
    apart = table.state.fact(DISTANCE, who, counter.target)
    table.require(reach.beyond(table.state, counter, apart))
    counter = declaring.ask_options(table, counter, 0)
    body.step(table, who, counter.target, reach.gap(counter.strike, apart))
    return counter


def _raced(incoming: Rolled, answer: Rolled) -> Rolled:
    """Whoever missed, or hit by no more, defends worse against the other's blow."""
    if answer.hits and answer.check.margin > incoming.check.margin:
        return incoming
    return replace(incoming, threat=replace(incoming.threat, outraced_with=answer.blow.strike.item))
