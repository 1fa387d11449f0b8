"""Every way that a fighter can attack, with its dice and damage, for paper and `riposte show`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tracker.engine.abilities.use import Use
from tracker.engine.abilities.wording import of_quantity
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.modifiers import Modifier
from tracker.engine.text import signed
from tracker.engine.views.printed_sheet import Attack
from tracker.games.savage_worlds.abilities.results import DAMAGE, circumstances
from tracker.games.savage_worlds.actions import carried_powers
from tracker.games.savage_worlds.actions.figures import attack_text
from tracker.games.savage_worlds.attack.plan import Strike, damage_roll
from tracker.games.savage_worlds.house.levels import bonuses
from tracker.games.savage_worlds.model.sheet import Fighter, State, Table
from tracker.games.savage_worlds.rules import wielding
from tracker.games.savage_worlds.rules.rolls import DamageRoll, TraitRoll
from tracker.games.savage_worlds.rules.wielding import Wielded


def modes(state: State, fighter: Fighter, wielded: Wielded) -> Iterator[Attack]:
    """The weapon's usual use comes first."""
    weapon = wielded.weapon
    is_melee = weapon.kind == "melee"
    if is_melee:
        yield _attack(state, fighter, weapon.name, Strike(fighter.id, wielded))
    if weapon.flies:
        name = weapon.name + ", thrown" * is_melee
        yield _attack(state, fighter, name, Strike(fighter.id, wielded, ranged=True))
    if power := weapon.fired_power:
        amounts = (of_quantity(each.amount) for each in power.outcomes if each.kind == DAMAGE)
        name = weapon.name + f", {power.name}" * is_melee
        yield Attack(name, carried_powers.figure(state, fighter, wielded), next(amounts, "none"))


def _attack(state: State, fighter: Fighter, name: str, strike: Strike) -> Attack:
    damage = _damage_text(
        damage_roll(fighter, strike), strength=strike.wielded.weapon.adds_strength
    )
    return Attack(name, attack_text(state, fighter, strike), damage)


def _damage_text(plan: DamageRoll, *, strength: bool = False) -> str:
    """As a stat block has it: "2d6+1". The die of Strength, which comes first, stands apart."""
    groups = (
        *((sides, 1) for sides in plan.dice[:strength]),
        *Counter(plan.dice[strength:]).items(),
    )
    dice = "+".join(f"{count if count > 1 else ''}d{sides}" for sides, count in groups)
    return dice + (signed(plan.total) if plan.total or not dice else "")


def attacks(state: State, fighter: Fighter) -> Iterator[Attack]:
    for wielded in wielding.weapons(fighter):
        if wielded.weapon.natural:
            yield from modes(state, fighter, wielded)
        else:
            yield from modes(state, _holding(fighter, wielded), replace(wielded, hand="main"))
    unarmed = fighter.with_sheet(weapons=())
    yield from modes(state, unarmed, wielding.melee_weapons(unarmed)[0])


def _holding(fighter: Fighter, wielded: Wielded) -> Fighter:
    """With that weapon in the main hand, and no other."""
    carried = wielding.carried(fighter)
    hands = ("main" if at == wielded.place else "stowed" for at in range(len(carried)))
    held = (each.change(hand=hand) for each, hand in zip(carried, hands, strict=True))
    return fighter.with_condition(weapons=tuple(held))


def roll_text(plan: Roll[Any]) -> str:
    if isinstance(plan, DamageRoll):
        return _damage_text(plan)
    return plan.dice_text if isinstance(plan, TraitRoll) else plan.call


def power_bonuses(table: Table, use: Use) -> tuple[Modifier, ...]:
    is_aimed = use.power.targets != "area"  # SP-8
    return bonuses(table[use.who], "attack", *circumstances(use)) if is_aimed else ()
