"""The shapes that several multi-attacks share. Each is one action (WD-42)."""

from collections.abc import Sequence
from dataclasses import replace

from tracker.engine.modifiers import Modifier, nonzero
from tracker.engine.moves import Refusal
from tracker.engine.questions import Option
from tracker.games.world_of_darkness import arms
from tracker.games.world_of_darkness.blow import Blow
from tracker.games.world_of_darkness.sheet import Fighter
from tracker.games.world_of_darkness.styles import Declaration

_ORDINALS = ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth")
SECOND_TARGET = "Second target"


def second(blow: Blow) -> Blow:
    return blow.plus(Modifier(-1, "Second attack", blow.rule))


def twice(declared: Declaration) -> list[Blow]:
    """WD-51, WD-100."""
    return [declared.first, second(declared.first)]


def with_other_hand(blow: Blow) -> Blow:
    """WD-19, WD-120: a second attack, with the weapon that the first did not use."""
    others = [arm for arm in arms.held(blow.attacker) if arm.id != blow.arm.id]
    return second(replace(blow, arm=others[0] if others else blow.arm))


def has_two_pistols(fighter: Fighter) -> bool:
    return [arm.weapon.kind for arm in arms.held(fighter)] == ["pistol", "pistol"]


def extras(declared: Declaration, what: str, trait: str, most: int) -> list[Blow]:
    """WD-68, WD-93: up to a trait less 2, at −1, −2, −3, and −1 more off the first target."""
    first, rule = declared.first, declared.first.rule
    allowed = getattr(first.attacker.sheet, trait) - 2
    count = declared.table.amount(
        declared.who, what, 1, len(_ORDINALS), min(allowed, most), rule=rule
    )
    if count > allowed:
        limit = f"{trait.capitalize()} allows {max(allowed, 0)} {what.lower()}"
        declared.table.require(Refusal(rule, limit))
    blows = []
    for number, ordinal in enumerate(_ORDINALS[:count], 1):
        target = declared.pick(f"{ordinal} target", first.target.id)
        moved = Modifier(-(target.id != first.target.id), "Another target", rule)
        later = Modifier(-number, f"{ordinal} attack", rule)
        blows.append(replace(first, target=target).plus(later, *nonzero(moved)))
    return blows


def needs_three(trait: str, rule: str, fighter: Fighter) -> Refusal | None:
    if getattr(fighter.sheet, trait) > 2:
        return None
    return Refusal(rule, f"Needs {trait.capitalize()} 3 for an extra attack")


def others(declared: Declaration, what: str, default: Sequence[str] = ()) -> list[Fighter]:
    """Any number of further targets, foes first."""
    state, first = declared.table.state, declared.first
    rest = [f for f in state.combatants if f.id not in (declared.who, first.target.id)]
    rest.sort(key=lambda fighter: fighter.side == first.attacker.side)
    options = [Option(fighter.id, fighter.name) for fighter in rest if not fighter.destroyed]
    if not options:
        return []
    chosen = declared.table.several(declared.who, what, options, default, rule=first.rule)
    return [state[who] for who in chosen]


def burst(blow: Blow, rounds: int, bonus: int) -> Blow:
    """WD-17."""
    return replace(blow, burst=True, rounds=rounds).plus(Modifier(bonus, "Burst", "WD-17"))
