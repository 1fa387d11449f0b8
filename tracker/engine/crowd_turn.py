"""A crowd's turns as one step: each member recovers and attacks, and only a player is asked."""

from collections.abc import Mapping

from tracker.engine.actions import Action, maneuver
from tracker.engine.asking import Stop
from tracker.engine.crowds import standing_crowd
from tracker.engine.encounter import AnyState
from tracker.engine.errors import BadInput
from tracker.engine.game import AnyGame
from tracker.engine.moves import Move, Refusal
from tracker.engine.offers import Offer
from tracker.engine.questions import Question, Throw
from tracker.engine.runner import is_spent, release_the_fallen
from tracker.engine.table import AnyTable
from tracker.engine.targets import TARGET, last_target, likely_targets
from tracker.engine.values import record

MANEUVER = "Crowd’s maneuver"
HOLDS_BACK = ""
"""The target of a member who is to pass."""
_MOST_REMEDIES = 3


@record()
class Orders:
    offer: str
    targets: Mapping[str, str]
    """By member, in roster order."""


def can_act_as_one(state: AnyState) -> bool:
    who = state.active if state.stage == "fighting" else None
    return who is not None and not state[who].out and len(standing_crowd(state, who)) > 1


def maneuvers(game: AnyGame, state: AnyState, who: str) -> list[Offer]:
    """What a whole crowd can be told to do: whatever is on the action bar."""
    return [offer for offer in game.offers(state, who) if offer.quick]


def usual_orders(game: AnyGame, state: AnyState, who: str) -> Orders:
    """The last ones, less the fallen on either side. A crowd with none spreads out."""
    members, offers = standing_crowd(state, who), [o.id for o in maneuvers(game, state, who)]
    foes = [foe.id for foe in state.foes(who)]
    remembered = {member.habits.get(MANEUVER) for member in members}
    targets = {
        member.id: HOLDS_BACK
        if not foes or last_target(member) == HOLDS_BACK
        else likely_targets(state, member.id, foes)[0]
        for member in members
    }
    return Orders(next((o for o in offers if o in remembered), offers[0]), targets)


def crowd_turn(name: str, orders: Orders) -> Action:
    """It goes on for as long as the next to act is a member who has not yet."""

    def perform(table: AnyTable) -> None:
        due = [who for who in orders.targets if who in table.state]
        if table.state.stage != "fighting" or table.state.active not in due:
            raise BadInput(f"It is not the turn of {name}.")
        for who in due:
            table.keep_habit(who, MANEUVER, orders.offer)
            table.keep_habit(who, TARGET, orders.targets[who])
        shown: tuple[list[Question], Throw | None] = [], None
        while (who := table.state.active) in due:
            due.remove(who)
            before, waited = table.state, table.waited
            table.trail, table.previewed = [], None
            if orders.targets[who] != HOLDS_BACK:
                _act(table, who, orders.offer, orders.targets[who])
            release_the_fallen(table, before)
            goes_on = not table.state.decided and _hand_on(table, who, due)
            if table.waited > waited:
                shown = table.trail, table.previewed
            if not goes_on:
                break
        table.trail, table.previewed = shown  # The last turn that needed a person.

    return Action(f"{name} crowd", perform, ends_turn=True)


def _act(table: AnyTable, who: str, offer: str, target: str) -> None:
    """What the rules refuse is met with their own way round, such as closing in or reloading."""
    is_there = target in table.state and not table[target].out
    ordered = move = Move(who, offer, {TARGET: target} if is_there else {})
    tried: list[Move] = []
    while len(tried) <= 2 * _MOST_REMEDIES and not is_spent(table.game, table.state):
        tried.append(move)
        refusal = _attempt(table, move)
        if table.state.active != who or (refusal is None and move is ordered):
            return
        remedy = refusal.remedy if refusal else None
        if refusal is None:
            move = ordered
        elif remedy and not remedy.scarce and remedy.move not in tried:
            move = remedy.move
        else:
            table.entry(who, "cannot do as ordered")
            table.result(refusal.reason)
            if refusal.rule:
                table.note(refusal.reason, refusal.rule)
            return


def _attempt(table: AnyTable, move: Move) -> Refusal | None:
    """A move that is refused leaves no trace."""
    rewind = table.checkpoint()
    try:
        action = maneuver(table.game, table.state, move)
        table.presume(move.who, {key.what: answer for key, answer in action.answers.items()})
        action.perform(table)
    except BadInput as error:
        rewind()
        return Refusal("", str(error))
    except Stop as stop:
        if not isinstance(stop.at, Refusal):
            raise
        rewind()
        return stop.at
    return None


def _hand_on(table: AnyTable, who: str, due: list[str]) -> bool:
    """End a member's turn. Returns whether another's has begun; anyone else's is left to Next."""
    game, this_round = table.game, table.state.round
    if table.state.active != who:
        return table.state.active in due
    if any(game.call_up(table, member) for member in due):
        return True
    was_spent, rewind = is_spent(game, table.state), table.checkpoint()

    def is_still_theirs() -> bool:
        return table.state.active in due and table.state.round == this_round

    try:
        game.advance(table)
    except Stop:
        if is_still_theirs() or not was_spent:
            raise
    else:
        if is_still_theirs() or not was_spent:
            return is_still_theirs()
    rewind()
    return False
