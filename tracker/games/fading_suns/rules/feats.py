"""A Feat is any roll that the GM names (FS-34), from traits that may still be assumed."""

from collections.abc import Iterable

from tracker.engine.play.questions import Option
from tracker.engine.state.abilities import Check
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.games.fading_suns.model import content
from tracker.games.fading_suns.model.sheet import MAX_CHARACTERISTIC, MAX_SKILL, Table
from tracker.games.fading_suns.model.wording import trait_name
from tracker.games.fading_suns.rules import rolls
from tracker.games.fading_suns.rules.rolls import FUMBLE, GoalRoll, Victory, victory
from tracker.games.fading_suns.rules.simultaneity import at_snapshot
from tracker.games.fading_suns.rules.stats import Modifiers, goal_roll, trait

TYPED_GOAL, OTHER_CHARACTERISTIC, BEST_OF_MIND = "typed-goal", "other-characteristic", "mind"
CHARACTERISTICS = (*content.CHARACTERISTICS, *content.MORE_CHARACTERISTICS)
SKILLS = (*content.SKILLS, *content.MORE_SKILLS)
_OTHER = "other"
_OF_THE_MIND = ("faith", "ego", "psi", "theurgy")  # FP-6
_HIGHEST_GOAL = 60
_ORDINARY = 3


def _options(traits: Iterable[str]) -> list[Option]:
    return [Option(each, trait_name(each)) for each in traits]


def ask_check(table: Table, who: str, usual: tuple[str, str] = ("dexterity", "vigor")) -> Check:
    options = [*_options(CHARACTERISTICS), Option(_OTHER, "Typed goal")]
    chosen = table.option(who, "characteristic", "Characteristic", options, usual[0], rule="FS-34")
    if chosen == _OTHER:
        return Check(trait=TYPED_GOAL)
    own = (Option(skill.id, skill.name) for skill in table[who].sheet.skills)
    options = [*_options(SKILLS), *own, Option(_OTHER, "Other")]
    skill = table.option(who, "skill", "Skill", options, usual[1], rule="FS-34")
    return Check(trait=chosen, plus="other-skill" if skill == _OTHER else skill)


def ask_ability(table: Table, who: str, check: Check, *, forced: bool = False) -> Modifiers:
    """The two traits and the row's modifier. `forced` is a roll that someone else has caused."""
    modifier = nonzero(Modifier(check.modifier, "Modifier"))
    if check.trait == TYPED_GOAL:
        goal = table.amount(who, "goal", "Goal", 0, _HIGHEST_GOAL, 10)
        return (Modifier(goal, "Typed goal", "FS-34"), *modifier)
    named = (_ask_trait(table, who, each, forced) for each in (check.trait, check.plus) if each)
    return (*(line for lines in named for line in lines), *modifier)


def _ask_trait(table: Table, who: str, id: str, forced: bool) -> Modifiers:
    """The level of one that the sheet lacks is typed."""
    if id == BEST_OF_MIND:
        id = max(_OF_THE_MIND, key=lambda name: total(trait(at_snapshot(table[who]), name)))
    if id in CHARACTERISTICS or id in SKILLS:
        settle(table, who, id, forced=forced)
        return trait(at_snapshot(table[who]), id)
    if own := next((skill for skill in table[who].sheet.skills if skill.id == id), None):
        return (Modifier(own.level, own.name, "FS-21"),)
    if id == OTHER_CHARACTERISTIC:
        label = "Characteristic level"
        level = table.amount(who, "level", label, 0, MAX_CHARACTERISTIC, _ORDINARY)
        return (Modifier(level, "Characteristic", "FS-34"),)
    level = table.amount(who, "skill-level", "Skill level", 0, MAX_SKILL, _ORDINARY)
    return (Modifier(level, "Skill", "FS-34"),)


def settle(table: Table, who: str, name: str, *, forced: bool = False) -> None:
    """An assumed trait has a chip when it is first used, and its answer goes on the sheet.

    A forced roll keeps only a changed answer, since the chip may be folded away among many.
    """
    sheet = table[who].sheet
    if table.automatic or not sheet.is_assumed(name):
        return
    label, usual = f"{trait_name(name)} (assumed)", sheet.level(name)
    level = table.amount(
        who, f"level:{name}", label, 0, MAX_SKILL, usual, advanced=forced, once=True
    )
    if level != usual or not forced:
        table.put(table[who].with_sheet(**{name: level}))
        table.note(f"{trait_name(name)} {level} goes on {table[who].name}’s sheet")


def roll_for_vp(table: Table, plan: GoalRoll) -> Victory | None:
    """An uncontested roll, with its outcome logged."""
    result = table.roll(plan)
    won = victory(result)
    if won is None:
        table.result("critical failure" if result.die == FUMBLE else "failure")
    else:
        table.result(f"{'critical' if result.critical else 'success'}, {won.vp} VP")
    return won


def roll_feat(table: Table, who: str, penalties: Modifiers, check: Check) -> Victory | None:
    own = ask_ability(table, who, check)
    return roll_for_vp(
        table, goal_roll(at_snapshot(table[who]), rolls.FEAT, "Feat", "FS-34", own, penalties)
    )
