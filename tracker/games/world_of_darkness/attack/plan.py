"""The dice pool of an attack or a grapple roll, all pure."""

from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness.house import catalog
from tracker.games.world_of_darkness.model import terms
from tracker.games.world_of_darkness.model.facts import FULL_COVER
from tracker.games.world_of_darkness.model.sheet import OFF_BALANCE, Fighter
from tracker.games.world_of_darkness.rules import defense, stats
from tracker.games.world_of_darkness.rules.strike import LOCATIONS, REACH, Strike

BANDS = ("Short", "Medium", "Long")
BEYOND = len(BANDS)


def _skill(strike: Strike) -> str:  # WD-9, WD-23
    sheet, weapon = strike.attacker.sheet, strike.weapon
    if strike.is_thrown:
        return "athletics"
    if strike.is_ranged:
        prefers_athletics = weapon.kind == "bow" and sheet.athletics >= sheet.firearms
        return "athletics" if prefers_athletics else "firearms"
    return "weaponry" if strike.is_attack and not weapon.is_brawl else "brawl"


def weapon_modifiers(strike: Strike) -> tuple[Modifier, ...]:
    """A weapon's Damage, and what makes it awkward (WD-9)."""
    fighter, weapon = strike.attacker, strike.weapon
    strength = fighter.strength + strike.bow_strength
    is_bow = weapon.kind == "bow"
    damage = min(weapon.strength, strength) if is_bow else weapon.damage  # WD-20
    in_off_hand = strike.item.gear.place == "off"
    return nonzero(
        Modifier(damage, weapon.name, "WD-9", off="" if strike.weapon_dice else "added to the hit"),
        Modifier(stats.off_hand(fighter) * in_off_hand, "Off hand", "WD-9"),
        Modifier(-weapon.improvised, "Improvised", "WD-9"),
        Modifier(-(1 + is_bow) * (strength < weapon.strength), "Too little Strength", "WD-9"),
    )


def _has_finesse(strike: Strike) -> bool:
    fighter = strike.attacker
    might = strike.mode == "strike" and fighter.has_rows
    return might and fighter.switched(terms.FINESSE, *strike.circumstances)


def own(strike: Strike) -> tuple[Modifier, ...]:
    """Whatever does not depend on the target."""
    fighter = strike.attacker
    attribute = "dexterity" if strike.is_ranged or _has_finesse(strike) else "strength"
    rule = "WD-9" if strike.mode == "strike" else "WD-23"
    ability = strike.power or (
        *stats.traits(fighter, rule, attribute, strike.skill or _skill(strike)),
        *weapon_modifiers(strike),
    )
    lines = [*ability, *strike.extra, *stats.penalties(fighter)]
    lines += stats.exertion(fighter, physical=strike.physical, action=True)
    if not strike.is_attack:
        return (*lines, *stats.choked(fighter, "chain", "WD-60"))
    lines += fighter.bonuses(terms.ATTACKS, *strike.circumstances)
    if stance := catalog.stance_of(fighter):
        lines += nonzero(Modifier(stance.attacks, stance.name, stance.rule))
    if fighter.has(OFF_BALANCE):
        lines.append(Modifier(-3, "Off balance", "WD-80"))
    return tuple(lines)


def _armour(strike: Strike) -> Modifier:
    """What armour takes (WD-13, WD-25). Natural armour counts only alone, and all over (WD-91)."""
    worn, rating, label = strike.target.sheet.armour, strike.natural_armour, "Armour"
    if worn:
        rating, label = worn.ballistic if strike.fires else worn.general, worn.name
    if piercing := max(strike.weapon.piercing, strike.piercing):
        label += f", less AP {piercing}"
    counts = strike.mode == "strike" or strike.damages
    left = max(rating - piercing - strike.armour_relief, 0) * counts
    return Modifier(-left, label, "WD-13", off="uncovered" if worn and strike.uncovered else "")


def _added_armour(strike: Strike) -> tuple[Modifier, ...]:
    """What Merits and lasting effects add, all over. AP that is left over goes through it."""
    target = strike.target
    added = (*target.bonuses(terms.ARMOUR, strike.armour_met), *strike.armour_extra)
    if not (added and (strike.mode == "strike" or strike.damages)):
        return ()
    worn, rating = target.sheet.armour, strike.natural_armour
    if worn:
        rating = 0 if strike.uncovered else worn.ballistic if strike.fires else worn.general
    through = max(strike.weapon.piercing, strike.piercing) + strike.armour_relief
    counted = [each for each in added if not each.off]
    whole = max(rating + total(counted) - through, 0)
    unused = max(rating - through, 0) + total(counted) - whole
    lines = (Modifier(-each.value, f"{each.label} (armour)", each.rule) for each in counted)
    return nonzero(*lines, Modifier(unused, "AP" if unused > 0 else "Never below 0", "WD-13"))


