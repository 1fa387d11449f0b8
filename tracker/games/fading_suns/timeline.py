"""The countdown: who is next, holding and forfeiting, and the turn of the round."""

from collections.abc import Sequence

from tracker.engine.moves import Refusal
from tracker.games.fading_suns import initiative, injury, simultaneity, slots
from tracker.games.fading_suns.sheet import (
    Countdown,
    Fighter,
    OffBalance,
    SlotStatus,
    State,
    Table,
    Turn,
)


def order(state: State) -> list[str]:
    def rank(fighter: Fighter) -> tuple[bool, int, int]:
        return not fighter.turn.slots, -fighter.turn.initiative, -fighter.sheet.wits

    return [fighter.id for fighter in sorted(state.combatants, key=rank)]


def upcoming(state: State, *, after_active: bool = False) -> tuple[int, Fighter] | None:
    """FS-05: the highest unspent slot and its owner, so that empty phases are skipped."""
    best, found = None, None
    for fighter in state.combatants:
        passing = after_active and fighter.id == state.active
        for slot in fighter.turn.slots:
            if slot.status == "coming" and not (passing and slot.phase >= state.timeline.phase):
                rank = slots.precedence(state, fighter, slot.phase)
                if not fighter.out and (best is None or rank > best):
                    best, found = rank, (slot.phase, fighter)
                break
    return found


def spent(state: State) -> bool:
    if state.active is None or state[state.active].out:
        return True
    return slots.on_the_floor(state) is None and not simultaneity.answers(state[state.active])


def _give_floor(table: Table, who: str) -> None:
    """For effects, a combatant's turn is the first of their slots to come up in a round."""
    if table[who].turn_round < table.state.round:
        table.start_turn(who)
    elif table.state.active != who:
        table.end_turn()
        table.update(active=who)


def call_holder(table: Table) -> bool:
    """FS-09: a holder who has just been hit is asked before the count goes on."""
    holder = next(filter(simultaneity.answers, table.state.combatants), None)
    if holder is not None:
        _give_floor(table, holder.id)
    return holder is not None


def call_next(table: Table) -> bool:
    """Count down to whoever is next. Returns False if the round has run out."""
    if call_holder(table):
        return True
    if (found := upcoming(table.state)) is None:
        return False
    phase, fighter = found
    if phase != table.state.timeline.phase:
        table.set_timeline(phase=phase)
    _give_floor(table, fighter.id)
    if table.state.frenzy:
        for holder in table.state.combatants:
            if slots.holds(holder) and slots.due_slot(table.state, holder) is not None:
                _lapse(table, holder, "as the next slot’s phase begins")
    return True


def _lapse(table: Table, holder: Fighter, when: str) -> None:
    """FS-09, FS-10."""
    kept = [s.change(status="lost") if s.status == "held" else s for s in holder.turn.slots]
    table.put(holder.with_turn(slots=kept))
    with table.aside(holder.id, "loses the held action"):
        table.note(f"A held action is lost {when}", "FS-09")


def not_due(state: State, fighter: Fighter) -> Refusal | None:
    """FS-12: only a slot that has come up can be held, never a jumped one."""
    if slots.due_slot(state, fighter) is None or fighter.down:
        return Refusal("FS-09", "No slot has come up")
    return None


def _set_aside(table: Table, who: str, status: SlotStatus) -> None:
    """Every slot that has come up, or for a GM who overrules, the next."""
    now = table.state.timeline.phase
    first = table[who].turn.first("coming")
    for at, slot in enumerate(table[who].turn.slots):
        if slot.status == "coming" and (at == first or slot.phase >= now):
            table.put(table[who].with_slot(at, status=status))
    table.set_timeline(since=now)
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
    """FS-09, FS-10, FS-20."""
    table.entry(who, "holds")
    _set_aside(table, who, "held")
    table.result(hold_text(table.state, table[who]))


def forfeit(table: Table, who: str) -> None:
    """FS-08."""
    table.entry(who, "lets the action go")
    table.note("The slot is lost, with no other penalty", "FS-08")
    _set_aside(table, who, "lost")


def advance(table: Table) -> None:
    before = table.state
    if before.active is not None and not before[before.active].out:
        if simultaneity.answers(before[before.active]):
            simultaneity.catch_up(table, before.active)
        elif slots.on_the_floor(before):
            forfeit(table, before.active)
    simultaneity.tidy(table)
    if table.state.decided and not before.decided:
        return
    if not call_next(table):
        _end_round(table)
        start_round(table)


def _end_round(table: Table) -> None:
    table.end_turn()
    for fighter in table.state.combatants:
        if slots.holds(fighter):
            _lapse(table, fighter, "as the round ends")
        if not fighter.out and fighter.turn_round < table.state.round:
            table.skip_turn(fighter.id)
        injury.bleed(table, fighter.id)
    table.end_round()


def _for_new_round(state: State, fighter: Fighter) -> Fighter:
    now, changes = fighter.condition, dict[str, object]()
    # FS-14, FS-15: off balance carries over once, if nothing has suffered it.
    carried = now.off_balance.round >= state.round - 1 and not now.off_balance.suffered
    if now.off_balance.penalty and not (carried and state.frenzy):
        changes["off_balance"] = OffBalance()
    if any(each.attacks for each in now.weapons):
        changes["weapons"] = [each.change(attacks=0) for each in now.weapons]
    if fighter.out and now.turn.slots:
        changes["turn"] = Turn()
    return fighter.with_condition(**changes) if changes else fighter


def start_round(table: Table) -> None:
    """FS-01: initiative is set anew, by the method now chosen."""
    table.start_round()
    table.update(timeline=Countdown(method=table.state.settings.method))
    table.update(combatants=[_for_new_round(table.state, f) for f in table.state.combatants])
    initiative.roll_initiative(table, [fighter.id for fighter in table.state.standing()])
    call_next(table)


def join(table: Table, newcomers: Sequence[str]) -> None:
    """FS-06: the slots that the count has passed are lost."""
    initiative.roll_initiative(table, newcomers)
    for who in newcomers:
        for at, slot in enumerate(table[who].turn.slots):
            if slot.phase > table.state.timeline.phase:
                table.put(table[who].with_slot(at, status="lost"))


def recount(table: Table) -> None:
    """After a change of initiative, a countdown that has yet to start does so from the top."""
    if table.state.stage == "fighting" and table.state.timeline.since is None:
        call_next(table)


def change_opening(table: Table, who: str) -> None:
    initiative.rename_opening(table, who)
    recount(table)
