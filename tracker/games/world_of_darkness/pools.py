"""The pool of an attack or a grapple roll, all pure."""

from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.games.world_of_darkness import defense, house, ranged, stats
from tracker.games.world_of_darkness.arms import Arm
from tracker.games.world_of_darkness.blow import LOCATIONS, REACH, Blow
from tracker.games.world_of_darkness.sheet import OFF_BALANCE, Fighter


def _skill(blow: Blow) -> str:
    """WD-9, WD-23."""
    sheet, weapon = blow.attacker.sheet, blow.weapon
    if blow.is_thrown:
        return "athletics"
    if blow.is_ranged:
        prefers_athletics = weapon.kind == "bow" and sheet.athletics >= sheet.firearms
        return "athletics" if prefers_athletics else "firearms"
    return "weaponry" if blow.is_attack and not weapon.is_brawl else "brawl"


def wielding(
    fighter: Fighter, arm: Arm, *, bow_strength: int = 0, weapon_dice: bool = True
) -> tuple[Modifier, ...]:
    """WD-9: a weapon's Damage, and what makes it awkward."""
    weapon, strength = arm.weapon, fighter.strength + bow_strength
    is_bow = weapon.kind == "bow"
    damage = min(weapon.strength, strength) if is_bow else weapon.damage  # WD-20
    awkward = arm.gear.place == "off" and not fighter.sheet.ambidextrous
    return nonzero(
        Modifier(damage, weapon.name, "WD-9", off="" if weapon_dice else "added to the hit"),
        Modifier(-2 * awkward, "Off hand", "WD-9"),
        Modifier(-weapon.improvised, "Improvised", "WD-9"),
        Modifier(-(1 + is_bow) * (strength < weapon.strength), "Too little Strength", "WD-9"),
    )


def own(blow: Blow) -> tuple[Modifier, ...]:
    """Whatever does not depend on the target."""
    fighter = blow.attacker
    attribute = "dexterity" if blow.is_ranged else "strength"
    rule = "WD-9" if blow.mode == "strike" else "WD-23"
    lines = [
        *stats.traits(fighter, rule, attribute, blow.skill or _skill(blow)),
        *wielding(fighter, blow.arm, bow_strength=blow.bow_strength, weapon_dice=blow.weapon_dice),
        *blow.extra,
        *stats.penalties(fighter),
    ]
    if not blow.is_attack:
        return (*lines, *stats.choked(fighter, "chain", "WD-60"))
    if stance := house.stance_of(fighter):
        lines += nonzero(Modifier(stance.attacks, stance.name, stance.rule))
    if fighter.has(OFF_BALANCE):
        lines.append(Modifier(-3, "Off balance", "WD-80"))
    return tuple(lines)


def _armour(blow: Blow) -> Modifier:
    """WD-13, WD-25. Natural armour is never uncovered, and counts only alone (WD-91)."""
    worn, rating, label = blow.target.sheet.armour, blow.natural_armour, "Armour"
    if worn:
        rating, label = worn.ballistic if blow.fires else worn.general, worn.name
    if piercing := max(blow.weapon.piercing, blow.piercing):
        label += f", less AP {piercing}"
    counts = blow.mode == "strike" or blow.damages
    left = max(rating - piercing - blow.armour_relief, 0) * counts
    return Modifier(-left, label, "WD-13", off="uncovered" if worn and blow.uncovered else "")


def _prone(blow: Blow) -> int:
    """WD-21."""
    if not blow.target.condition.prone:
        return 0
    return -2 if blow.distance > REACH else 0 if blow.attacker.condition.prone else 2


def _target(blow: Blow) -> tuple[Modifier, ...]:
    target, lines = blow.target, list[Modifier]()
    if blow.location:
        penalty = min(LOCATIONS[blow.location] + blow.location_relief, 0)
        lines.append(Modifier(penalty, f"At the {blow.location}", "WD-14"))
    lines.append(Modifier(_prone(blow), f"{target.name} is prone", "WD-21"))
    if defense.concerns(blow):
        off = blow.no_defense or defense.why_none(target)
        met = total(defense.modifiers(blow))
        lines.append(Modifier(-met, f"{target.name}’s Defense", "WD-10", off=off))
    return nonzero(*lines, Modifier(-target.celerity, f"{target.name}’s Celerity", "WD-32"))


def _resistance(blow: Blow) -> tuple[Modifier, ...]:
    """WD-23: the strongest holder, and 1 for each other. A chain adds 1 against escape (WD-60)."""
    chains = [hold.by for hold in blow.attacker.condition.holds if hold.choke == "chain"]

    def strength(foe: Fighter) -> Modifier:
        if blow.mode == "escape" and foe.id in chains:
            return Modifier(-foe.strength - 1, f"{foe.name}’s Strength and chain", "WD-60")
        sprawled = blow.resistance if foe is blow.target else None
        return Modifier(-(sprawled or foe.strength), f"{foe.name}’s Strength", "WD-23")

    strongest = min(map(strength, (blow.target, *blow.other_holders)), key=lambda m: m.value)
    return nonzero(strongest, Modifier(-len(blow.other_holders), "Other holders", "WD-23"))


def modifiers(blow: Blow) -> tuple[Modifier, ...]:
    return (
        *own(blow),
        *(ranged.modifiers(blow) if blow.is_ranged else ()),
        *(_target(blow) if blow.is_attack else _resistance(blow)),
        *nonzero(_armour(blow)),
    )
