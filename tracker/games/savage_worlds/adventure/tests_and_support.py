"""Using any fitting skill to Test a foe or to Support an ally (SA-14, SA-15)."""

from functools import partial

from tracker.engine.errors import BadInput
from tracker.engine.play.questions import Option
from tracker.engine.text import signed
from tracker.games.savage_worlds.actions import contests
from tracker.games.savage_worlds.adventure import skills, states, support
from tracker.games.savage_worlds.attack.declare import Declaration, Resolve
from tracker.games.savage_worlds.house.levels import active, bonuses
from tracker.games.savage_worlds.model.sheet import Fighter, Skill, Table
from tracker.games.savage_worlds.model.words import ATTRIBUTES, Attribute, TraitName
from tracker.games.savage_worlds.rules import bennies, roll_names, stats, wielding
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.rolls import Score

TEST = "SA-14"
_OF_WILL = ("intimidation", "taunt")
_TRICKS = {"agility": "agility-trick", "smarts": "smarts-trick"}
_OUTCOMES = (
    Option(states.VULNERABLE.kind, "Vulnerable", "+2 against them"),
    Option(states.DISTRACTED.kind, "Distracted", "−2 to their rolls"),
)


def kind_of(skill: str, attribute: str) -> str:
    """Which of the schools' four kinds of Test it is, if any (SA-38)."""
    return skill if skill in _OF_WILL else _TRICKS.get(attribute, "")


def usual_skill(fighter: Fighter) -> str:
    """Their best, of those that an active Combo Attack goes with if there are any."""
    paired = {combo.pairs_with for combo, _ in active(fighter, "combo")}
    known = list(skills.known(fighter))
    return next((id for id in known if kind_of(id, skills.LINKS.get(id, "")) in paired), known[0])


def declare_test(turn: Declaration) -> Resolve:
    foe, skill = turn.target(), skills.ask(turn, TEST, usual_skill(turn.fighter))
    attribute = skills.ask_attribute(turn, skill)
    kind = kind_of(skills.name_of(skill).casefold(), attribute)
    turn.tests.append(kind)
    if skill == "fighting" and turn.fighter.switched("feint") and _ask_feint(turn, foe):
        attribute = "smarts"
    return partial(_test, turn, foe, skill, attribute, kind)


def _ask_feint(turn: Declaration, foe: str) -> bool:  # SP-21
    other = turn.table[foe]
    usual = skills.worth(other, "smarts") < skills.worth(other, "agility")
    return turn.table.toggle(turn.who, *turn.chip("feint", "Against Smarts"), usual, rule="SP-21")


def _test(
    turn: Declaration, foe: str, skill: TraitName | Skill, attribute: Attribute, kind: str
) -> list[Opening]:
    table = turn.table
    if not turn.opens(f"{skills.name_of(skill)} Test on", foe):
        return []
    if kind == "intimidation" and contests.is_unafraid(table, foe):
        return []
    # Asked before the dice, since the last of them ends the action.
    usual = _OUTCOMES[states.is_vulnerable(table[foe])].id
    chip = turn.chip("on-a-win", "On a win")
    chosen = table.option(turn.who, *chip, _OUTCOMES, usual, rule=TEST)
    state = states.VULNERABLE if chosen == states.VULNERABLE.kind else states.DISTRACTED
    plan = contests.plan_against(
        turn, skill, roll_names.TEST, TEST, foe, _trick(turn.fighter, kind)
    )
    mental = ("test-of-mind",) if attribute in ("smarts", "spirit") else ()
    resisting = (*_trick(table[foe], kind), *bonuses(table[foe], "resist", kind, *mental))
    if (raises := contests.oppose(table, plan, foe, attribute, resisting)) is None:
        return []
    states.impose(table, foe, state)
    table.result(f"{table[foe].name} is {state.label}")
    return contests.shake_on_a_raise(turn, foe, raises)


def _trick(fighter: Fighter, kind: str) -> stats.Modifiers:
    return bonuses(fighter, kind) if kind in _TRICKS.values() else ()


def _help_of(table: Table, who: str, score: Score) -> int:
    return -2 if bennies.is_critical(table, who, score) else score.success + (score.raises > 0)


def declare_support(turn: Declaration) -> Resolve:
    table, who = turn.table, turn.who
    friends = [c.id for c in table.state.standing() if c.side == turn.fighter.side and c.id != who]
    if not friends:
        raise BadInput(f"{turn.fighter.name} has no ally to Support.")
    # The help ends with the round, so it is meant for someone who has yet to act.
    coming = next((each for each in friends if table[each].condition.turn != "done"), None)
    ally = table.target(who, *turn.chip("ally", "Ally"), among=friends, default=coming)
    traits = [*map(skills.name_of, (*skills.known(table[ally]).values(), *ATTRIBUTES))]
    shoots = any(each.weapon.kind == "ranged" for each in wielding.held(table[ally]))
    helped = table.option(
        who,
        *turn.chip("their-trait", "Their Trait"),
        [Option(each, each) for each in traits],
        "Shooting" if shoots else "Fighting",
        rule=support.RULE,
    )
    return partial(_support, turn, ally, helped, skills.ask(turn, support.RULE))


def _support(turn: Declaration, ally: str, helped: str, skill: TraitName | Skill) -> list[Opening]:
    table = turn.table
    if not turn.opens("Support for", ally):
        return []
    plan = stats.trait_roll(turn.fighter, skill, roll_names.SUPPORT, support.RULE, turn.penalty())
    score = bennies.roll(table, plan)
    if value := _help_of(table, turn.who, score):
        support.give(table, ally, helped, value)
    table.result(f"{helped} {signed(value)}" if value else "fails")
    return []
