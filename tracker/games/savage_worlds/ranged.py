"""Shooting and throwing, automatic fire, aiming, and readying weapons."""

from functools import partial

from tracker.engine.errors import BadInput
from tracker.engine.play.questions import Option
from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.engine.text import counted
from tracker.games.savage_worlds import arms, called_shots, facts, position, stats, strikes
from tracker.games.savage_worlds.arms import Arm
from tracker.games.savage_worlds.declaration import Declaration, Resolve
from tracker.games.savage_worlds.gear import Hand, Weapon
from tracker.games.savage_worlds.house.levels import bonuses
from tracker.games.savage_worlds.injury import Opening
from tracker.games.savage_worlds.melee import TARGETS
from tracker.games.savage_worlds.movement import AIM
from tracker.games.savage_worlds.rolls import TARGET_NUMBER, Mark
from tracker.games.savage_worlds.sheet import Fighter, State
from tracker.games.savage_worlds.strikes import Strike


def is_automatic(weapon: Weapon, dice: int) -> bool:
    return dice > 1 or weapon.auto_only  # SW-131


def shots_needed(weapon: Weapon, dice: int) -> int:
    return dice * weapon.rof if is_automatic(weapon, dice) else 1


def ammunition_refusal(who: str, arm: Arm, dice: int = 1) -> Refusal | None:
    needed = shots_needed(arm.weapon, dice)
    if arm.shots is None or arm.shots >= needed:
        return None
    remedy = Shortcut("Reload", Move(who, "reload"))
    if needed == 1:
        return Refusal("SW-13", f"The {arm.weapon.name} is empty", remedy)
    return Refusal("SW-131", f"Needs {needed} shots, and has {arm.shots}", remedy)


def range_refusal(state: State, who: str, weapon: Weapon, target: str) -> Refusal | None:
    inches, most = position.gap(state, who, target), weapon.farthest
    far = Refusal("SW-13", f"{state[target].name} is {inches}″ away, past long range of {most}″")
    return far if inches > most else None


def declare(turn: Declaration, what: str = "Attack") -> Resolve:
    table, who = turn.table, turn.who
    if not (choices := arms.missiles(turn.fighter)):
        raise BadInput(f"{turn.fighter.name} has nothing to shoot or throw.")
    first, arm, dice = turn.target(), turn.choose_arm(choices), 1
    if arm.weapon.rof > 1:
        options = [
            Option(
                str(count),
                counted(count, "die", "dice"),
                counted(shots_needed(arm.weapon, count), "shot"),
                ammunition_refusal(who, arm, count),
            )
            for count in range(1, arm.weapon.rof + 1)
        ]
        dice = int(
            table.option(who, turn.label("Dice"), turn.label("Dice"), options, rule="SW-131")
        )
    table.require(ammunition_refusal(who, arm, dice))
    targets = [first, *(turn.target(chip, first) for chip in TARGETS[1:dice])]
    if len(set(targets)) > 1:
        turn.add_form("Automatic fire")
    called = called_shots.ask_called_shot(table, who, turn.label(called_shots.CALLED_SHOT))
    drop = strikes.ask_drop(table, who, turn.label("The Drop"))
    strike = Strike(who, arm, ranged=True, called=called, drop=drop)
    return partial(_resolve, turn, strike, what, targets)


def _resolve(turn: Declaration, strike: Strike, what: str, targets: list[str]) -> list[Opening]:
    table, who, weapon = turn.table, turn.who, strike.arm.weapon
    foes = list(dict.fromkeys(targets))
    table.retitle(f"{weapon.name} at {', '.join(table[foe].name for foe in foes)}")
    if all(map(turn.has_fallen, foes)):
        table.result("already down")
        return []
    engaged = bool(position.adjacent_foes(table.state, who))
    in_melee = engaged and table.toggle(
        who, turn.label("In melee"), turn.label("In melee"), True, rule="SW-13", once=True
    )
    if in_melee and not weapon.pistol:
        table.require(Refusal("SW-13", "Only a pistol fires in melee"))
    for foe in foes:
        position.ask_gap(table, who, foe)
        table.require(range_refusal(table.state, who, weapon, foe))
        table.fact(facts.COVER, foe)
        position.ask_light(table, foe)
    marks = [
        _mark(table.state, strike, foe, in_melee=in_melee, first=foe not in targets[:at])
        for at, foe in enumerate(targets)
    ]
    recoil = Modifier(-2 * is_automatic(weapon, len(targets)), "Automatic fire", "SW-131")
    plan = strikes.attack_roll(turn.fighter, strike, what, marks, nonzero(*turn.penalty(), recoil))
    _use_up(turn, strike.arm, len(targets))
    return strikes.resolve(table, strike, plan, targets)


