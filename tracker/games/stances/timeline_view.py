"""How the order of play looks."""

from tracker.engine.play.order import focus_of
from tracker.engine.views.timeline import Lazy, Strip, Timeline, Token
from tracker.games.stances import timeline
from tracker.games.stances.sheet import State


def view(state: State) -> Timeline:
    order = timeline.order(state)
    side = state.side_number(state[state.active].side) if state.active else None
    upcoming = timeline.proposal(state, side, besides=state.active)

    def token(place: int) -> Token:
        fighter = state[order[place]]
        if fighter.out:
            return Token(fighter.id, "–", "lost", "Down")
        if fighter.condition.gone:
            return Token(fighter.id, str(place + 1), "spent", "Gone")
        if fighter.id == state.active:
            return Token(fighter.id, str(place + 1), "now", "Acting now")
        if fighter is upcoming:
            return Token(fighter.id, str(place + 1), "coming", "Proposed next")
        return Token(fighter.id, "–", "coming", "Still to go")

    focus = focus_of(state, order)
    return Timeline(
        f"Round {state.round}",
        Strip(Lazy(range(len(order)), token), focus, order),
        "Everyone goes once; you choose who is next",
        turn=f"{state.stance(state[state.active]).name} stance" if state.active else "",
        then="Then" if upcoming else f"Then round {state.round + 1}",
        then_who=upcoming.id if upcoming else None,
    )
