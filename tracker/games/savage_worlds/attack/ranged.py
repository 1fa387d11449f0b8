"""Declaring a shot or a throw: its weapon, targets, range and ammunition."""

from functools import partial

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
from tracker.games.savage_worlds.rules import position, roll_names, wielding
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.roll_names import RollName
from tracker.games.savage_worlds.rules.stats import AIM
from tracker.games.savage_worlds.rules.wielding import Wielded


def is_automatic(weapon: Weapon, dice: int) -> bool:
    return dice > 1 or weapon.auto_only  # SW-131


def shots_needed(weapon: Weapon, dice: int) -> int:
    return dice * weapon.rof if is_automatic(weapon, dice) else 1


def ammunition_refusal(who: str, wielded: Wielded, dice: int = 1) -> Refusal | None:
    needed = shots_needed(wielded.weapon, dice)
    if wielded.shots is None or wielded.shots >= needed:
        return None
    remedy = Shortcut("Reload", Move(who, "reload"))
    if needed == 1:
        return Refusal("SW-13", f"The {wielded.weapon.name} is empty", remedy)
    return Refusal("SW-131", f"Needs {needed} shots, and has {wielded.shots}", remedy)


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
    return partial(_resolve, turn, turn.strike(wielded, ranged=True), name, targets)


def _resolve(
    turn: Declaration, strike: Strike, name: RollName, targets: list[str]
) -> list[Opening]:
    table, who, weapon = turn.table, turn.who, strike.wielded.weapon
    foes = list(dict.fromkeys(targets))
    if not turn.opens(f"{weapon.name} at", *foes):
        return []
    engaged = bool(position.adjacent_foes(table.state, who))
    in_melee = engaged and table.toggle(
        who, *turn.chip("in-melee", "In melee"), True, rule="SW-13", once=True
    )
    if in_melee and not weapon.pistol:
        table.require(Refusal("SW-13", "Only a pistol fires in melee"))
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
    plan = attack_roll(turn.fighter, strike, name, marks, nonzero(*turn.penalty(), recoil))
    _use_up(turn, strike.wielded, len(targets))
    return resolve_attack(table, strike, plan, targets)


def _use_up(turn: Declaration, wielded: Wielded, dice: int) -> None:
    table, who = turn.table, turn.who
    table.end_effects(who, AIM)
    if wielded.shots is not None:
        left = max(wielded.shots - shots_needed(wielded.weapon, dice), 0)
        wielding.set_carried(table, who, wielded, shots=left)
        table.note(f"{counted(left, 'shot')} left", "SW-13")
    elif wielded.weapon.kind == "melee":
        wielding.set_carried(table, who, wielded, hand="dropped")
