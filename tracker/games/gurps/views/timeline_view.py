"""How the order of play looks."""

from tracker.engine.play.order import focus_of
from tracker.engine.text import dotted
from tracker.engine.views.timeline import Lazy, Strip, Timeline, Token
from tracker.games.gurps.actions import waiting
from tracker.games.gurps.model.sheet import QUARTERS, Fighter, State
from tracker.games.gurps.rules import acting, stats
from tracker.games.gurps.turns import timeline
from tracker.games.gurps.views import card


def _token(state: State, fighter: Fighter) -> Token:
    who, speed, wait = (
        fighter.id,
        f"{stats.speed_in_order(fighter) / QUARTERS:g}",
        fighter.turn.wait,
    )
    if fighter.out:
        return Token(who, speed, "lost", fighter.condition.status.capitalize())
    linked = dotted(*(card.link_text(state, link) for link in fighter.condition.links))
    if who == state.active:
        return Token(who, speed, "now", linked or "Acting now")
    if wait:
        return Token(who, speed, "held", f"Wait: {waiting.RESPONSES[wait.response]}")
    text = "Stunned" if fighter.stunned else linked or card.maneuver_text(fighter) or "Yet to act"
    return Token(who, speed, "spent" if fighter.turn_round >= state.round else "coming", text)


def view(state: State) -> Timeline:
    ranked = timeline.order(state)
    upcoming = timeline.upcoming(state, ranked)
    ids = [fighter.id for fighter in ranked]
    return Timeline(
        f"Second {state.round}",
        Strip(Lazy(ranked, lambda fighter: _token(state, fighter)), focus_of(state, ids), ids),
        "Each shows the maneuver that governs its defenses",
        turn=_turn_text(state[state.active]) if state.active else "",
        then="Then" if upcoming else f"Then second {state.round + 1}",
        then_who=upcoming.id if upcoming else None,
    )


def _turn_text(fighter: Fighter) -> str:
    if fighter.turn.maneuver != "none":
        return acting.NAMES[fighter.turn.maneuver]
    return "Stunned: must Do Nothing" if fighter.stunned else "One maneuver"
