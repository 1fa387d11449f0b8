"""What a sheet and a condition add to rolls."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.state.model import cached, derived
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.games.fading_suns.model import terms
from tracker.games.fading_suns.model.content import Characteristic, UsedSkill
from tracker.games.fading_suns.model.sheet import VITAL_LEVELS, Fighter, Sheet
from tracker.games.fading_suns.model.wording import trait_name
from tracker.games.fading_suns.rules.rolls import GoalRoll

Modifiers = tuple[Modifier, ...]


def trait(fighter: Fighter, name: str, rule: str = "FS-21") -> Modifiers:
    return _trait(fighter.sheet, name, rule) + fighter.bonuses(name)


def strength(fighter: Fighter) -> int:
    return max(total(trait(fighter, "strength")), 0)


@cached
def _trait(sheet: Sheet, name: str, rule: str) -> Modifiers:
    """Dexterity and Vigor come with what armour takes from them."""
    label = trait_name(name) + " (assumed)" * sheet.is_assumed(name)
    own = Modifier(sheet.level(name), label, rule, stat=name)
    armour = sheet.armour
    if armour is None or armour.powered or name not in ("dexterity", "vigor"):
        return (own,)
    return (own, *nonzero(Modifier(getattr(armour, name), f"{own.label} in {armour.name}", rule)))


def pair(fighter: Fighter, characteristic: Characteristic, skill: UsedSkill) -> Modifiers:
    return trait(fighter, characteristic) + trait(fighter, skill)


def frenzy_traits(fighter: Fighter) -> Modifiers:
    return trait(fighter, "wits", "FS-02") + trait(fighter, "dexterity", "FS-02")


def penalty_at(vitality: int) -> int:
    """-2 for each vital level lost (FS-30)."""
    return -2 * max(VITAL_LEVELS - max(vitality, 1), 0)


def wound_penalty(fighter: Fighter) -> int:
    return total(_hurt(fighter))


def _hurt(fighter: Fighter) -> Modifiers:
    """The wound penalty, with what eases it (FS-30)."""
    hurt = Modifier(penalty_at(fighter.condition.vitality), "Wounded", "FS-30")
    if not hurt.value:
        return ()
    if spared := fighter.bonuses(terms.NO_WOUND_PENALTY):
        return (replace(hurt, off=spared[0].label),)
    lines = (hurt, *fighter.bonuses(terms.WOUND_PENALTY))
    return lines + nonzero(Modifier(min(-total(lines), 0), "Never a bonus", "FS-30"))


@derived
def wounds(fighter: Fighter) -> Modifiers:
    return _hurt(fighter) + fighter.gm_modifiers()


def strength_dice(fighter: Fighter) -> int:
    return max(strength(fighter) // 3 - 1, 0)  # FS-27


def strength_bonus(fighter: Fighter) -> Modifiers:
    return nonzero(Modifier(strength_dice(fighter), "Strength", "FS-27"))


def goal_roll(
    fighter: Fighter,
    id: str,
    what: str,
    rule: str,
    own: Modifiers,
    passing: Iterable[Modifier] = (),
) -> GoalRoll:
    """`own` is the fighter's ability, and `passing` the moment's (FS-21). Wounds always count."""
    modifiers = (*own, *wounds(fighter), *fighter.bonuses(terms.GOALS), *nonzero(*passing))
    return GoalRoll(
        who=fighter.id, id=id, what=what, rule=rule, modifiers=modifiers, usual=total(own)
    )
