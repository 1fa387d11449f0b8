"""Setting initiative: opening actions, the grid, slots and re-timing."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.play.questions import Option
from tracker.engine.state.modifiers import total
from tracker.engine.state.moves import NOBODY, Refusal
from tracker.engine.text import signed
from tracker.games.fading_suns.model import terms
from tracker.games.fading_suns.model.content import SKILLS, UsedSkill
from tracker.games.fading_suns.model.sheet import (
    MAX_INITIATIVE,
    Fighter,
    Opening,
    Slot,
    State,
    Table,
    Turn,
)
from tracker.games.fading_suns.model.wording import trait_name
from tracker.games.fading_suns.rules import feats, initiative_rolls, openings, rolls
from tracker.games.fading_suns.rules.initiative_rolls import (
    Initiative,
    InitiativeRoll,
    score_of,
    score_text,
)
from tracker.games.fading_suns.rules.slots import MOST_ACTIONS
from tracker.games.fading_suns.rules.stats import frenzy_traits, trait, wounds
from tracker.games.fading_suns.rules.wielding import Use, all_uses, plain_attack

_ACTIONS = "Actions"
"""The key of a saved habit, so it keeps this spelling."""
_SLOT_GAP = 10  # FS-05


class _Declaration(Struct, frozen=True):
    opening: Opening | None
    actions: int = 1
    skill: str = "fight"
    followed: UsedSkill | None = None
    """The same skill, if it follows the opening."""


def _ask_opening(table: Table, who: str) -> Use | None:
    """The chip for the opening. In Frenzy, one with no modifier is the same as none (FS-04)."""
    state, fighter, frenzy = table.state, table[who], table.state.frenzy
    counting = (use for use in all_uses(state, fighter) if not frenzy or use.initiative)
    uses = [use for use in counting if openings.can_open(state, fighter, use)]
    actions, times = [use.action.id for use in uses], openings.multiplier(state)
    options = [Option(openings.NO_OPENING, "None")]
    for use in uses:
        name = use.name if actions.count(use.action.id) > 1 else use.action.name
        options.append(Option(use.id, name, signed(use.initiative * times)))
    chosen = table.option(
        who, openings.OPENING, "Opening action", options, rule="FS-04", remember=True
    )
    return None if chosen == openings.NO_OPENING else next(use for use in uses if use.id == chosen)


def _declare(table: Table, who: str) -> _Declaration:
    use = None if table[who].turn.borrowed else _ask_opening(table, who)  # FS-17
    if table.state.frenzy:
        return _Declaration(openings.opening_of(use))
    counts = [Option(str(count), str(count)) for count in range(1, MOST_ACTIONS + 1)]
    actions = int(table.option(who, _ACTIONS, "Actions", counts, rule="FS-19", remember=True))
    likely = use or plain_attack(table.state, table[who])
    usual: UsedSkill = likely.skill if likely else "fight"
    of_powers = (p.roll.plus for p in table[who].sheet.powers if p.roll.plus in feats.SKILLS)
    skills = [Option(id, trait_name(id)) for id in dict.fromkeys((*SKILLS, usual, *of_powers))]
    skill = table.option(who, "skill", "Skill", skills, usual, rule="FS-20", advanced=True)
    return _Declaration(openings.opening_of(use), actions, skill, usual if skill == usual else None)


def _plan(state: State, fighter: Fighter, declared: _Declaration) -> InitiativeRoll:
    added = openings.added_to_score(state, declared.opening, declared.actions)
    kind: type[InitiativeRoll]
    if state.frenzy:
        kind, rule = initiative_rolls.FrenzyRoll, "FS-02"
        own = frenzy_traits(fighter) + added
    elif state.timeline.method == "pure":
        kind, rule = initiative_rolls.PureRoll, "FS-18"
        own = trait(fighter, "wits", rule) + trait(fighter, declared.skill, rule)
        own += fighter.bonuses(terms.GOALS)
    else:
        kind, rule = initiative_rolls.BookScore, "FS-19"
        own = trait(fighter, declared.skill, rule) + added
    modifiers = own + fighter.bonuses(terms.INITIATIVE) + wounds(fighter)
    return kind(
        who=fighter.id,
        id=rolls.INITIATIVE,
        what="Initiative",
        rule=rule,
        modifiers=modifiers,
        added=total(added),
    )


def _phases(state: State, initiative: int, actions: int) -> Sequence[int]:
    """The slots: every 10 phases in Frenzy, else all at the score (FS-05, FS-06, FS-20)."""
    if state.frenzy:
        return range(initiative, 0, -_SLOT_GAP) or [0]
    return [initiative] * actions


def _turn(state: State, fighter: Fighter, declared: _Declaration, rolled: Initiative) -> Turn:
    added = total(openings.added_to_score(state, declared.opening, declared.actions))
    initiative = score_of(rolled.start, rolled.d20, added)
    slots = [Slot(phase=phase) for phase in _phases(state, initiative, declared.actions)]
    if fighter.turn.borrowed:
        slots[0] = slots[0].change(status="spent")  # FS-17
    return Turn(
        initiative=initiative,
        start=rolled.start,
        d20=rolled.d20,
        skill=declared.followed,
        opening=declared.opening,
        declared=declared.actions,
        slots=tuple(slots),
    )


def roll_initiative(table: Table, fighters: Sequence[str]) -> None:
    """One grid for all of them, each row with its opening action."""
    table.entry(NOBODY, f"Initiative, round {table.state.round}")
    start = len(table.trail)  # The chips of the last round's grenades stay out of the grid.
    declared = [_declare(table, who) for who in fighters]
    state = table.state
    rows = [(state[who], declaration) for who, declaration in zip(fighters, declared, strict=True)]
    rolled = table.rolls(
        "initiative",
        "Initiative",
        [_plan(state, *row) for row in rows],
        review=True,
        order=True,
        chips_from=start,
    )
    for (fighter, declaration), outcome in zip(rows, rolled, strict=True):
        table.set(fighter.id, turn=_turn(state, fighter, declaration, outcome))
    first = max((table[who] for who in fighters), key=lambda f: (f.turn.initiative, f.sheet.wits))
    table.result(f"{first.name} leads at {score_text(first.turn.initiative)}")


def _lay_slots(table: Table, who: str) -> None:
    """Move the slots to suit a new total. What was spent stays spent."""
    state, turn = table.state, table[who].turn
    now = state.timeline.phase if state.timeline.last_played is not None else None
    slots = []
    for at, phase in enumerate(_phases(state, turn.initiative, max(len(turn.slots), 1))):
        slot = turn.slots[at].change(phase=phase) if at < len(turn.slots) else Slot(phase=phase)
        if slot.status == "held" and now is not None and phase < now:
            slot = slot.change(status="coming")
        elif slot.status == "coming" and now is not None and phase > now:
            slot = slot.change(phase=now)  # The count never goes back.
        slots.append(slot)
    table.put(table[who].with_turn(slots=slots))


def adopt_score(table: Table, who: str) -> None:
    """The GM has corrected the initiative, so the slots and any re-timing follow from that."""
    turn = table[who].turn
    added = total(openings.added_to_score(table.state, turn.opening, turn.declared))
    table.put(table[who].with_turn(start=turn.initiative - added, d20=None, skill=None))
    _lay_slots(table, who)


def reorder(table: Table, who: str, anchor: str, order: list[str]) -> None:
    """One point to the far side of the anchor's score, since equal scores may be simultaneous."""
    score = table[anchor].turn.initiative
    score += 1 if order.index(anchor) < order.index(who) else -1
    if table[who].turn.slots and table[anchor].turn.slots and abs(score) < MAX_INITIATIVE:
        table.result(f"Initiative {score_text(table[who].turn.initiative)} → {score_text(score)}")
        table.put(table[who].with_turn(initiative=score))
        adopt_score(table, who)


def rename_opening(table: Table, who: str) -> None:
    """Name another opening: any until the countdown starts, then only a slower one (FS-04)."""
    use, before = _ask_opening(table, who), table[who]
    turn = openings.retimed(table.state, before, use)
    is_faster = (use.initiative if use else 0) > openings.named_modifier(before)
    if is_faster and table.state.timeline.last_played is not None:
        table.require(Refusal("FS-04", "The countdown has started"))
    table.entry(who, f"re-times for {use.action.name}" if use else "names no opening action")
    table.note("The first slot’s action sets the initiative", "FS-04")
    was, now = score_text(before.turn.initiative), score_text(turn.initiative)
    table.result(f"Initiative {was} → {now}")
    table.set(who, turn=turn)
    _lay_slots(table, who)
