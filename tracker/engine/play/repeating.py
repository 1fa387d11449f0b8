"""Each combatant's last attack, with the options chosen for it, so that one key repeats it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tracker.engine.play.questions import (
    Amount,
    Choice,
    Question,
    Several,
    Target,
    Targets,
    Throw,
    Toggle,
    Words,
)
from tracker.engine.play.table import AnyTable
from tracker.engine.play.targets import TARGET, last_target
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.facts import Fact
from tracker.engine.state.moves import Answer, Move

LAST_ATTACK = "Last attack"
"""The key of a saved habit."""


@cache
def _stored() -> TypeAdapter[tuple[str, dict[str, Answer]]]:
    return TypeAdapter(tuple[str, dict[str, Answer]])


def remember_attack(
    table: AnyTable,
    move: Move,
    asked: Sequence[Question],
    facts: Sequence[Fact[Any]],
    *,
    is_power: bool = False,
) -> None:
    """A power, or whatever had a target and a roll. Facts are remembered anyway, as they stand."""
    own = [question for question in asked if question.key.who == move.who]
    declared = list(takewhile(lambda question: not isinstance(question, Throw), own))
    is_aimed = any(_is_aim(each) for each in declared)
    if (is_power or (is_aimed and len(declared) < len(own))) and move.who in table.state:
        of_facts = {fact.id for fact in facts}
        chips = {
            chip.key.id: chip.value
            for chip in reversed(declared)
            if isinstance(chip, Choice | Several | Toggle | Amount | Words | Target)
            if not isinstance(chip, Target) or (is_power and chip.key.id != TARGET)
            if chip.changed and chip.key.id not in of_facts and not _is_one_off(chip)
        }
        table.keep_habit(move.who, LAST_ATTACK, _stored().dump_json((move.offer, chips)).decode())


def _is_aim(chip: Question) -> bool:
    return isinstance(chip, Targets) or (isinstance(chip, Target) and chip.key.id == TARGET)


def _is_one_off(chip: Question) -> bool:
    if not isinstance(chip, Choice | Several):
        return chip.once
    chosen = chip.value if isinstance(chip, Several) else (chip.value,)
    # Nobody ticked is an answer about where people stand too.
    return any(option.once for option in chip.options if option.id in chosen or not chosen)


def last_attack(state: AnyState, who: str) -> Move | None:
    """On the same targets, while they stand."""
    target = state.get(last_target(state[who]))
    aimed = {TARGET: target.id} if target and not target.out else {}
    with suppress(ValidationError):
        offer, chips = _stored().validate_json(str(state[who].habits.get(LAST_ATTACK, "")))
        chips = _without_the_fallen(state, chips)
        by_id = {_id_of(label): answer for label, answer in chips.items()}
        return Move(who, offer, {**by_id, **chips, **aimed})
    return None


def _without_the_fallen(state: AnyState, chips: dict[str, Answer]) -> dict[str, Answer]:
    """Where all who were ticked have fallen, the chip opens on its default."""
    fallen = {each.id for each in state.combatants if each.out}
    kept: dict[str, Answer] = {}
    for id, answer in chips.items():
        if isinstance(answer, tuple) and fallen.intersection(answer):
            kept |= {id: left} if (left := tuple(a for a in answer if a not in fallen)) else {}
        elif answer not in fallen:
            kept[id] = answer
    return kept


def _id_of(label: str) -> str:
    """Format 1 stored chips by label. An id is that label, or it in lower case with hyphens."""
    return re.sub(r"[^a-z0-9]+", "-", label.lower()).strip("-")
