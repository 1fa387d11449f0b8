"""The printed sheet. Its goals are the fighter's own, before wounds and circumstances."""

from collections.abc import Iterator

from tracker.engine.modifiers import total
from tracker.engine.text import counted, dotted, number, signed
from tracker.engine.views import Line, Section, Summary, Tile
from tracker.games.fading_suns import deeds, goals, wording
from tracker.games.fading_suns.content import CHARACTERISTICS, SKILLS
from tracker.games.fading_suns.house import arts, fencing, flurry, graa
from tracker.games.fading_suns.repertoire import (
    Use,
    all_uses,
    known_actions,
    training_refusals,
    uses_of,
)
from tracker.games.fading_suns.rolls import GoalRoll
from tracker.games.fading_suns.sheet import Fighter, State
from tracker.games.fading_suns.traits import strength_dice, trait

PASSIVE = "passive"
_COMMON = ("Basics", "Basic actions")


def _goal(plan: GoalRoll) -> str:
    return f"goal {number(plan.usual)}"


def figures(state: State, fighter: Fighter, use: Use) -> str:
    """Such as "goal 14 · 5d"."""
    if use.action.special == "footwork":
        return _goal(deeds.footwork_plan(fighter, use.action))
    if not use.action.attacks:
        return ""
    dice = "" if use.action.dice is None else f"{total(goals.damage_dice(fighter, use))}d"
    return dotted(_goal(goals.attack_plan(state, fighter, use)), dice)


def action_lines(state: State, fighter: Fighter, *families: str) -> Iterator[Line]:
    for action in known_actions(state, fighter):
        if action.family not in families:
            continue
        barred = (refusal.reason for refusal in training_refusals(state, fighter, action))
        text = dotted(wording.action_text(action), *barred)
        if action.passive:
            yield Line(action.name, text, PASSIVE)
        else:
            for use in uses_of(fighter, action):
                yield Line(use.name, text, figures(state, fighter, use))


def defence_lines(state: State, fighter: Fighter) -> Iterator[Line]:
    close = _goal(goals.defence_plan(state, fighter, "dodge"))
    ranged = _goal(goals.defence_plan(state, fighter, "dodge", close=False))
    yield Line("Dodge", "Any attack" if close == ranged else "Close attacks", close)
    if close != ranged:
        yield Line("Ranged dodge", "Shots and thrown weapons", ranged)
    if any(weapon.kind == "melee" for weapon in fighter.sheet.weapons):
        parry = _goal(goals.defence_plan(state, fighter, "parry"))
        yield Line("Parry", "Close attacks, with a weapon in hand", parry)
    yield Line("Block", "Unarmed attacks", _goal(goals.defence_plan(state, fighter, "block")))
    yield Line("Escape", "Grabs, throws and grips", _goal(goals.escape_plan(state, fighter)))


def derived_lines(fighter: Fighter) -> Iterator[Line]:
    quickness = total(trait(fighter, "wits") + trait(fighter, "dexterity"))
    yield Line("Frenzy initiative", "An action every 10 phases", f"1d10 {signed(quickness)}")
    yield Line("Vitality", "With 4, 3, 2, 1 left: −2, −4, −6, −8", str(fighter.sheet.vitality))
    yield Line("Strength dice", "Part of every close attack", signed(strength_dice(fighter)))


def _art_lines(state: State, fighter: Fighter) -> Iterator[Line]:
    art = state.tables.art(fighter.sheet.art)
    if art is None or not state.settings.house_arts:
        return
    text = dotted(arts.columns_text(art), arts.special_text(art) if art.special else "")
    yield Line(art.name, text, "locked out" if fighter.sheet.locked_out else "")
    longer = [count for count, why in graa.longer_flurries(state, fighter).items() if not why]
    for count in (2, *longer):
        each = ", ".join(number(total(penalty)) for penalty in flurry.penalties(fighter, count))
        yield Line(
            f"Flurry of {count}", "Punches for one action, once a round", f"penalties {each}"
        )


def _gear_lines(state: State, fighter: Fighter) -> Iterator[Line]:
    """Each weapon with its first attack, since a cut-out card has no list of basic actions."""
    sheet, uses = fighter.sheet, all_uses(state, fighter)
    for arm in fighter.arms:
        attacks = (figures(state, fighter, use) for use in uses if use.arm == arm)
        yield Line(arm.weapon.name, wording.weapon_text(arm.weapon), next(attacks, ""))
    if sheet.armour is not None:
        yield Line(sheet.armour.name, wording.armour_text(sheet.armour))
    if sheet.shield is not None:
        left = f"{counted(fighter.condition.shield_hits, 'hit')} left"
        yield Line(sheet.shield.name, wording.shield_text(sheet.shield), left)


def summary(state: State, fighter: Fighter) -> Summary:
    sheet, stats = fighter.sheet, []
    for name in (*CHARACTERISTICS, *SKILLS):
        modifiers = trait(fighter, name)
        change = total(modifiers) - getattr(sheet, name)
        stats.append(Tile(name.capitalize(), number(total(modifiers)), change, modifiers=modifiers))
    stats.append(Tile(state.settings.pool_name, str(sheet.wyrd)))
    cost = [Line("Cost", fencing.cost_text(sheet))] if sheet.fencing else []
    sections = {
        "Basics": derived_lines(fighter),
        "Defences": defence_lines(state, fighter),
        "Martial art": (*_art_lines(state, fighter), *action_lines(state, fighter, "martial")),
        "Fencing": (*action_lines(state, fighter, "fencing"), *cost),
        "Basic actions": action_lines(state, fighter, "basic", "house"),
        "Gear": _gear_lines(state, fighter),
    }
    filled = (Section(title, tuple(lines), title in _COMMON) for title, lines in sections.items())
    return Summary(tuple(stats), tuple(section for section in filled if section.lines))
