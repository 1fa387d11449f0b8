"""What the GM does by hand: spending an action, any roll, damage, healing and conditions."""

from tracker.engine.play.questions import Option, named_options
from tracker.engine.state.modifiers import Modifier
from tracker.games.world_of_darkness.attack import passives
from tracker.games.world_of_darkness.house.sniping import ON_SCOPE, THROUGH_OPTICS
from tracker.games.world_of_darkness.model.gear import HARMS
from tracker.games.world_of_darkness.model.sheet import MAX_COUNT, SUBMISSION, Table
from tracker.games.world_of_darkness.rules import acting, injury, lock, rolls, stats
from tracker.games.world_of_darkness.rules.spending import check

_OTHER_ATTRIBUTE = Option("other", "Another Attribute")
# Format 1 saved these ids in habits, so they keep its spelling.
_KIND, _OTHER_SKILL, _MENTAL_SKILL = "Kind", "Another Skill", "A Mental Skill"
_UNSKILLED = {_OTHER_SKILL: stats.UNSKILLED.value, _MENTAL_SKILL: -3}  # WD-6


def spend_action(table: Table, who: str) -> None:
    table.require(*acting.action_refusals(table.state, table[who]))
    physical = table[who].has(SUBMISSION) and table.toggle(
        who, "physical", "Physical", True, rule="WD-88"
    )
    acting.spend_action(table, who, physical=physical)


def roll_trait(table: Table, who: str) -> bool:
    """Roll any two traits. Those that the sheet lacks are typed as dots (WD-6)."""
    first = table.option(
        who, "attribute", "Attribute", [*named_options(stats.ATTRIBUTES), _OTHER_ATTRIBUTE], "wits"
    )
    seconds = [
        *named_options((*stats.SKILLS, *stats.ATTRIBUTES)),
        Option(_OTHER_SKILL, "Another Skill"),
        Option(_MENTAL_SKILL, "A Mental Skill"),
        Option("nothing", "Nothing"),
    ]
    second = table.option(who, "plus", "Plus", seconds, "composure")
    extra = []
    if first == _OTHER_ATTRIBUTE.id:
        dots = table.amount(who, "attribute-dots", "Attribute dots", 1, 10, 2)
        extra.append(Modifier(dots, "Attribute", "WD-6"))
    if second in _UNSKILLED:
        dots = table.amount(who, "skill-dots", "Skill dots", 0, 10, 1, rule="WD-6")
        extra.append(Modifier(dots or _UNSKILLED[second], "Skill" if dots else "Unskilled", "WD-6"))
    names = [name for name in (first, second) if name in (*stats.ATTRIBUTES, *stats.SKILLS)]
    if sorted(names) == ["composure", "wits"] and _looks_through_scope(table, who):
        extra.append(THROUGH_OPTICS)
    rolled = check(table, who, rolls.TRAIT, "Trait", "WD-6", *names, extra=extra)
    table.result(rolled.verdict)
    return rolled.successes > 0


def _looks_through_scope(table: Table, who: str) -> bool:  # WD-102
    fighter = table[who]
    return (
        ON_SCOPE.known_to(fighter)
        and lock.prerequisite_refusal(table.state, fighter, ON_SCOPE.style) is None
        and table.toggle(who, "through-optics", "Through optics", rule="WD-102")
        and passives.accept(table, who, ON_SCOPE)
    )


def harm(table: Table, who: str) -> None:
    chosen = table.option(
        who, _KIND, "Kind", named_options(HARMS), "lethal", rule="WD-26", remember=True
    )
    kind = next(each for each in HARMS if each == chosen)
    injury.wound(table, who, table.amount(who, "damage", "Damage", 1, MAX_COUNT), kind)


def heal(table: Table, who: str) -> None:
    chosen = table.option(
        who, "heals", "Heals", [Option("any", "Mildest first"), *named_options(HARMS)], rule="WD-26"
    )
    kinds = tuple(each for each in HARMS if chosen in (each, "any"))
    injury.heal(table, who, table.amount(who, "healing", "Healing", 1, MAX_COUNT), kinds)
