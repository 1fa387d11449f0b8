"""The attack roll and the damage roll, each with its modifiers. All of it is pure."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.state.features import with_item
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.games.savage_worlds.house.levels import (
    BEATS,
    active,
    active_style,
    beats,
    bonuses,
    focus_die,
)
from tracker.games.savage_worlds.model.gear import BULLET, MAX_WEAPON_DICE, NON_LETHAL
from tracker.games.savage_worlds.model.sheet import Fighter, State
from tracker.games.savage_worlds.model.words import Location, Stat, TraitName
from tracker.games.savage_worlds.rules import (
    handling,
    mounts,
    position,
    roll_names,
    stats,
    wielding,
)
from tracker.games.savage_worlds.rules.protection import Ticker, unasked
from tracker.games.savage_worlds.rules.roll_names import RollName
from tracker.games.savage_worlds.rules.rolls import TARGET_NUMBER, DamageRoll, Mark, TraitRoll
from tracker.games.savage_worlds.rules.stats import AIM, WILL, Modifiers
from tracker.games.savage_worlds.rules.wielding import Wielded


class CalledShot(Struct, frozen=True):
    label: str
    penalty: int
    location: Location | None
    damage: int = 0
    rule: str = "SW-29"

    @property
    def to_hit(self) -> Modifier:
        return Modifier(self.penalty, self.label, self.rule)


DISARM = CalledShot("Disarm", -2, "arms", rule="SW-30")


CALLED_SHOTS = {
    "arm": CalledShot("Arm", -2, "arms"),
    "leg": CalledShot("Leg", -2, "legs"),
    "head": CalledShot("Head", -4, "head", 4),
    "vitals": CalledShot("Vitals", -4, "torso", 4),
    "gap": CalledShot("Armour gap", -4, None),
    "tiny-gap": CalledShot("Tiny armour gap", -6, None),
    "disarm": DISARM,
}


class Strike(Struct, frozen=True):
    """One attack action."""

    who: str
    wielded: Wielded
    ranged: bool = False
    called: CalledShot | None = None
    drop: bool = False
    wild: bool = False
    non_lethal: bool = False
    charging: bool = False
    to_hit: Modifiers = ()
    """What else was declared with it, as is `to_damage`: a Double Tap, a charge."""
    to_damage: Modifiers = ()

    @property
    def tags(self) -> tuple[str, ...]:
        """Of its damage."""
        weapon = self.wielded.weapon
        held = (("heavy", weapon.heavy), (BULLET, weapon.firearm), (NON_LETHAL, self.non_lethal))
        return tuple(tag for tag, has in held if has)

    def circumstances(self) -> tuple[str, ...]:
        """Those in which a feature may hold, whoever the foe is."""
        means = "unarmed" if self.wielded.place is None else with_item(self.wielded.weapon.name)
        return "ranged" if self.ranged else "melee", means

    @property
    def skill(self) -> TraitName:
        if not self.ranged:
            return "fighting"
        return "throwing" if self.wielded.weapon.adds_strength else "shooting"


def will_bonus(fighter: Fighter, foe: str) -> Modifiers:
    won = any(effect.against == foe for effect in fighter.effects_of(WILL))
    return (Modifier(2, "Test of will", "SW-34"),) if won else ()


def gangers(state: State, who: str, target: str) -> int:
    return sum(other.id != who for other in position.adjacent_foes(state, target))


def own_fighting_modifiers(fighter: Fighter, circumstances: Sequence[str]) -> Modifiers:
    return (*bonuses(fighter, "attack", *circumstances), *stats.prone(fighter))


def _triangle(fighter: Fighter, foe: Fighter) -> Modifiers:
    style = active_style(fighter)
    if style is None or not beats(fighter, foe):
        return ()
    label = f"{style.principle.capitalize()} beats {BEATS[style.principle].capitalize()}"
    return (Modifier(1, label, "SW-56"),)


def _gang_up_ignored(foe: Fighter, gang: int) -> Iterator[Modifier]:
    """It never shrinks past 0, so what needs a tick takes only what the rest leave (SW-132)."""
    for each in sorted(bonuses(foe, "gang-up"), key=lambda each: bool(each.tick)) if gang else ():
        taken = min(each.value, gang)
        gang -= taken
        yield replace(each, value=-taken)


def fighting_modifiers(
    state: State,
    fighter: Fighter,
    foe: Fighter,
    others: int,
    circumstances: Sequence[str] = ("melee", "unarmed"),
) -> Modifiers:
    """The modifiers of a Fighting attack on this foe, or of grappling them (SW-74)."""
    gang = min(others, 4)  # SW-23, SW-132: capped before Attentive takes from it
    return nonzero(
        *own_fighting_modifiers(fighter, circumstances),
        *_triangle(fighter, foe),
        Modifier(gang, "Gang Up", "SW-23"),
        *_gang_up_ignored(foe, gang),
        *bonuses(foe, "attacked", "melee"),
        *position.darkness(state, fighter, foe.id, 0),
    )


def melee_mark(state: State, strike: Strike, target: str, others: int) -> Mark:
    """The foe's Parry, and each modifier to a melee attack on them (SW-12)."""
    fighter, foe = state[strike.who], state[target]
    armed = strike.wielded.place is not None or wielding.fights_bare_handed(fighter)
    exposed = Modifier(2 * (armed and not wielding.is_armed(foe)), "Unarmed defender", "SW-12")
    modifiers = (
        *fighting_modifiers(state, fighter, foe, others, strike.circumstances()),
        *will_bonus(fighter, target),
    )
    parry = stats.parry(handling.as_met_by(foe, strike.wielded.weapon), fighter)
    return Mark(total(parry), nonzero(*modifiers, exposed))


