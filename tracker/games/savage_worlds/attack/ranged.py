"""Declaring a shot or a throw: its weapon, targets, range and ammunition."""

from functools import partial

from msgspec.structs import replace

from tracker.engine.errors import BadInput
from tracker.engine.play.questions import Option
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.engine.text import counted
from tracker.games.savage_worlds.attack.declare import AUTOMATIC_FIRE, DICE, Declaration, Resolve
from tracker.games.savage_worlds.attack.plan import Strike, attack_roll, ranged_mark
from tracker.games.savage_worlds.attack.resolve import resolve_attack
from tracker.games.savage_worlds.model import facts
from tracker.games.savage_worlds.model.gear import Weapon
from tracker.games.savage_worlds.model.sheet import State
from tracker.games.savage_worlds.rules import handling, position, roll_names, wielding
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.roll_names import RollName
from tracker.games.savage_worlds.rules.stats import AIM
from tracker.games.savage_worlds.rules.wielding import Wielded

BOTH_BARRELS, DOUBLE_TAP = "both-barrels", "double-tap"


def is_automatic(weapon: Weapon, dice: int) -> bool:
    return dice > 1 or weapon.auto_only  # SW-131


def shots_needed(weapon: Weapon, dice: int) -> int:
    return dice * weapon.rof if is_automatic(weapon, dice) else 1


def ammunition_refusal(who: str, wielded: Wielded, dice: int = 1) -> Refusal | None:
    needed = shots_needed(wielded.weapon, dice)
    return shortage(who, wielded, needed, "SW-13" if needed == 1 else "SW-131")


def shortage(who: str, wielded: Wielded, needed: int, rule: str) -> Refusal | None:
    if wielded.shots is None or wielded.shots >= needed:
        return None
    if wielded.weapon.grenade:
        return Refusal(rule, f"No {wielded.weapon.name} is left")
    remedy = Shortcut("Reload", Move(who, "reload"))
    if needed == 1:
        return Refusal(rule, f"The {wielded.weapon.name} is empty", remedy)
    return Refusal(rule, f"Needs {needed} shots, and has {wielded.shots}", remedy)


def range_refusal(state: State, who: str, weapon: Weapon, target: str) -> Refusal | None:
    inches, most = position.gap(state, who, target), weapon.farthest
    far = Refusal("SW-13", f"{state[target].name} is {inches}″ away, past long range of {most}″")
    return far if inches > most else None


def declare(turn: Declaration, name: RollName = roll_names.ATTACK) -> Resolve:
    table, who = turn.table, turn.who
    if not (choices := wielding.missiles(turn.fighter)):
        raise BadInput(f"{turn.fighter.name} has nothing to shoot or throw.")
    first, wielded, dice = turn.target(), turn.choose_weapon(choices), 1
    if wielded.weapon.rof > 1:
        options = [
            Option(
                str(count),
                counted(count, "die", "dice"),
                counted(shots_needed(wielded.weapon, count), "shot"),
                ammunition_refusal(who, wielded, count),
            )
            for count in range(1, wielded.weapon.rof + 1)
        ]
        dice = int(table.option(who, *turn.chip(DICE, "Dice"), options, rule="SW-131"))
    table.require(ammunition_refusal(who, wielded, dice))
    targets = turn.targets(first, dice)
    if len(set(targets)) > 1:
        turn.add_form(AUTOMATIC_FIRE)
    strike, shots = turn.strike(wielded, ranged=True), shots_needed(wielded.weapon, dice)
    if not is_automatic(wielded.weapon, dice) and (doubled := _ask_two_shots(turn, strike)):
        strike, shots = doubled, 2
    return partial(_resolve, turn, strike, name, targets, shots)


def _ask_two_shots(turn: Declaration, strike: Strike) -> Strike | None:
    """Both barrels of a shotgun (SA-29), or a Double Tap, which needs no Edge."""
    weapon = strike.wielded.weapon
    if weapon.shotgun:
        id, to_hit, to_damage = BOTH_BARRELS, 0, Modifier(4, "Both barrels", "SA-29")
    elif weapon.semi_automatic:
        id, to_hit, to_damage = DOUBLE_TAP, 1, Modifier(1, "Double Tap", "SW-13")
    else:
        return None
    chip, rule = turn.chip(id, to_damage.label), to_damage.rule
    short = shortage(turn.who, strike.wielded, 2, rule)
    if not turn.table.toggle(turn.who, *chip, refusal=short, rule=rule):
        return None
    return replace(strike, to_hit=nonzero(replace(to_damage, value=to_hit)), to_damage=(to_damage,))


def ask_in_melee(turn: Declaration, weapon: Weapon) -> bool:
    table, who = turn.table, turn.who
    engaged = bool(position.adjacent_foes(table.state, who))
    in_melee = engaged and table.toggle(
        who, *turn.chip("in-melee", "In melee"), True, rule="SW-13", once=True
    )
    if in_melee and not weapon.pistol:
        table.require(Refusal("SW-13", "Only a pistol fires in melee"))
    return in_melee


def _resolve(
    turn: Declaration, strike: Strike, name: RollName, targets: list[str], shots: int
) -> list[Opening]:
    table, who, weapon = turn.table, turn.who, strike.wielded.weapon
    foes = list(dict.fromkeys(targets))
    if not turn.opens(f"{weapon.name} at", *foes):
        return []
    in_melee = ask_in_melee(turn, weapon)
    for foe in foes:
        position.ask_gap(table, who, foe)
        table.require(range_refusal(table.state, who, weapon, foe))
        table.fact(facts.COVER, foe)
        position.ask_light(table, foe)
    marks = [
        ranged_mark(table.state, strike, foe, in_melee=in_melee, first=foe not in targets[:at])
        for at, foe in enumerate(targets)
    ]
    recoil = Modifier(-2 * is_automatic(weapon, len(targets)), "Automatic fire", "SW-131")
    modifiers = (*turn.penalty(), *handling.excused(recoil, turn.fighter, "no-recoil"))
    plan = attack_roll(turn.fighter, strike, name, marks, modifiers)
    use_up(turn, strike.wielded, shots)
    return resolve_attack(table, strike, plan, targets)


def use_up(turn: Declaration, wielded: Wielded, shots: int) -> None:
    table, who = turn.table, turn.who
    table.end_effects(who, AIM)
    if wielded.shots is not None:
        left = max(wielded.shots - shots, 0)
        wielding.set_carried(table, who, wielded, shots=left)
        table.note(f"{left if wielded.weapon.grenade else counted(left, 'shot')} left", "SW-13")
    elif wielded.weapon.kind == "melee" and wielded.in_hand:
        wielding.set_carried(table, who, wielded, hand="dropped")
