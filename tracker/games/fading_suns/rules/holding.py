"""Slots that are not used when they come up: held, forfeited or lapsed."""

from tracker.engine.state.moves import Refusal
from tracker.games.fading_suns.model.sheet import Fighter, SlotStatus, State, Table
from tracker.games.fading_suns.rules import simultaneity, slots


def not_due(state: State, fighter: Fighter) -> Refusal | None:
    """Only a slot that has come up can be held, never a jumped one (FS-12)."""
    if slots.due_slot(state, fighter) is None or fighter.out:
        return Refusal("FS-09", "No slot has come up")
    return None


def _set_aside(table: Table, who: str, status: SlotStatus) -> None:
    """Every slot that has come up, or for a GM who overrules, the next."""
    now = table.state.timeline.phase
    first = table[who].turn.first("coming")
    for at, slot in enumerate(table[who].turn.slots):
        if slot.status == "coming" and (at == first or slot.phase >= now):
            table.put(table[who].with_slot(at, status=status))
    table.set_timeline(last_played=now, last_calls=())
    simultaneity.catch_up(table, who)


def hold_ends(state: State, fighter: Fighter) -> int | None:
    """The phase at which an action held now would be lost, or None for the round's end."""
    later = (s for s in fighter.turn.slots if s.status == "coming")
    phases = (slot.phase for slot in later if slot.phase < state.timeline.phase)
    return next(phases, None) if state.frenzy else None


def hold_text(state: State, fighter: Fighter) -> str:
    phase = hold_ends(state, fighter)
    return "lost as the round ends" if phase is None else f"lost as phase {phase} begins"


def hold(table: Table, who: str) -> None:
    """Keep the slot that has come up, for when someone else acts (FS-09, FS-10, FS-20)."""
    table.entry(who, "holds")
    _set_aside(table, who, "held")
    table.result(hold_text(table.state, table[who]))


def forfeit(table: Table, who: str) -> None:
    """Lose the slot that has come up (FS-08)."""
    table.entry(who, "lets the action go")
    table.note("The slot is lost, with no other penalty", "FS-08")
    _set_aside(table, who, "lost")


def next_to_call(state: State, phase: int | None) -> Fighter | None:
    """A holder who is owed a last call before this phase, or the round's end (FS-09, FS-10)."""

    def would_lapse(holder: Fighter) -> bool:
        at = holder.turn.first("coming")
        return phase is None or (
            state.frenzy and at is not None and holder.turn.slots[at].phase >= phase
        )

    holders = (each for each in state.combatants if slots.holds(each) and not each.out)
    owed = (h for h in holders if h.id not in state.timeline.last_calls and would_lapse(h))
    return max(owed, key=lambda holder: holder.sheet.wits, default=None)  # FS-07


def on_last_call(state: State, fighter: Fighter) -> bool:
    is_called = state.active == fighter.id and fighter.id in state.timeline.last_calls
    return is_called and slots.holds(fighter)


def lapse(table: Table, holder: Fighter, when: str) -> None:
    """Lose an action that was held too long (FS-09, FS-10)."""
    kept = [
        slot.change(status="lost", lapsed=True) if slot.status == "held" else slot
        for slot in holder.turn.slots
    ]
    table.put(holder.with_turn(slots=kept))
    with table.aside(holder.id, "loses the held action"):
        table.note(f"A held action is lost {when}", "FS-09")


def rewind(table: Table, phase: int) -> list[Fighter]:
    """Take the count back to a phase that it has passed. Returns those who hold again there."""
    if phase <= table.state.timeline.phase:
        return []
    table.set_timeline(phase=phase)
    table.update(active=None)
    holders = [f for f in table.state.combatants if slots.lapsed_hold(f, phase) is not None]
    for holder in holders:
        table.put(slots.as_at(holder, phase))
    return holders


def note_regained(table: Table, holders: list[Fighter]) -> None:
    for holder in holders:
        table.note(f"At phase {table.state.timeline.phase}, {holder.name} still holds", "FS-09")


def make_active(table: Table, who: str) -> None:
    """For effects, a combatant's turn is the first of their slots to come up in a round."""
    if table[who].turn_round < table.state.round:
        table.start_turn(who)
    elif table.state.active != who:
        table.end_turn()
        table.update(active=who)


def call_holder(table: Table) -> bool:
    """A holder who has just been hit is asked before the count goes on (FS-09)."""
    holder = next(filter(simultaneity.answers, table.state.combatants), None)
    if holder is not None:
        make_active(table, holder.id)
    return holder is not None
