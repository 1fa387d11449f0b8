"""The Defense that an attack meets, all pure."""

from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.games.world_of_darkness import arms, holds, house, stats
from tracker.games.world_of_darkness.blow import REACH, Blow
from tracker.games.world_of_darkness.sheet import FEINTED, Dodge, Fighter


def on_sheet(fighter: Fighter, *, higher_trait: bool = False) -> tuple[Modifier, ...]:
    sheet = fighter.sheet
    trait = sorted(("dexterity", "wits"), key=lambda name: getattr(sheet, name))[higher_trait]
    has_polearm = any(arm.weapon.is_polearm for arm in arms.held(fighter))
    lines = nonzero(
        Modifier(getattr(sheet, trait), trait.capitalize(), "WD-10", stat=trait),
        *([Modifier(sheet.armour.defense, sheet.armour.name, "WD-13")] if sheet.armour else []),
        Modifier(int(has_polearm), "Polearm", "WD-109"),
    )
    return stats.floored(lines, "WD-10")


def dodge_bonus(fighter: Fighter, dodge: Dodge, usual: int) -> Modifier:
    """WD-11, WD-116."""
    if dodge == "brawl":
        return Modifier(fighter.sheet.brawl, "Brawling Dodge", "WD-11")
    if dodge == "weaponry":
        return Modifier(fighter.sheet.weaponry, "Weaponry Dodge", "WD-11")
    return Modifier(usual if dodge else 0, "Dodge", "WD-11")


def dodges(fighter: Fighter) -> list[Dodge]:
    """The ways in which a fighter can Dodge, the best first."""
    sheet, usual = fighter.sheet, total(on_sheet(fighter))
    has: dict[Dodge, bool] = {
        "double": True,
        "brawl": sheet.brawling_dodge,
        "weaponry": sheet.weaponry_dodge,
    }
    ways = [way for way, known in has.items() if known]
    return sorted(ways, key=lambda way: -dodge_bonus(fighter, way, usual).value)


def _decay(fighter: Fighter) -> Modifier:
    """WD-10, WD-57, WD-116."""
    stance, free, rule = house.stance_of(fighter), 1, "WD-10"
    if fighter.turn.dodge == "whirling":
        free, rule = max(fighter.sheet.weaponry, 1), "WD-116"
    elif stance and stance.decay_free > 1:
        free, rule = stance.decay_free, "WD-57"
    return Modifier(min(free - fighter.turn.attacks_met - 1, 0), "Earlier attacks", rule)


def modifiers(blow: Blow) -> tuple[Modifier, ...]:
    """WD-10: summed, then floored."""
    target = blow.target
    usual, stance = on_sheet(target, higher_trait=blow.higher_trait), house.stance_of(target)
    changes = nonzero(
        dodge_bonus(target, target.turn.dodge, total(usual)),
        *([Modifier(stance.defense, stance.name, stance.rule)] if stance else []),
        *blow.defense_extra,
        *([] if blow.no_decay else [_decay(target)]),
    )
    return stats.floored((*usual, *changes), "WD-10")


def why_none(fighter: Fighter) -> str:
    if fighter.out:
        return "helpless"  # WD-29
    if fighter.turn.defense == "gone":
        return "gone this turn"
    if holds.is_immobilized(fighter):
        return "immobilized"  # WD-24
    return "feinted" if fighter.has(FEINTED) else ""  # WD-72


def concerns(blow: Blow) -> bool:
    """WD-10: close and thrown attacks, and shots from within 2 yards."""
    return blow.is_close or blow.is_thrown or (blow.is_ranged and blow.distance <= REACH)


def applies(blow: Blow) -> bool:
    return concerns(blow) and not blow.no_defense and not why_none(blow.target)


def value(blow: Blow) -> int:
    return total(modifiers(blow)) if applies(blow) else 0
