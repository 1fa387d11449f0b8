"""Every way that a fighter can attack, with its goal and dice, for paper and `riposte show`."""

from collections.abc import Iterator

from tracker.engine.state.modifiers import total
from tracker.engine.text import number
from tracker.engine.views.printed_sheet import Attack
from tracker.games.fading_suns.actions import other_actions
from tracker.games.fading_suns.attack.plan import attack_plan, damage_dice
from tracker.games.fading_suns.model.sheet import Fighter, State
from tracker.games.fading_suns.rules import wielding
from tracker.games.fading_suns.rules.rolls import GoalRoll


def goal_text(plan: GoalRoll) -> str:
    return f"goal {number(plan.usual)}"


def figures(state: State, fighter: Fighter, use: wielding.Use) -> tuple[str, ...]:
    """Such as "goal 14" and "5d"."""
    if use.action.special == "footwork":
        return (goal_text(other_actions.footwork_plan(fighter, use.action)),)
    if not use.action.attacks:
        return ()
    goal = goal_text(attack_plan(state, fighter, use))
    return (goal,) if use.action.dice is None else (goal, f"{total(damage_dice(fighter, use))}d")


def attacks(state: State, fighter: Fighter) -> Iterator[Attack]:
    for use in wielding.all_uses(state, fighter):
        if use.action.attacks and (use.item is None or use.item in fighter.equipment):
            goal, *dice = figures(state, fighter, use)
            yield Attack(use.name, goal, dice[0] if dice else "none")
