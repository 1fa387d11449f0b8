"""How the order of play looks."""

from tracker.engine.play.order import focus_of
from tracker.engine.text import number
from tracker.engine.views.card import Status
from tracker.engine.views.timeline import Lazy, Strip, Timeline, Token
from tracker.games.world_of_darkness.model.sheet import Fighter, State
from tracker.games.world_of_darkness.rules import injury
from tracker.games.world_of_darkness.turns import initiative, timeline

_STATUSES: dict[str, Status] = {
    "ready": "coming",
    "holding": "held",
    "spent": "spent",
    "lost": "lost",
}


def standing(state: State, fighter: Fighter) -> tuple[Status, str]:
    if fighter.out:
        return "lost", injury.why_out(fighter)
    action = fighter.turn.action
    if action == "ready" and state.acting == fighter.id:
        return "now", "Acting now"
    return _STATUSES[action], "Action lost" if action == "lost" else action.capitalize()


def _up_next(state: State) -> Fighter | None:
    waiting = (
        *(state[w] for w in state.timeline.interrupted[::-1]),
        *timeline.still_to_come(state),
    )
    able = (f for f in waiting if f.turn.has_action and not f.out)
    return next((fighter for fighter in able if fighter.id != state.active), None)


def _turn_text(state: State) -> str:
    if timeline.idles(state):
        return "Last call for held actions"
    return "A held action" if state.timeline.interrupted else "One action"


def view(state: State) -> Timeline:
    order, upcoming = initiative.order(state), _up_next(state)

    def token(fighter: Fighter) -> Token:
        return Token(fighter.id, number(fighter.condition.initiative), *standing(state, fighter))

    ids = [fighter.id for fighter in order]
    return Timeline(
        f"Turn {state.round}",
        Strip(Lazy(order, token), focus_of(state, ids), ids),
        "Initiative is rolled once; a changed total re-sorts",
        turn=_turn_text(state),
        then="Then" if upcoming else f"Then turn {state.round + 1}",
        then_who=upcoming.id if upcoming else None,
    )


def moment(state: State, who: str) -> str:
    return number(state[who].condition.initiative)[:4] if who in state else ""
