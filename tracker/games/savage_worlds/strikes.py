"""An attack from its roll to its damage, whether it is melee, ranged or free."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.play.recorded_calls import recorded
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.games.savage_worlds import arms, bennies, blows, position, stats
from tracker.games.savage_worlds.arms import Arm
from tracker.games.savage_worlds.called_shots import DISARM, CalledShot
from tracker.games.savage_worlds.edges import AMBIDEXTROUS, MARTIAL_ARTIST
from tracker.games.savage_worlds.house.levels import (
    BEATS,
    active,
    active_style,
    beats,
    bonuses,
    focus_die,
    level,
)
from tracker.games.savage_worlds.house.paper import UNERRING
from tracker.games.savage_worlds.house.rock import KNOCKBACK
from tracker.games.savage_worlds.house.scissors import ACCURACY
from tracker.games.savage_worlds.injury import Opening
from tracker.games.savage_worlds.rolls import DamageRoll, Mark, Score, TraitRoll
from tracker.games.savage_worlds.sheet import Blow, Fighter, State, Table
from tracker.games.savage_worlds.stats import Modifiers
from tracker.games.savage_worlds.words import LOCATIONS, Location, TraitName

WILL = "will"
"""The kind of the effect that a won test of will leaves (SW-34)."""


class Strike(Struct, frozen=True):
    """One attack action."""

    who: str
    arm: Arm
    ranged: bool = False
    called: CalledShot | None = None
    drop: bool = False
    wild: bool = False

    @property
    def skill(self) -> TraitName:
        if not self.ranged:
            return "fighting"
        return "shooting" if self.arm.weapon.kind == "ranged" else "throwing"


def ask_drop(table: Table, who: str, what: str = "The Drop") -> bool:
    return table.toggle(who, what, what, rule="SW-24", advanced=True)


def will_bonus(fighter: Fighter, foe: str) -> Modifiers:
    won = any(effect.against == foe for effect in fighter.effects_of(WILL))
    return (Modifier(2, "Test of will", "SW-34"),) if won else ()


def spend_will(table: Table, who: str, foe: str) -> None:
    for effect in table[who].effects_of(WILL):
        if effect.against == foe:
            table.end_effect(who, effect)


def gangers(state: State, who: str, target: str) -> int:
    return sum(other.id != who for other in position.adjacent_foes(state, target))


def ask_gangers(table: Table, who: str, target: str, what: str = "Others adjacent") -> int:
    count = gangers(table.state, who, target)
    if len(table.state.combatants) < 3:
        return count
    return table.amount(
        who, what, what, 0, max(count, 8), count, rule="SW-23", advanced=not count, once=True
    )


def own_fighting_modifiers(fighter: Fighter) -> Modifiers:
    return (*bonuses(fighter, "attack"), *stats.prone(fighter))


def _triangle(fighter: Fighter, foe: Fighter) -> Modifiers:
    style = active_style(fighter)
    if style is None or not beats(fighter, foe):
        return ()
    label = f"{style.principle.capitalize()} beats {BEATS[style.principle].capitalize()}"
    return (Modifier(1, label, "SW-56"),)


def fighting_modifiers(state: State, fighter: Fighter, foe: Fighter, others: int) -> Modifiers:
    """SW-74: those of a Fighting attack on this foe, and of starting a grapple."""
    gang = min(others, 4)  # SW-23, SW-132: capped before Attentive takes from it
    wary = (replace(each, value=-min(each.value, gang)) for each in bonuses(foe, "gang up"))
    return nonzero(
        *own_fighting_modifiers(fighter),
        *_triangle(fighter, foe),
        Modifier(gang, "Gang Up", "SW-23"),
        *wary,
        *bonuses(foe, "melee against"),
        *position.darkness(state, fighter, foe.id, 0),
    )


def melee_mark(state: State, strike: Strike, target: str, others: int) -> Mark:
    """SW-12."""
    fighter, foe = state[strike.who], state[target]
    armed = strike.arm.place is not None or fighter.sheet.edge(MARTIAL_ARTIST) > 0  # SW-39
    exposed = Modifier(2 * (armed and not arms.is_armed(foe)), "Unarmed defender", "SW-12")
    modifiers = (*fighting_modifiers(state, fighter, foe, others), *will_bonus(fighter, target))
    return Mark(total(stats.parry(foe, fighter)), nonzero(*modifiers, exposed))


def attack_roll(
    fighter: Fighter, strike: Strike, what: str, marks: Sequence[Mark], modifiers: Modifiers = ()
) -> TraitRoll:
    """What all the marks have in common is lifted out of them, so that it is itemised."""
    clumsy = strike.arm.hand == "off" and not fighter.sheet.edge(AMBIDEXTROUS)  # SW-53
    called = strike.called
    own = nonzero(
        Modifier(-2 * clumsy, "Off hand", "SW-11"),
        Modifier(2 * strike.wild, "Wild Attack", "SW-25"),
        Modifier(4 * strike.drop, "The Drop", "SW-24"),
        *([Modifier(called.penalty, called.label, called.rule)] if called else []),
    )
    common = marks[0].modifiers
    for mark in marks[1:]:
        common = tuple(each for each in common if each in mark.modifiers)
    rest = (Mark(m.number, tuple(e for e in m.modifiers if e not in common)) for m in marks)
    rule = "SW-13" if strike.ranged else "SW-12"
    plan = stats.trait_roll(fighter, strike.skill, what, rule, (*modifiers, *own, *common))
    return replace(plan, marks=tuple(rest))


def bonus_die(fighter: Fighter) -> int:
    """SW-75, SW-132: the best Focus, and never less than a d6."""
    sizes = (focus_die(fighter.sheet, focus, held) for focus, held in active(fighter, "Focus"))
    return max(sizes, default=6)


def strength_damage(fighter: Fighter, *dice: int, modifiers: Modifiers = ()) -> DamageRoll:
    strength = fighter.sheet.strength
    own = Modifier(strength.modifier, f"Strength d{strength.sides}", "SW-15", "strength.die")
    return DamageRoll(
        who=fighter.id,
        id="Damage",
        what="Damage",
        rule="SW-15",
        dice=(strength.sides, *dice),
        modifiers=(own, *modifiers, *stats.surges(fighter)),
    )


def damage_roll(fighter: Fighter, strike: Strike, *, raised: bool = False) -> DamageRoll:
    """SW-15. SW-74: abilities add only to Fighting attacks."""
    weapon, called, melee = strike.arm.weapon, strike.called, not strike.ranged
    heavy = arms.too_heavy(fighter, strike.arm)
    dice = [fighter.sheet.strength.sides if heavy else weapon.die] * weapon.dice
    if raised:
        dice.append(bonus_die(fighter) if melee else 6)
    modifiers = nonzero(
        Modifier(weapon.bonus, weapon.name, "SW-15"),
        *(bonuses(fighter, "damage") if melee else ()),
        *(bonuses(fighter, "raise damage") if melee and raised else ()),
        Modifier(2 * strike.wild, "Wild Attack", "SW-25"),
        Modifier(4 * strike.drop, "The Drop", "SW-24"),
        *([Modifier(called.damage, called.label, called.rule)] if called else []),
    )
    plan = strength_damage(fighter, *dice, modifiers=modifiers)
    if weapon.kind == "ranged":
        return replace(plan, dice=plan.dice[1:], modifiers=plan.modifiers[1:])
    return plan


@recorded
def resolve(table: Table, strike: Strike, plan: TraitRoll, targets: Sequence[str]) -> list[Opening]:
    """Roll the attack, then take its hits one at a time (SW-16)."""
    before, openings = table.state, list[Opening]()
    for at, (target, mark) in enumerate(zip(targets, plan.marks, strict=True)):
        if mark.modifiers:
            table.note(f"{at + 1}. {table[target].name}: {bennies.itemise(mark.modifiers)}")
    scores = bennies.roll_dice(table, plan)
    for target, score in zip(targets, scores, strict=True):
        spend_will(table, strike.who, target)
        if table[target].out and not before[target].out:
            table.note(f"{table[target].name} is already down")
        else:
            openings += follow_through(table, strike, target, score, named=len(set(targets)) > 1)
    return openings


def follow_through(
    table: Table, strike: Strike, target: str, score: Score, *, named: bool = False
) -> list[Opening]:
    """What one die does. With `named`, a miss says whom it missed."""
    if score.success:
        return _hit(table, strike, target, score.raises)
    if _is_unerring(table[strike.who], strike, score):
        table.note("Unerring turns the miss into half damage", UNERRING.rule)
        table.result("Unerring")
        return _hit(table, replace(strike, called=None), target, 0, halved=True)
    table.result(f"misses {table[target].name}: {score.text}" if named else f"misses: {score.text}")
    missed = [Opening("misses", strike.who, target)]
    return missed if strike.ranged else [*missed, Opening("misses in melee", strike.who, target)]


def _is_unerring(fighter: Fighter, strike: Strike, score: Score) -> bool:
    """SW-106, SW-121."""
    barred = strike.ranged or strike.called is DISARM or score.snake_eyes
    return not barred and score.total > 1 and level(fighter, UNERRING) > 0


def _location(table: Table, strike: Strike, target: str, raises: int) -> Location | None:
    if strike.called:
        return strike.called.location
    if strike.ranged or not raises or not level(table[strike.who], ACCURACY):
        return "torso"
    weakest = min(LOCATIONS, key=lambda each: total(stats.armour(table[target], each)))  # SW-122
    table.note(f"Accuracy finds the {weakest}", ACCURACY.rule)
    return weakest


def _hit(
    table: Table, strike: Strike, target: str, raises: int, *, halved: bool = False
) -> list[Opening]:
    fighter = table[strike.who]
    ap = strike.arm.weapon.ap + (0 if strike.ranged else total(bonuses(fighter, "ap")))
    location = _location(table, strike, target, raises)
    toughness = stats.toughness(table[target], location, ap, ranged=strike.ranged)
    if ap:
        table.note(f"AP {ap} leaves Toughness {toughness}", "SW-15")
    plan = damage_roll(fighter, strike, raised=raises > 0)
    knocked = 0 if strike.ranged else raises * level(fighter, KNOCKBACK)  # SW-86
    if knocked and table.toggle(
        strike.who,
        "Knocked into something solid",
        "Knocked into something solid",
        rule=KNOCKBACK.rule,
    ):
        table.note("Knocked into something solid: +d6", KNOCKBACK.rule)
        plan = replace(plan, dice=(*plan.dice, 6))  # SW-132
    elif knocked:
        blows.land(table, target, Blow(kind="shove", by=strike.who, amount=knocked))
    damage = table.roll(replace(plan, toughness=toughness, halved=halved)).total
    hit = Blow(kind="hit", by=strike.who, amount=damage, toughness=toughness)
    openings = blows.land(table, target, hit)
    if strike.called is DISARM:
        blows.land(table, target, Blow(kind="disarm", by=strike.who, amount=damage))
    return openings
