"""An action is whatever one step does: a maneuver, Next, or one of the GM's edits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field
from itertools import islice

from tracker.engine.errors import BadInput
from tracker.engine.fight import gm_offers
from tracker.engine.game import AnyGame
from tracker.engine.play.offers import Offer
from tracker.engine.play.questions import Key
from tracker.engine.play.repeating import remember_attack
from tracker.engine.play.table import AnyTable
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.model import figure
from tracker.engine.state.moves import NOBODY, Answer, Move
from tracker.engine.values import record

LAST_OFFER = "Last maneuver"
MOST_QUICK = 7


@record()
class Action:
    name: str
    """It names the step for Undo."""
    perform: Callable[[AnyTable], None]
    answers: Mapping[Key, Answer] = field(default_factory=dict)
    move: Move | None = None
    instant: bool = True
    moves_on: bool = True
    """If it leaves the active combatant with nothing to do, Next follows by itself."""
    ends_turn: bool = False
    """Like a maneuver, it goes on to whatever Next has to ask."""
    title: str = ""
    """For the dialog, in place of the log's headline."""


def offers_of(game: AnyGame, state: AnyState, who: str) -> Iterator[Offer]:
    if who == NOBODY:
        yield from game.controls(state)
    elif who in state:
        yield from game.offers(state, who)
        yield from gm_offers.offers()


@figure
def quick_offers(state: AnyState, game: AnyGame) -> Sequence[Offer]:
    """Those of whoever is acting that have a number key."""
    offers = game.offers(state, state.acting) if state.acting else ()
    return [*islice((offer for offer in offers if offer.quick), MOST_QUICK)]


def find_offer(game: AnyGame, state: AnyState, move: Move) -> Offer:
    for offer in offers_of(game, state, move.who):
        if offer.id == move.offer:
            return offer
    raise BadInput("That maneuver is no longer on offer.")


def maneuver(game: AnyGame, state: AnyState, move: Move) -> Action:
    first = find_offer(game, state, move)

    def perform(table: AnyTable) -> None:
        # A card corrected mid-maneuver may have changed the offer.
        offer = first if table.state is state else find_offer(game, table.state, move)
        if not offer.anytime:
            _require_fighting(table.state)
        table.require(*offer.refusals)
        if offer.quick and not offer.instant and move.who in table.state:
            table.keep_habit(move.who, LAST_OFFER, offer.id)
        asked = len(table.trail)
        offer.perform(table, move.who)
        if not table.automatic:
            remember_attack(table, move, table.trail[asked:])

    given = {**first.answers, **move.answers}
    answers = {Key(move.who, what): answer for what, answer in given.items()}
    return Action(first.label, perform, answers, move, first.instant)


def _require_fighting(state: AnyState) -> None:
    if state.stage == "setup":
        raise BadInput("The fight has not begun.")
    if state.stage == "over":
        raise BadInput("The fight is over. Choose Play On to continue it.")


def _next(table: AnyTable) -> None:
    if not table.state.standing():
        raise BadInput(
            "Nobody is standing." if table.state.combatants else "Add a combatant first."
        )
    if table.state.stage == "setup":
        table.update(stage="fighting")
        table.game.begin(table)
    else:
        _require_fighting(table.state)
        table.game.advance(table)


NEXT = Action("Next", _next, moves_on=False)
BEGIN = Action("Begin", _next, moves_on=False)


def next_action(state: AnyState) -> Action:
    return BEGIN if state.stage == "setup" else NEXT
