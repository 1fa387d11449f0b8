"""How the round looks: phase lanes for Frenzy, and a strip of scores for Pure and Book."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.play.order import focus_of
from tracker.engine.text import counted, signed
from tracker.engine.views.card import Status
from tracker.engine.views.timeline import Lane, Lanes, Lazy, Slot, Span, Strip, Timeline, Token
from tracker.games.fading_suns.model import sheet
from tracker.games.fading_suns.model.sheet import Fighter, Method, State
from tracker.games.fading_suns.rules import holding, simultaneity, slots
from tracker.games.fading_suns.rules.initiative_rolls import score_text
from tracker.games.fading_suns.turns import timeline

METHODS: dict[Method, str] = {
    "frenzy": "Swashbuckler Frenzy",
    "pure": "Mechanics Pure",
    "book": "Book",
}
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth")
_NUMBERS = ("one", "two", "three", "four", "five")
_EARLY = {
    "action": "jumped",
    "dodge": "dodged early",
    "parry": "parried early",
    "block": "blocked early",
    "resistance": "resisted early",
}


def _is_acting(state: State, fighter: Fighter) -> bool:
    return state.acting == fighter.id and not timeline.spent(state)


def statuses(state: State, fighter: Fighter) -> list[Status]:
    now = slots.due_slot(state, fighter) if _is_acting(state, fighter) else None
    return ["now" if at == now else slot.status for at, slot in enumerate(fighter.turn.slots)]


def jumpable(state: State, fighter: Fighter) -> sheet.Slot | None:
    """The slot that the next jump would use (FS-10, FS-11)."""
    if not state.frenzy or fighter.down or slots.holds(fighter):
        return None
    later = (slot for slot in fighter.turn.slots[1:] if slot.status == "coming")
    if may_jump(state, fighter):
        return next(later, None)
    return next((slot for slot in later if slot.phase < state.timeline.phase), None)


def may_jump(state: State, fighter: Fighter) -> bool:
    cost = slots.action_cost(state, fighter)
    return cost.how == "jump" and not cost.refusals


def _standing(state: State, fighter: Fighter) -> tuple[str, Literal["now", "strong", "plain"]]:
    """What the fighter could do at this phase."""
    if fighter.out:
        return ("Dead" if fighter.condition.health == "dead" else "Down"), "plain"
    if holding.on_last_call(state, fighter) and not simultaneity.answers(fighter):
        return "Last call", "now"
    if _is_acting(state, fighter):
        return ("May answer at once" if simultaneity.answers(fighter) else "Acting now"), "now"
    if slots.holds(fighter):
        return "Holding", "strong"
    if slots.due_slot(state, fighter) is not None:
        cost = slots.action_cost(state, simultaneity.at_snapshot(fighter), state.timeline.phase)
        return ("Due now" if cost.refusals else "Simultaneous"), "strong"
    if may_jump(state, fighter):
        return f"May jump at {signed(slots.jump_penalty(fighter).value)}", "strong"
    if penalty := fighter.condition.off_balance.penalty:
        return f"Off balance {signed(penalty)}", "plain"
    if (at := fighter.turn.first("coming")) is not None:
        return f"Due at {score_text(fighter.turn.slots[at].phase)}", "plain"
    return "No actions left", "plain"


def _spans(state: State, fighter: Fighter, last: int) -> Iterator[Span]:
    for slot in fighter.turn.slots:
        if slot.status == "spent" and slot.used_at is not None:
            yield Span(slot.used_at, slot.phase, "moved", _EARLY[slot.spent_on or "action"])
        elif slot.status == "held" and (ends := holding.hold_ends(state, fighter)) is not None:
            yield Span(slot.phase, ends, "held", f"held, lost at phase {ends}")
        elif slot.status == "held":
            yield Span(slot.phase, last, "held", "held this round")
    if (early := jumpable(state, fighter)) is not None:
        text = f"jump {signed(slots.jump_penalty(fighter).value)}"
        yield Span(early.phase + slots.JUMP_REACH, early.phase, "window", text, slots.PHASE)


def _marks(state: State, fighter: Fighter) -> Iterator[Slot]:
    for slot, status in zip(fighter.turn.slots, statuses(state, fighter), strict=True):
        if status == "spent" and slot.used_at is not None:
            yield from (Slot(slot.used_at, "spent"), Slot(slot.phase, "moved"))
        else:
            yield Slot(slot.phase, status)


def _figure(fighter: Fighter) -> str:
    return score_text(fighter.turn.initiative) if fighter.turn.slots else "–"


def _lanes(state: State, order: list[str], focus: int) -> Lanes:
    now = state.timeline.phase
    every = [slot for fighter in state.combatants for slot in fighter.turn.slots]
    first = max((max(slot.phase, slot.used_at or 0) for slot in every), default=1)
    last = min((slot.phase for slot in every), default=1)
    first, last = max(first, now, 1), min(last, now, 1)

    def lane(who: str) -> Lane:
        fighter = state[who]
        marks, spans = tuple(_marks(state, fighter)), tuple(_spans(state, fighter, last))
        return Lane(who, _figure(fighter), marks, spans, *_standing(state, fighter))

    return Lanes(first, last, now, Lazy(order, lane), focus, order)


def _token(state: State, fighter: Fighter) -> Token:
    each = statuses(state, fighter)
    telling: tuple[Status, ...] = ("now", "held", "coming")
    status = next((s for s in telling if s in each), "lost" if fighter.out else "spent")
    left = sum(s in telling for s in each)
    detail = f"{counted(left, 'action')} left" if left else ""
    return Token(fighter.id, _figure(fighter), status, _standing(state, fighter)[0], detail)


def _turn_text(state: State) -> str:
    if timeline.idles(state):
        return "Nobody is due"
    if state.active is None or timeline.spent(state):
        return "The round is played out" if timeline.upcoming(state) is None else ""
    fighter = state[state.active]
    if simultaneity.answers(fighter):
        return "May answer with the held action"
    if holding.on_last_call(state, fighter):
        return "Last call for the held action"
    if fighter.condition.snapshot is not None:
        return "Simultaneous action"
    at, count = slots.due_slot(state, fighter) or 0, len(fighter.turn.slots)
    if count > len(_NUMBERS):
        return f"Action {at + 1} of {count}"
    return f"{_ORDINALS[at]} action of {_NUMBERS[count - 1]}" if count > 1 else "Only action"


def _next_label(state: State, goes_on: bool) -> str:
    if timeline.idles(state):
        phase = state.timeline.phase - 1
        return "Last call" if holding.next_to_call(state, phase) else f"Phase {phase}"
    active = state.get(state.active)
    if active is not None and simultaneity.answers(active) and not active.down:
        return "Keep holding"
    if active is not None and holding.on_last_call(state, active):
        return "Let it go"
    return "Next" if goes_on or not timeline.spent(state) else "Next round"


def view(state: State) -> Timeline:
    order = timeline.order(state)
    focus = focus_of(state, order)
    word = "phase" if state.frenzy else "score"
    body: Lanes | Strip
    if state.frenzy:
        body = _lanes(state, order, focus)
    else:
        body = Strip(Lazy(order, lambda who: _token(state, state[who])), focus, order)
    then = timeline.upcoming(state, after_active=True)
    changing = state.settings.method != state.timeline.method
    return Timeline(
        f"Round {state.round} · {word.capitalize()} {score_text(state.timeline.phase)}",
        body,
        METHODS[state.timeline.method],
        note=f"{METHODS[state.settings.method]} from next round" if changing else "",
        turn=_turn_text(state),
        then=f"Then {word} {score_text(then[0])}" if then else f"Then round {state.round + 1}",
        then_who=then[1].id if then else None,
        next_label=_next_label(state, then is not None),
    )


def moment(state: State, who: str) -> str:
    return score_text(state.timeline.phase) if who else ""