def _mark(state: State, strike: Strike, target: str, *, in_melee: bool, first: bool) -> Mark:
    """SW-13."""
    fighter, foe, weapon = state[strike.who], state[target], strike.arm.weapon
    inches = position.gap(state, strike.who, target)
    band = 0 if inches <= weapon.short else 1 if inches <= weapon.medium else 2
    name, penalty = facts.COVERS[state.fact(facts.COVER, target)]
    cover = Modifier(penalty, f"{name} cover", "SW-13")
    if foe.condition.prone and inches > 3 and penalty > -2:
        cover = Modifier(-2, "Prone target", "SW-36")
    aim = fighter.effect(AIM)
    aimed = first and aim is not None and aim.against == target
    modifiers = nonzero(
        Modifier(-2 * band, f"{('Short', 'Medium', 'Long')[band]} range", "SW-13"),
        cover,
        Modifier(2 * aimed, "Aim", "SW-13"),
        *bonuses(foe, "ranged against"),
        *position.darkness(state, fighter, target, inches),
        *strikes.will_bonus(fighter, target),
    )
    parried = in_melee and not inches
    return Mark(total(stats.parry(foe, fighter)) if parried else TARGET_NUMBER, modifiers)


def _use_up(turn: Declaration, arm: Arm, dice: int) -> None:
    table, who = turn.table, turn.who
    table.end_effects(who, AIM)
    if arm.shots is not None:
        left = max(arm.shots - shots_needed(arm.weapon, dice), 0)
        arms.set_carried(table, who, arm, shots=left)
        table.note(f"{counted(left, 'shot')} left", "SW-13")
    elif arm.weapon.kind == "melee":
        arms.set_carried(table, who, arm, hand="dropped")


def declare_aim(turn: Declaration) -> Resolve:
    """SW-13."""
    table, who, target = turn.table, turn.who, turn.target()

    def resolve() -> list[Opening]:
        table.retitle(f"aims at {table[target].name}")
        table.end_effects(who, AIM)
        label, ends = aim_label(table[target]), table.state.until_turn_ends(who)
        table.add_effect(
            who, Effect(kind=AIM, label=label, rule="SW-13", ends=ends, against=target)
        )
        return []

    return resolve


def drawable(fighter: Fighter) -> list[Arm]:
    return [arm for arm in arms.arms(fighter) if not arm.in_hand]


def reloadable(fighter: Fighter) -> list[Arm]:
    used = (arm for arm in arms.arms(fighter) if arm.shots not in (None, arm.weapon.shots))
    return sorted(used, key=lambda arm: not arm.in_hand)


def _pick(turn: Declaration, what: str, choices: list[Arm]) -> Arm:
    if not choices:
        raise BadInput(f"{turn.fighter.name} has no {what.lower()}.")
    options = [Option(arm.id, arm.weapon.name, arm.weapon.text) for arm in choices]
    chosen = turn.table.option(turn.who, what, what, options, rule="SW-11")
    return next(arm for arm in choices if arm.id == chosen)


def _done(turn: Declaration, headline: str) -> list[Opening]:
    turn.table.retitle(headline)
    return []


def declare_draw(turn: Declaration) -> Resolve:
    """SW-11. It takes effect at once, so that the turn's attacks can use the weapon."""
    arm = _pick(turn, "Weapon to draw", drawable(turn.fighter))
    hands = [Option("main", "Main hand"), Option("off", "Off hand")]
    hand: Hand = "off" if turn.table.option(turn.who, "Into", "Into", hands) == "off" else "main"
    arms.take_in_hand(turn.table, turn.who, arm, hand)
    return partial(_done, turn, f"readies the {arm.weapon.name}")


def declare_reload_after(turn: Declaration) -> Resolve:
    """SW-11: of the weapon that this turn fires."""
    twice = "reload" in turn.actions
    turn.table.require(Refusal("SW-11", "Cannot reload twice in a turn") if twice else None)

    def resolve() -> list[Opening]:
        in_use = (*turn.hands, *arms.held(turn.fighter))
        if arm := next((each for each in in_use if each.weapon.shots), None):
            arms.set_carried(turn.table, turn.who, arm, shots=arm.weapon.shots)
        return _done(turn, "reloads")

    return resolve


def declare_reload(turn: Declaration) -> Resolve:
    """SW-11. It takes effect at once, so that the turn's shot can follow it."""
    arm = _pick(turn, "Weapon to reload", reloadable(turn.fighter))
    arms.set_carried(turn.table, turn.who, arm, shots=arm.weapon.shots)
    return partial(_done, turn, f"reloads the {arm.weapon.name}")


def aim_label(target: Fighter) -> str:
    return f"Aim +2 at {target.name}"
