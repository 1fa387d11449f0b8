"""Using a weapon whose power takes the place of an attack: a grenade, a flamethrower."""

from functools import partial

from msgspec.structs import replace

from tracker.engine.abilities import declaring, resolving
from tracker.engine.abilities.use import Use
from tracker.engine.errors import BadInput
from tracker.engine.state.abilities import Power
from tracker.engine.state.modifiers import Modifier
from tracker.games.savage_worlds.abilities import traits
from tracker.games.savage_worlds.abilities.results import DAMAGE
from tracker.games.savage_worlds.abilities.vocabulary import ABILITIES
from tracker.games.savage_worlds.actions import grenades
from tracker.games.savage_worlds.attack import ranged
from tracker.games.savage_worlds.attack.declare import Declaration, Resolve
from tracker.games.savage_worlds.model.gear import Weapon
from tracker.games.savage_worlds.model.sheet import Fighter, State
from tracker.games.savage_worlds.rules import handling, position, stats, wielding
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.wielding import Wielded

THROW, USE = "throw-grenade", "use-weapon"
"""The ids of the two actions."""
_WITH_A_FUSE = replace(ABILITIES, cast=grenades.throw)


def action_for(weapon: Weapon) -> str:
    return THROW if weapon.grenade else USE


def weapons(action: str, fighter: Fighter) -> list[Wielded]:
    """Those that are ready come first."""
    found = (each for each in wielding.weapons(fighter) if each.weapon.fired_power)
    fitting = (each for each in found if action_for(each.weapon) == action and not each.is_used_up)
    return sorted(fitting, key=lambda each: not each.is_ready)


def power_of(weapon: Weapon) -> Power:
    """Under the weapon's name, and Heavy if that is."""
    assert weapon.fired_power is not None
    outcomes = (
        each.change(tags=tuple(dict.fromkeys((*each.tags, "heavy"))))
        if weapon.heavy and each.kind == DAMAGE
        else each
        for each in weapon.fired_power.outcomes
    )
    return weapon.fired_power.change(name=weapon.name, outcomes=tuple(outcomes))


def figure(state: State, fighter: Fighter, wielded: Wielded) -> str:
    """The roll before anything that depends on where it is aimed."""
    power = power_of(wielded.weapon)
    if not power.roll.trait:
        return "no roll"
    own = Modifier(power.roll.modifier, power.name)
    modifiers = (
        own,
        *_handling(fighter, wielded),
        *position.light_for(state, fighter) * power.is_attack,
    )
    trait = traits.trait_named(fighter, power.roll.trait)
    return stats.trait_roll(fighter, trait, modifiers=modifiers).dice_text


def _handling(fighter: Fighter, wielded: Wielded) -> stats.Modifiers:
    return handling.attack_modifiers(fighter, wielded, ranged=wielded.weapon.kind == "ranged")


def declare(action: str, turn: Declaration) -> Resolve:
    table, who = turn.table, turn.who
    if not (choices := weapons(action, turn.fighter)):
        raise BadInput(f"{turn.fighter.name} has no such weapon.")
    wielded = turn.choose_weapon(choices)
    power = power_of(wielded.weapon)
    table.require(ranged.ammunition_refusal(turn.fighter, wielded))
    table.require(*declaring.refusals(ABILITIES, table.state, who, power))
    use = declaring.declare(ABILITIES, table, who, power, as_action=True)
    return partial(_resolve, turn, wielded, use)


def _resolve(turn: Declaration, wielded: Wielded, use: Use) -> list[Opening]:
    table, weapon = turn.table, wielded.weapon
    declaring.require_targets(use.targets)
    if weapon.kind == "ranged":
        ranged.ask_in_melee(turn, weapon, use.targets)
    use = replace(use, modifiers=(*turn.penalty(), *_handling(turn.fighter, wielded)))
    if weapon.kind == "ranged" or wielded.shots is not None:
        ranged.use_up(turn, wielded, 1)
    resolving.resolve(table, _WITH_A_FUSE if weapon.grenade else ABILITIES, use)
    return []
