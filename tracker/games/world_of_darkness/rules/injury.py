"""The Health track, and what follows a wound: knockouts, knockdowns and lost actions."""

from tracker.engine.state.effects import Effect
from tracker.games.world_of_darkness.model import terms
from tracker.games.world_of_darkness.model.gear import HARMS, Harm
from tracker.games.world_of_darkness.model.sheet import (
    RESILIENCE,
    UNCONSCIOUS,
    Fighter,
    Table,
    set_turn,
)
from tracker.games.world_of_darkness.rules import holds, rolls
from tracker.games.world_of_darkness.rules.spending import check

Marks = dict[Harm, int]
TURNS_TO_WORSEN = 20  # WD-28


def marks_of(fighter: Fighter) -> Marks:
    return {harm: getattr(fighter.condition, harm) for harm in HARMS}


def marked(marks: Marks, health: int, amount: int, harm: Harm) -> Marks:
    """The track after the damage, which is marked a point at a time (WD-26)."""
    track = dict(marks)
    for _ in range(amount):
        if sum(track.values()) < health:
            track[harm] += 1
        elif mildest := next((kind for kind in HARMS[:2] if track[kind]), None):
            track[mildest] -= 1
            track["lethal" if mildest == "bashing" and harm != "aggravated" else "aggravated"] += 1
    return track


def why_out(fighter: Fighter) -> str:
    """Why someone is helpless, or nothing (WD-28, WD-29)."""
    now, kindred = fighter.condition, fighter.sheet.kindred
    if fighter.destroyed:
        return "Final Death" if kindred else "Dead"
    if now.staked:
        return "Staked, in torpor"  # WP-10
    if fighter.mortally_hurt:
        return "In torpor" if kindred else "Out, stabilized" if now.stabilized else "Dying"
    if now.passed_out:
        return "Out until healed"
    if effect := fighter.effect(UNCONSCIOUS):
        return f"Out until turn {effect.ends.count} ends"
    return "Bound" if now.bound else ""


def wound(table: Table, who: str, amount: int, harm: Harm) -> None:
    fighter = table[who]
    if harm == "aggravated" and fighter.has(RESILIENCE):
        used = fighter.condition.resilience_used
        if softened := min(amount, max(fighter.sheet.resilience - used, 0)):
            table.set(who, resilience_used=used + softened)
            table.note(f"Resilience turns {softened} aggravated to lethal", "WD-33")
            wound(table, who, softened, "lethal")
            amount -= softened
    if amount:
        before = table[who]
        _set_marks(table, who, marked(marks_of(before), before.health, amount, harm))
        table.result(f"{fighter.name} takes {amount} {harm}")
        settle(table, before)


def _set_marks(table: Table, who: str, marks: Marks) -> None:
    table.set(who, **{str(harm): count for harm, count in marks.items()})


def settle(table: Table, before: Fighter) -> None:
    """Bring everything into line with a changed track."""
    who = before.id
    _reapply_lost_boxes(table, who)
    fighter = table[who]
    now = fighter.condition
    if now.passed_out and _severity(fighter) < _severity(before):
        table.set(who, passed_out=False)  # WD-28: out until healed
    if not fighter.mortally_hurt and (now.stabilized or now.dying_turns):
        table.set(who, stabilized=False, dying_turns=0)
    if table[who].out:
        _collapse(table, who)
    if (why := why_out(table[who])) != why_out(before):
        table.result(f"{fighter.name}: {why or 'back in the fight'}")


def _severity(fighter: Fighter) -> int:
    now = fighter.condition
    return now.bashing + 2 * now.lethal + 3 * now.aggravated


def _reapply_lost_boxes(table: Table, who: str) -> None:
    """The marks in boxes that are gone are applied again (WD-33)."""
    fighter = table[who]
    excess = fighter.condition.marks - fighter.health
    if excess <= 0:
        return
    marks, lost = marks_of(fighter), Marks()
    for harm in HARMS:
        lost[harm] = min(marks[harm], excess)
        marks[harm] -= lost[harm]
        excess -= lost[harm]
    for harm in reversed(HARMS):
        marks = marked(marks, fighter.health, lost[harm], harm)
    _set_marks(table, who, marks)
    table.note("Marks in the lost boxes are applied again", "WD-33")


