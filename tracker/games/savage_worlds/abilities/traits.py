"""The Traits that a row can roll, and how such a roll is planned and judged."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tracker.engine.abilities.rules import Term
from tracker.engine.abilities.use import FAILURE, Attempt, Degree
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.savage_worlds.house.levels import bonuses
from tracker.games.savage_worlds.model.sheet import Fighter, Sheet, Skill, Table
from tracker.games.savage_worlds.model.words import TRAITS, TraitName
from tracker.games.savage_worlds.rules import bennies, stats
from tracker.games.savage_worlds.rules.rolls import Score, Thrown, TraitRoll

TERMS = tuple(Term(name, name.capitalize()) for name in TRAITS)


def skills_of(sheet: Any) -> Iterator[Term]:
    for skill in sheet.skills if isinstance(sheet, Sheet) else ():
        yield Term(f"skill:{skill.name}", skill.name)


def trait_named(fighter: Fighter, id: str) -> TraitName | Skill:
    """A skill that they lack is rolled unskilled (SW-7)."""
    for core in TRAITS:
        if core == id:
            return core
    name = id.removeprefix("skill:")
    own = (skill for skill in fighter.sheet.skills if skill.name == name)
    return next(own, Skill(name=name))


def plan(table: Table, attempt: Attempt) -> Roll[Any] | None:
    fighter, check = table[attempt.who], attempt.check
    modifiers = nonzero(Modifier(check.modifier, "Modifier"))
    if attempt.purpose == "use" and attempt.use:
        modifiers += attempt.use.modifiers
    slippery = bonuses(fighter, "escape")
    if slippery and table.toggle(
        fighter.id, "escaping-confinement", "Escaping confinement", rule="SW-119"
    ):
        modifiers += slippery
    roll = stats.trait_roll(fighter, trait_named(fighter, check.trait), modifiers=modifiers)
    return replace(roll, open_ended=attempt.against is not None)


def judge(table: Table, plan: Roll[Any], thrown: Thrown) -> Degree:
    assert isinstance(plan, TraitRoll)
    return degree_of(bennies.settle(table, plan, thrown)[0])


def degree_of(score: Score) -> Degree:
    return Degree(score.success, score.raises > 0, score.success + score.raises, score.total, score)


def oppose(own: Degree, theirs: Degree) -> Degree:
    """The user must beat the target's total, and each 4 over is a raise (SW-9)."""
    first = own.own or Score(own.score)
    if theirs.own is None:
        return own
    raises = bennies.raises_over(first, theirs.own)
    return FAILURE if raises is None else replace(own, better=raises > 0, successes=1 + raises)
