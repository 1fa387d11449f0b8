"""Every way that a fighter can attack, with its goal and dice, for paper and `riposte show`."""

from collections.abc import Iterator

from tracker.engine.abilities.use import Use
from tracker.engine.state.modifiers import Modifier, total
from tracker.engine.views.printed_sheet import Attack
from tracker.games.fading_suns.abilities import casting
from tracker.games.fading_suns.actions import other_actions
from tracker.games.fading_suns.attack.plan import attack_plan, circumstances, damage_dice
from tracker.games.fading_suns.model import terms
from tracker.games.fading_suns.model.sheet import Fighter, State, Table
from tracker.games.fading_suns.rules import wielding
from tracker.games.fading_suns.rules.rolls import GoalRoll


def goal_text(plan: GoalRoll) -> str:
    return plan.call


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


def power_bonuses(table: Table, use: Use) -> tuple[Modifier, ...]:
    action = casting.action_of(use.power)
    return table[use.who].bonuses(terms.ATTACKS, *circumstances(action, action.name))