def _prone(strike: Strike) -> int:  # WD-21
    if not strike.target.condition.prone:
        return 0
    return -2 if strike.distance > REACH else 0 if strike.attacker.condition.prone else 2


def _target(strike: Strike) -> tuple[Modifier, ...]:
    target, lines = strike.target, list[Modifier]()
    if strike.location:
        usual = LOCATIONS[strike.location] if strike.location_dice is None else strike.location_dice
        penalty = min(usual + strike.location_relief, 0)
        lines.append(Modifier(penalty, f"At the {strike.location}", "WD-14"))
    lines.append(Modifier(_prone(strike), f"{target.name} is prone", "WD-21"))
    if defense.concerns(strike):
        off = strike.no_defense or defense.why_none(target)
        met = total(defense.modifiers(strike))
        lines.append(Modifier(-met, f"{target.name}’s Defense", "WD-10", off=off))
    return nonzero(*lines, Modifier(-target.celerity, f"{target.name}’s Celerity", "WD-32"))


def _resistance(strike: Strike) -> tuple[Modifier, ...]:
    """The strongest holder's Strength, 1 for each other (WD-23), and 1 for a chain (WD-60)."""
    chains = [hold.by for hold in strike.attacker.condition.holds if hold.choke == "chain"]

    def strength(foe: Fighter) -> Modifier:
        if strike.mode == "escape" and foe.id in chains:
            return Modifier(-foe.strength - 1, f"{foe.name}’s Strength and chain", "WD-60")
        sprawled = strike.resistance if foe is strike.target else None
        return Modifier(-(sprawled or foe.strength), f"{foe.name}’s Strength", "WD-23")

    strongest = min(map(strength, (strike.target, *strike.other_holders)), key=lambda m: m.value)
    return nonzero(strongest, Modifier(-len(strike.other_holders), "Other holders", "WD-23"))


def ranges(strike: Strike) -> list[int]:
    weapon, archer = strike.weapon, strike.attacker
    limits = (weapon.short, weapon.medium, weapon.long)
    if weapon.kind == "bow":  # WD-20
        pull = archer.strength + strike.bow_strength
        short = 3 * (pull + archer.size + archer.sheet.athletics)
        limits = (short, 2 * short, 4 * short)
    return [
        limit * strike.range_scale + bonus
        for limit, bonus in zip(limits, strike.range_bonus, strict=True)
    ]


def band(strike: Strike) -> int:
    """The range band, where 0 is short (WD-15)."""
    if not strike.is_ranged:
        return 0
    if strike.is_thrown:
        return strike.thrown_band
    return next((at for at, limit in enumerate(ranges(strike)) if strike.distance <= limit), BEYOND)


def range_refusal(strike: Strike) -> Refusal | None:  # WD-15
    if band(strike) == BEYOND:
        return Refusal("WD-15", f"Beyond the long range of {ranges(strike)[-1]} yards")
    if strike.concealment == FULL_COVER:
        return Refusal("WD-15", f"{strike.target.name} is in full cover")
    return None


def _at_range(strike: Strike) -> tuple[Modifier, ...]:  # WD-15, WD-16
    at, share = min(band(strike), BEYOND - 1), 2 if strike.halves_cover else 1
    cover = 0 if strike.over_cover else min(strike.concealment, 3)
    own_cover = min(max(strike.own_concealment - 1, 0), 2)
    return nonzero(
        Modifier(min(strike.aim, strike.aim_cap), "Aim", "WD-16"),
        Modifier(int(at > 0 and strike.item.gear.sighted_uses > 0), "Sighted in", "WD-103"),
        Modifier(-2 * at, f"{BANDS[at]} range", "WD-15"),
        Modifier(-(cover // share), "Concealment", "WD-15"),
        Modifier(-(own_cover // share), "Own concealment", "WD-15"),
        Modifier(-(strike.avoided // share), "Into close combat", "WD-15"),
    )


def modifiers(strike: Strike) -> tuple[Modifier, ...]:
    return (
        *own(strike),
        *(_at_range(strike) if strike.is_ranged else ()),
        *(_target(strike) if strike.is_attack else _resistance(strike)),
        *nonzero(_armour(strike)),
        *_added_armour(strike),
    )
