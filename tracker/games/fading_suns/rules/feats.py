"""A Feat is any roll that the GM names (FS-34)."""

from tracker.engine.play.questions import Option, named_options
from tracker.engine.state.modifiers import Modifier
from tracker.games.fading_suns.model.content import CHARACTERISTICS, SKILLS, Characteristic, Skill
from tracker.games.fading_suns.model.sheet import MAX_SKILL, Table
from tracker.games.fading_suns.rules import rolls
from tracker.games.fading_suns.rules.rolls import FUMBLE, GoalRoll, Victory, victory
from tracker.games.fading_suns.rules.simultaneity import at_snapshot
from tracker.games.fading_suns.rules.stats import Modifiers, goal_roll, trait

OTHER = "other"
_HIGHEST_GOAL = 60
_ORDINARY_SKILL = 3
_ON_THE_SHEET: tuple[Characteristic | Skill, ...] = (*CHARACTERISTICS, *SKILLS)


def _ask_ability(table: Table, who: str, usual: tuple[str, str]) -> Modifiers:
    options = [*named_options(CHARACTERISTICS), Option(OTHER, "Typed goal")]
    chosen = table.option(who, "characteristic", "Characteristic", options, usual[0], rule="FS-34")
    if chosen == OTHER:
        return ask_goal(table, who)
    options = named_options((*SKILLS, OTHER))
    skill = table.option(who, "skill", "Skill", options, usual[1], rule="FS-34")
    return ask_trait(table, who, chosen) + ask_trait(table, who, skill)


def ask_goal(table: Table, who: str) -> Modifiers:
    goal = table.amount(who, "goal", "Goal", 0, _HIGHEST_GOAL, 10)
    return (Modifier(goal, "Typed goal", "FS-34"),)


def ask_trait(table: Table, who: str, id: str) -> Modifiers:
    """One that the sheet lacks is a skill whose level is typed."""
    for name in _ON_THE_SHEET:
        if name == id:
            return trait(at_snapshot(table[who]), name)
    level = table.amount(who, "skill-level", "Skill level", 0, MAX_SKILL, _ORDINARY_SKILL)
    return (Modifier(level, "Skill", "FS-34"),)


def roll_for_vp(table: Table, plan: GoalRoll) -> Victory | None:
    """An uncontested roll, with its outcome logged."""
    result = table.roll(plan)
    won = victory(result)
    if won is None:
        table.result("critical failure" if result.die == FUMBLE else "failure")
    else:
        table.result(f"{'critical' if result.critical else 'success'}, {won.vp} VP")
    return won


def roll_feat(
    table: Table, who: str, penalties: Modifiers, usual: tuple[str, str] = ("dexterity", "vigor")
) -> Victory | None:
    own = _ask_ability(table, who, usual)
    return roll_for_vp(
        table, goal_roll(at_snapshot(table[who]), rolls.FEAT, "Feat", "FS-34", own, penalties)
    )