def attack_roll(
    fighter: Fighter,
    strike: Strike,
    name: RollName,
    marks: Sequence[Mark],
    modifiers: Modifiers = (),
) -> TraitRoll:
    """What all the marks have in common is lifted out of them, so that it is itemised."""
    called = strike.called
    own = nonzero(
        *handling.attack_modifiers(fighter, strike.wielded, ranged=strike.ranged),
        Modifier(2 * strike.wild, "Wild Attack", "SW-25"),
        Modifier(4 * strike.drop, "The Drop", "SW-24"),
        *([called.to_hit] if called else []),
        *strike.to_hit,
        *(bonuses(fighter, "attack", *strike.circumstances()) if strike.ranged else ()),
    )
    common = marks[0].modifiers
    for mark in marks[1:]:
        common = tuple(each for each in common if each in mark.modifiers)
    rest = (Mark(m.number, tuple(e for e in m.modifiers if e not in common)) for m in marks)
    rule = "SW-13" if strike.ranged else "SW-12"
    plan = stats.trait_roll(fighter, strike.skill, name, rule, (*modifiers, *own, *common))
    if not strike.ranged and fighter.effect(stats.MOUNTED):
        plan = mounts.in_the_saddle(fighter, plan)
    return replace(plan, marks=tuple(rest))


def bonus_die(fighter: Fighter, sizes: Modifiers, *, melee: bool) -> int:
    """A raise's damage die: a d6 as features resize it, or the best Focus's (SW-75, SW-132)."""
    focuses = [focus_die(fighter, focus, held) for focus, held in active(fighter, "focus") if melee]
    return max([stats.resized(6, sizes), *focuses])


def strength_damage(fighter: Fighter, *dice: int, modifiers: Modifiers = ()) -> DamageRoll:
    strength = fighter.trait("strength")
    own = Modifier(strength.modifier, f"Strength d{strength.sides}", "SW-15", "strength.die")
    return DamageRoll(
        who=fighter.id,
        id=roll_names.DAMAGE.id,
        what=roll_names.DAMAGE.what,
        rule="SW-15",
        dice=(strength.sides, *dice, *stats.conviction_dice(fighter)),
        modifiers=(own, *modifiers, *stats.joker_and_adrenaline(fighter)),
    )


def damage_roll(
    fighter: Fighter,
    strike: Strike,
    foe: Fighter | None = None,
    *,
    raised: bool = False,
    tick: Ticker = unasked,
) -> DamageRoll:
    """The damage of a hit. House abilities add only to Fighting attacks (SW-15, SW-74)."""
    weapon = strike.wielded.weapon
    when = (*strike.circumstances(), *(stats.by_size(fighter, foe) if foe else ()))

    def added(stat: Stat) -> Modifiers:
        return tick(bonuses(fighter, stat, *when))

    heavy = wielding.too_heavy(fighter, strike.wielded)
    dice = [wielding.strength_die(fighter) if heavy else weapon.die] * weapon.dice
    dice += [6] * min(total(added("damage-dice")), MAX_WEAPON_DICE)
    if raised:
        dice.append(bonus_die(fighter, added("bonus-die"), melee=not strike.ranged))
    modifiers = nonzero(
        Modifier(weapon.bonus, weapon.name, "SW-15"),
        *added("damage"),
        *(added("raise-damage") if raised else ()),
        Modifier(2 * strike.wild, "Wild Attack", "SW-25"),
        Modifier(4 * strike.drop, "The Drop", "SW-24"),
        *([called_damage(strike.called, foe)] if strike.called else []),
        *strike.to_damage,
    )
    plan = strength_damage(fighter, *dice, modifiers=modifiers)
    if fighter.has_joker and total(added("joker-damage")):
        plan = replace(plan, doubled=True)
    if not weapon.adds_strength:
        return replace(plan, dice=plan.dice[1:], modifiers=plan.modifiers[1:])
    return plan


def called_damage(called: CalledShot, foe: Fighter | None) -> Modifier:
    off = "no vitals" if foe and foe.switched("no-vitals") else ""  # SP-21
    return Modifier(called.damage, called.label, called.rule, off=off)


def ranged_mark(state: State, strike: Strike, target: str, *, in_melee: bool, first: bool) -> Mark:
    """The number to hit, and the modifiers of range, cover, aim and light (SW-13)."""
    fighter, foe, weapon = state[strike.who], state[target], strike.wielded.weapon
    inches = position.gap(state, strike.who, target)
    cover = position.best_cover(state, handling.as_met_by(foe, weapon), inches)
    aim = fighter.effect(AIM)
    aimed = first and aim is not None and aim.against == target
    modifiers = nonzero(
        handling.range_penalty(weapon, inches),
        cover,
        Modifier(2 * aimed, "Aim", "SW-13"),
        *bonuses(foe, "attacked", "ranged"),
        *position.darkness(state, fighter, target, inches),
        *will_bonus(fighter, target),
    )
    parried = in_melee and not inches
    return Mark(total(stats.parry(foe, fighter)) if parried else TARGET_NUMBER, modifiers)
