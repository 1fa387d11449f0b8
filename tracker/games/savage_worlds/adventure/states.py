"""Being Distracted and being Vulnerable: who is, what it costs, and how long (SA-10, SA-11)."""

from tracker.engine.state.effects import Effect, Ending
from tracker.engine.state.modifiers import Modifier
from tracker.games.savage_worlds.model.sheet import Fighter, Table

DISTRACTED = Effect(kind="distracted", label="Distracted", rule="SA-10")
VULNERABLE = Effect(kind="vulnerable", label="Vulnerable", rule="SA-11")


def is_distracted(fighter: Fighter) -> bool:
    return fighter.condition.bonds == "bound" or bool(fighter.effect(DISTRACTED.kind))  # SA-13


def is_vulnerable(fighter: Fighter) -> bool:
    now = fighter.condition  # SA-12, SA-13
    return now.stunned or now.bonds != "free" or bool(fighter.effect(VULNERABLE.kind))


def distraction(fighter: Fighter) -> tuple[Modifier, ...]:
    """Every Trait roll has it already."""
    return (Modifier(-2, DISTRACTED.label, DISTRACTED.rule),) if is_distracted(fighter) else ()


def against(foe: Fighter, *, drop: bool = False) -> tuple[Modifier, ...]:
    """For any action or attack on them, but never for resisting. The Drop takes its place."""
    is_open = is_vulnerable(foe) and not drop
    return (Modifier(2, VULNERABLE.label, VULNERABLE.rule),) if is_open else ()


def distract(table: Table, who: str) -> None:
    impose(table, who, DISTRACTED)


def make_vulnerable(table: Table, who: str) -> None:
    impose(table, who, VULNERABLE)


def impose(table: Table, who: str, state: Effect, ends: Ending | None = None) -> None:
    """Through their next turn or a held one, by default. A repeat renews it (SA-5)."""
    if table[who].out:
        return
    for effect in table[who].effects_of(state.kind):
        if effect.against is None:
            table.end_effect(who, effect)
    ends = ends or table.state.until_turn_ends(who, 0 if table[who].condition.hold else 1)
    table.add_effect(who, state.change(ends=ends))


def carry_hold(table: Table, who: str) -> None:
    """Used in a later round, a Hold counts as a turn again, but is not their next one (SA-5)."""
    if table[who].condition.hold and table[who].turn_round == table.state.round:
        _put_off(table, who, 1)


def end_held_turn(table: Table, who: str) -> None:
    """For a Hold that is lost, or used up without a turn (SA-5)."""
    if table[who].turn_round < table.state.round:
        _put_off(table, who, -1)
    turn = table[who].turns
    table.expire(lambda ends: ends.who == who and ends.at == "turn-end" and ends.count <= turn)


def _put_off(table: Table, who: str, turns: int) -> None:
    for state in (*table[who].effects_of(DISTRACTED.kind), *table[who].effects_of(VULNERABLE.kind)):
        if state.ends.at == "turn-end" and state.ends.count > table[who].turns:
            table.end_effect(who, state)
            later = state.ends.change(count=state.ends.count + turns)
            table.add_effect(who, state.change(ends=later))
