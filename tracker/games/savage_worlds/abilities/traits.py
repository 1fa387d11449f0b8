"""The Traits that a row can roll, and how such a roll is planned and judged."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from tracker.engine.abilities.rules import Term
from tracker.engine.abilities.use import FAILURE, Attempt, Degree
from tracker.engine.dice.rolls import Roll
from tracker.engine.play.questions import Option
from tracker.engine.state.abilities import PlainOutcome, Power
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.attack import approach
from tracker.games.savage_worlds.house.levels import bonuses
from tracker.games.savage_worlds.model.sheet import Fighter, Sheet, Skill, Table
from tracker.games.savage_worlds.model.words import SOURCES, TRAITS, TraitName
from tracker.games.savage_worlds.rules import athletics, bennies, restraints, stats, upkeep
from tracker.games.savage_worlds.rules.rolls import TARGET_NUMBER, Mark, Score, Thrown, TraitRoll
from tracker.games.savage_worlds.rules.stats import Modifiers

ARCANE, EVADE, STRUGGLE = "arcane", "evade", "strength-or-agility"
_BATTLE, _ATHLETICS = "battle", "athletics"

TERMS = (
    *(Term(name, name.capitalize()) for name in TRAITS),
    Term(_ATHLETICS, athletics.NAME),
    Term(ARCANE, "arcane skill"),
    Term(EVADE, "evading (Agility −2)"),
    Term(_BATTLE, "Battle", special=True),
    Term(STRUGGLE, "Strength or Agility"),
)


def skills_of(sheet: Any) -> Iterator[Term]:
    for skill in sheet.skills if isinstance(sheet, Sheet) else ():
        yield Term(f"skill:{skill.name}", skill.name)


def trait_named(fighter: Fighter, id: str) -> TraitName | Skill:
    """A skill that they lack is rolled unskilled (SW-7)."""
    sheet = fighter.sheet
    if id == ARCANE:
        return sheet.arcane
    if id == _ATHLETICS:
        return athletics.of(fighter)
    if id == _BATTLE:  # Sheets also write it as Knowledge (Battle).
        known = (skill for skill in sheet.skills if _BATTLE in skill.name.casefold())
        return next(known, Skill(name="Battle"))
    if id == STRUGGLE:
        strength, agility = (
            each.sides + 2 * each.modifier
            for each in (fighter.trait("strength"), fighter.trait("agility"))
        )
        return "strength" if strength >= agility else "agility"
    for core in TRAITS:
        if core == id or (core, id) == ("agility", EVADE):
            return core
    name = id.removeprefix("skill:")
    return next((skill for skill in sheet.skills if skill.name == name), Skill(name=name))


def refusal(fighter: Fighter, id: str) -> Refusal | None:
    """Why they may not act with that Trait, if there is one (SP-22)."""
    barred = restraints.physical_refusal(fighter)
    return barred if barred and id and restraints.is_physical(trait_named(fighter, id)) else None


def sources(power: Power, outcomes: Iterable[PlainOutcome]) -> tuple[str, ...]:
    """What it counts as, for immunities and resistances. Whatever is cast is a power."""
    tags = {tag for outcome in outcomes for tag in (*outcome.tags, outcome.kind)}
    tags |= {"power"} if power.roll.trait == ARCANE else set()
    return tuple(each for each in SOURCES if each in tags)


def roll_of(table: Table, attempt: Attempt, more: Modifiers = ()) -> TraitRoll:
    fighter, check, use = table[attempt.who], attempt.check, attempt.use
    modifiers = [Modifier(check.modifier, use.power.name if use else "Modifier"), *more]
    modifiers += attempt.modifiers
    if use and attempt.purpose == "use":
        modifiers += use.modifiers
        modifiers += upkeep.penalty(table.state, fighter.id) if check.trait == ARCANE else ()
    elif use:
        modifiers += bonuses(fighter, "resist", *sources(use.power, use.power.outcomes))
    modifiers += _slippery(table, attempt)
    trait = trait_named(fighter, _ask_trait(table, attempt))
    roll = stats.trait_roll(fighter, trait, modifiers=nonzero(*modifiers))
    return (
        replace(roll, marks=(Mark(_score_of(attempt.against).total),)) if attempt.against else roll
    )


def _ask_trait(table: Table, attempt: Attempt) -> str:
    fighter, id = table[attempt.who], attempt.check.trait
    if id != STRUGGLE:
        return id
    both: tuple[TraitName, ...] = ("strength", "agility")
    options = [Option(each, each.capitalize(), fighter.trait(each).text) for each in both]
    return table.option(fighter.id, "rolls", "Rolls", options, str(trait_named(fighter, id)))


def _slippery(table: Table, attempt: Attempt) -> Modifiers:  # SW-119
    fighter, trait = table[attempt.who], attempt.check.trait
    if trait in (ARCANE, EVADE) or not (found := bonuses(fighter, "escape")):
        return ()
    chip = "escaping-confinement", "Escaping confinement"
    return found if table.toggle(fighter.id, *chip, trait == STRUGGLE, rule="SW-119") else ()


def plan(table: Table, attempt: Attempt) -> Roll[Any] | None:
    return _evasion(table, attempt) if attempt.check.trait == EVADE else roll_of(table, attempt)


def _evasion(table: Table, attempt: Attempt) -> TraitRoll | None:
    """Only someone who is aware and can move may try (SP-10)."""
    fighter = table[attempt.who]
    now = fighter.condition
    if fighter.out or approach.refusal(fighter):
        table.note(f"{fighter.name} cannot move, and so cannot evade", "SP-10")
        return None
    is_surprised = now.surprise == "victim" and now.card is None and table.state.round == 1
    if table.toggle(
        fighter.id, "unaware", "Unaware", is_surprised, rule="SP-10", advanced=True, once=True
    ):
        return None
    return roll_of(table, attempt, (Modifier(-2, "Evading", "SP-10"), *bonuses(fighter, "evade")))


def judge(table: Table, plan: Roll[Any], thrown: Thrown) -> Degree:
    assert isinstance(plan, TraitRoll)
    return degree_of(bennies.settle(table, plan, thrown)[0])


def degree_of(score: Score) -> Degree:
    return Degree(score.success, score.raises > 0, score.success + score.raises, score.total, score)


def _score_of(degree: Degree) -> Score:
    """A success that no roll made, such as a stray blast's, counts as a bare 4."""
    return degree.own if isinstance(degree.own, Score) else Score(TARGET_NUMBER)


def oppose(own: Degree, theirs: Degree) -> Degree:
    """The user must beat the target's total, and each 4 over is a raise (SW-9)."""
    if theirs.own is None:
        return own
    raises = bennies.raises_over(_score_of(own), theirs.own)
    return FAILURE if raises is None else replace(own, better=raises > 0, successes=1 + raises)