def _collapse(table: Table, who: str) -> None:  # WD-29
    holds.release(table, who)
    table.set(who, prone=True, aim_turns=0, aim_at="")
    if table[who].turn.action == "holding":
        set_turn(table, who, action="lost")


def knock_out(
    table: Table, who: str, turns: int, rule: str, by: str | None = None, how: str = ""
) -> None:
    """Someone already out for longer stays so (WD-30)."""
    before, ends = table[who], table.state.until_round_ends(turns)
    if (earlier := before.effect(UNCONSCIOUS)) and earlier.ends.count > ends.count:
        return
    table.end_effects(who, UNCONSCIOUS)
    effect = Effect(kind=UNCONSCIOUS, label="Unconscious", rule=rule, ends=ends)
    table.add_effect(who, effect.change(source=by, item=how))
    settle(table, before)


def stays_conscious(table: Table, who: str, rule: str) -> bool:
    """Roll Stamina, with no wound penalty (WD-27)."""
    rolled = check(table, who, rolls.STAMINA, "Stamina", rule, "stamina", hurt_counts=False)
    return rolled.successes > 0


def may_pass_out(fighter: Fighter) -> bool:  # WD-28
    return fighter.condition.marks >= fighter.health and not (fighter.sheet.kindred or fighter.out)


def roll_for_full_track(table: Table, who: str) -> None:
    """At their own slot, a mortal with a full track rolls to stay conscious (WD-28)."""
    fighter = table[who]
    if not may_pass_out(fighter):
        return
    with table.aside(who, "fights to stay conscious"):
        if stays_conscious(table, who, "WD-28"):
            table.result("stays up")
        else:
            table.set(who, passed_out=True)
            settle(table, fighter)


def is_dying(fighter: Fighter) -> bool:
    spared = fighter.sheet.kindred or fighter.condition.stabilized or fighter.destroyed
    return fighter.mortally_hurt and not spared


def bleed(table: Table, who: str) -> None:
    """One more turn of dying (WD-28)."""
    turns = table[who].condition.dying_turns + 1
    table.set(who, dying_turns=turns % TURNS_TO_WORSEN)
    if turns >= TURNS_TO_WORSEN:
        with table.aside(who, "is dying"):
            table.note("One lethal becomes aggravated", "WD-28")
            wound(table, who, 1, "lethal")


def lose_action(table: Table, who: str) -> None:  # WD-30
    fighter = table[who]
    if fighter.turn.has_action:
        set_turn(table, who, action="lost")
        table.result(f"{fighter.name} loses this turn’s action")
    else:
        table.set(who, next_action_lost=True)
        table.result(f"{fighter.name} loses next turn’s action")


def roll_knockdown(table: Table, who: str) -> None:  # WD-22
    if table[who].out or table[who].under(terms.MIST):
        return
    result = check(table, who, rolls.KNOCKDOWN, "Knockdown", "WD-22", "dexterity", "athletics")
    if result.successes:
        table.result(f"{table[who].name} stays up")
        return
    knock_down(table, who)
    if result.dramatic and table[who].sheet.armour is None:
        wound(table, who, 1, "bashing")


def knock_down(table: Table, who: str) -> None:  # WD-22
    table.put(
        table[who].with_condition(prone=True, aim_turns=0, aim_at="").with_turn(knocked_down=True)
    )
    table.result(f"{table[who].name} is knocked down")
    if table[who].turn.has_action:
        lose_action(table, who)


def heal(table: Table, who: str, amount: int, kinds: tuple[Harm, ...]) -> None:
    before = table[who]
    marks = marks_of(before)
    for harm in kinds:
        healed = min(marks[harm], amount)
        marks[harm] -= healed
        amount -= healed
        if healed:
            table.result(f"{before.name} heals {healed} {harm}")
    _set_marks(table, who, marks)
    settle(table, before)
