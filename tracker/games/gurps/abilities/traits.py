"""The attributes and skills that a row can roll, and how such a roll is planned and judged."""

from collections.abc import Iterator
from typing import Any

from tracker.engine.abilities.rules import Term
from tracker.engine.abilities.use import Attempt, Degree
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.modifiers import Modifier
from tracker.games.gurps.model.sheet import Fighter, Sheet, Table
from tracker.games.gurps.rules import roll_names, stats
from tracker.games.gurps.rules.rolls import Check

ATTRIBUTES = tuple(Term(name.lower(), name) for name in ("DX", "ST", "IQ", "HT", "Will", "Per"))
_SKILL = "skill:"


def skills_of(sheet: Any) -> Iterator[Term]:
    for skill in sheet.skills if isinstance(sheet, Sheet) else ():
        yield Term(_SKILL + skill.name, skill.name)


def level_of(fighter: Fighter, id: str) -> Modifier:
    for each in ATTRIBUTES:
        if each.id == id:
            return stats.attribute(fighter, each.label)
    return stats.skill_or(fighter, id.removeprefix(_SKILL))


def plan(table: Table, attempt: Attempt) -> Roll[Any] | None:
    fighter = table[attempt.who]
    level = level_of(fighter, attempt.check.trait)
    lines = [Modifier(attempt.check.modifier, "Modifier")]
    if foe := table.state.get(fighter.turn.evaluating):
        reads = table.toggle(fighter.id, "to-read-foe", f"To read {foe.name}", rule="GU-37")
        lines.append(Modifier(3 * reads, "Evaluate", "GU-37"))
    if level.stat in ("st", "ht", "will", "per") or table.state.active != fighter.id:  # GU-23
        roll = stats.resistance(fighter, roll_names.named_for(level), "GU-06", level, *lines)
        return stats.no_nuisance(fighter, roll)
    return stats.skill_roll(table.state, fighter, level, "GU-06", lines)


def judge(table: Table, plan: Roll[Any], check: Check) -> Degree:
    return Degree(check.success, check.critical_success, max(check.margin, 1), check.margin, check)
