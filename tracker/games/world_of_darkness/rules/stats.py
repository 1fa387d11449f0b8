"""The numbers that follow from a sheet and its wounds, each as a list of modifiers."""

from msgspec.structs import replace

from tracker.engine.resources import read_toml
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.games.world_of_darkness.model import terms
from tracker.games.world_of_darkness.model.sheet import RESILIENCE, VIGOR, Fighter, Sheet
from tracker.games.world_of_darkness.model.traits import (
    LATER_ATTRIBUTES,
    LATER_SKILLS,
    MENTAL_SKILLS,
)

ATTRIBUTES = ("strength", "dexterity", "stamina", "wits", "resolve", "composure")
PHYSICAL = ATTRIBUTES[:3]
SKILLS = ("athletics", "brawl", "firearms", "weaponry", "stealth")
WORDS = read_toml("world-of-darkness", "words")
UNSKILLED = Modifier(-1, "Unskilled", "WD-6")
UNSKILLED_MENTAL = Modifier(-3, "Unskilled", "WD-6")
ALL_ATTRIBUTES, ALL_SKILLS = (*ATTRIBUTES, *LATER_ATTRIBUTES), (*SKILLS, *LATER_SKILLS)
_NAMES = {each: each.replace("_", " ").title() for each in (*ALL_ATTRIBUTES, *ALL_SKILLS)}

# WD-31, by Blood Potency.
_MOST_VITAE = (10, 11, 12, 13, 14, 15, 20, 30, 50, 100)
_VITAE_PER_TURN = (1, 1, 1, 2, 2, 3, 5, 7, 10, 15)


def most_vitae(sheet: Sheet) -> int:
    if sheet.kindred:
        return _MOST_VITAE[sheet.blood_potency - 1]
    return sheet.stamina * sheet.ghoul  # WP-12


def vitae_per_turn(sheet: Sheet) -> int:
    return _VITAE_PER_TURN[sheet.blood_potency - 1] if sheet.kindred else 1


def defense_trait(fighter: Fighter, *, higher: bool) -> tuple[Modifier, ...]:  # WD-10, WD-50
    name = sorted(("dexterity", "wits"), key=fighter.dots)[higher]
    own = Modifier(getattr(fighter.sheet, name), name.capitalize(), "WD-10", stat=name)
    return (own, *fighter.bonuses(name))


def off_hand(fighter: Fighter) -> int:  # WD-9
    return min(total(fighter.bonuses(terms.OFF_HAND)) - 2, 0)


def name_of(trait: str) -> str:
    """One of the GM's own is its name already."""
    return _NAMES.get(trait, trait)


def _unskilled(sheet: Sheet, skill: str) -> Modifier:  # WD-6
    mental = (*MENTAL_SKILLS, *(each.name for each in sheet.other_skills if each.mental))
    return UNSKILLED_MENTAL if skill in mental else UNSKILLED


def traits(fighter: Fighter, rule: str, *names: str) -> tuple[Modifier, ...]:
    """The Attributes and Skills of a pool, with whatever raises or lowers them (WD-6)."""
    sheet, lines = fighter.sheet, list[Modifier]()
    for name in names:
        dots = sheet.rating(name)
        lines.append(Modifier(dots, name_of(name), rule, stat=name))
        if not dots:
            lines.append(_unskilled(sheet, name))
        elif name == "strength" and fighter.has(VIGOR):
            lines += nonzero(Modifier(sheet.vigor, "Vigor", "WD-33"))
        elif name == "stamina" and fighter.has(RESILIENCE):
            lines += nonzero(Modifier(sheet.resilience, "Resilience", "WD-33"))
        lines += fighter.bonuses(name)
    return tuple(lines)


def wound_penalty(fighter: Fighter) -> int:  # WD-27
    marks = fighter.condition.marks
    return min(max(fighter.health - marks, 0) - 3, 0) if marks else 0


def wounds(fighter: Fighter) -> Modifier:
    return Modifier(wound_penalty(fighter), "Wounds", "WD-27")


def wounds_to_pools(fighter: Fighter) -> tuple[Modifier, ...]:
    """The wound penalty with what eases it. Speed and Initiative take the whole of it."""
    hurt = wounds(fighter)
    if not hurt.value:
        return ()
    if spared := fighter.bonuses(terms.NO_WOUND_PENALTY):
        return (replace(hurt, off=spared[0].label),)
    lines = (hurt, *fighter.bonuses(terms.WOUND_PENALTY))
    return (*lines, *nonzero(Modifier(min(-total(lines), 0), "Never a bonus", "WD-27")))


def choked(fighter: Fighter, kind: str, rule: str) -> tuple[Modifier, ...]:
    holds = fighter.condition.holds
    return nonzero(
        *(Modifier(-hold.choke_count, "Choked", rule) for hold in holds if hold.choke == kind)
    )


def penalties(fighter: Fighter, *, hurt_counts: bool = True) -> tuple[Modifier, ...]:
    """What every pool takes. WD-27 spares the rolls to stay conscious; a chokehold does not."""
    choke = choked(fighter, "arm", "WD-85")
    if not hurt_counts:
        return choke
    condition = Modifier(fighter.condition.penalty, "Condition", "WD-27")
    return (*wounds_to_pools(fighter), *nonzero(condition), *fighter.gm_modifiers(), *choke)


def exertion(fighter: Fighter, *, physical: bool, action: bool) -> tuple[Modifier, ...]:
    """What holds for only some pools: those of the body (WP-6), and those of an action."""
    if not fighter.has_rows:
        return ()
    bodily = fighter.bonuses(terms.PHYSICAL_POOLS) if physical else ()
    acting = fighter.bonuses(terms.ACTIONS, *[terms.PHYSICAL] * physical) if action else ()
    return bodily + acting


def floored(modifiers: tuple[Modifier, ...], rule: str) -> tuple[Modifier, ...]:
    """With the line, if one is needed, that brings the sum up to 0."""
    return (*modifiers, *nonzero(Modifier(max(-total(modifiers), 0), "Never below 0", rule)))


def speed_modifiers(fighter: Fighter) -> tuple[Modifier, ...]:
    armour = fighter.sheet.armour
    burden = nonzero(Modifier(armour.speed, armour.name, "WD-13")) if armour else ()
    own = (*traits(fighter, "WD-3", "strength", "dexterity"), Modifier(5, "Base", "WD-3"))
    lines = floored(
        (*own, *fighter.bonuses(terms.SPEED), *burden, *nonzero(wounds(fighter))), "WD-3"
    )
    return (*lines, *nonzero(Modifier(total(lines) * fighter.celerity, "Celerity", "WD-32")))


def speed(fighter: Fighter, *, running: bool = False) -> int:
    return total(speed_modifiers(fighter)) * (2 if running else 1)  # WD-3


def initiative_modifiers(fighter: Fighter) -> tuple[Modifier, ...]:
    """Before styles and Celerity (WD-2). The total is kept up to date, so no tick counts."""
    own = traits(fighter, "WD-2", "dexterity", "composure")
    return (*(line for line in own if not line.tick), *fighter.bonuses(terms.INITIATIVE))


def initiative(fighter: Fighter) -> int:
    return total(initiative_modifiers(fighter))


def has_celerity(fighter: Fighter) -> bool:
    return fighter.sheet.has_vitae and fighter.sheet.celerity > 0
