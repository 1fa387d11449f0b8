"""An attack action: declared once, with all its targets and options, then rolled in order."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.play.offers import refusals
from tracker.engine.play.questions import Option
from tracker.engine.play.recorded_calls import recorded
from tracker.engine.play.targets import TARGET
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.engine.text import dotted
from tracker.games.world_of_darkness import (
    actions,
    arms,
    defense,
    handling,
    holds,
    house,
    lock,
    movement,
    passives,
)
from tracker.games.world_of_darkness.arms import Arm
from tracker.games.world_of_darkness.blow import LOCATIONS, Blow
from tracker.games.world_of_darkness.facts import DISTANCE
from tracker.games.world_of_darkness.sheet import Fighter, State, Table
from tracker.games.world_of_darkness.situation import situate
from tracker.games.world_of_darkness.strike import strike
from tracker.games.world_of_darkness.styles import ANYTHING, Attack, Declaration

EFFORT = "Effort"
LOCATION = "Aim at"


def _is_inside_grapple(fighter: Fighter, maneuver: Attack) -> bool:
    continues = maneuver.in_grapple and bool(fighter.condition.holds)
    return continues or maneuver.mode in ("overpower", "escape")


def attack_refusals(state: State, fighter: Fighter, maneuver: Attack) -> tuple[Refusal, ...]:
    found = [*actions.action_refusals(state, fighter)]
    if _is_inside_grapple(fighter, maneuver):
        found += refusals([_grapple_refusal(state, fighter, maneuver)])
    else:
        found += refusals([actions.grapple_refusal(fighter)])
    return (*found, *lock.maneuver_refusals(state, fighter, maneuver))


def _grapple_refusal(state: State, fighter: Fighter, maneuver: Attack) -> Refusal | None:
    foes = holds.partners(fighter)
    if not foes:
        return Refusal("WD-23", "Needs a grapple first", Shortcut("Grab", Move(fighter.id, "grab")))
    if maneuver.mode != "escape" and (pinned := actions.immobilized_refusal(fighter)):
        return pinned
    barred = [maneuver.target_refusal(fighter, state[foe]) for foe in foes]
    return barred[0] if all(barred) else None


def usable_arms(fighter: Fighter, maneuver: Attack) -> list[Arm]:
    """The likeliest first. An overruled weapon rule leaves a stand-in."""
    open_to_all = (maneuver.needs or maneuver.style.needs) is ANYTHING
    if open_to_all and maneuver.mode != "strike":
        return [arms.BARE]
    ready = lock.ready_arms(fighter, maneuver)
    if open_to_all:
        return sorted(ready, key=lambda arm: not arm.in_hand)
    put_away = [a for a in arms.carried_by(fighter) if maneuver.works_with(fighter, a.weapon)]
    return ready or (put_away or arms.at_hand(fighter))[:1]


def opening_blow(maneuver: Attack, attacker: Fighter, target: Fighter, arm: Arm) -> Blow:
    return maneuver.shape(Blow(attacker, target, arm, maneuver.mode, maneuver.rule))


def _at_partner(state: State, fighter: Fighter, maneuver: Attack) -> Shortcut | None:
    """WD-23: the same maneuver, on someone who is in the grapple."""
    if not (foes := holds.partners(fighter)):
        return None
    move = Move(fighter.id, maneuver.id, {TARGET: foes[0]})
    return Shortcut(f"Against {state[foes[0]].name}", move)


def _target(table: Table, who: str, maneuver: Attack) -> Fighter:
    state, fighter = table.state, table[who]
    inside, arm = _is_inside_grapple(fighter, maneuver), usable_arms(fighter, maneuver)[0]

    def describe(other: str) -> str:
        blow = opening_blow(maneuver, fighter, state[other], arm)
        if not blow.is_attack:
            return f"Strength {blow.target.strength}"
        blow = replace(blow, distance=state.fact(DISTANCE, who, other))
        met = f"Defense {defense.value(passives.guarded(state, blow))}"
        far = f"{blow.distance} yd" if blow.distance > blow.reach else ""
        return dotted(met if defense.concerns(blow) else "", far)

    def refusal(other: str) -> Refusal | None:
        target = state[other]
        if target.destroyed:
            return Refusal("WD-28", f"{target.name} is dead")
        if inside and other not in holds.partners(fighter):
            return Refusal(
                "WD-23", f"Not grappling {target.name}", _at_partner(state, fighter, maneuver)
            )
        if maneuver.mode == "grab" and target.out:
            return Refusal("WD-29", f"{target.name} is helpless, and cannot be held")
        return maneuver.target_refusal(fighter, target)

    among = holds.partners(fighter) if inside else []
    if opening_blow(maneuver, fighter, fighter, arm).unrolled:
        among = helpless_foes(state, fighter)
    usual = fighter.condition.aim_at or None
    chosen = table.target(
        who,
        among=among or None,
        default=usual if not among or usual in among else None,
        describe=describe,
        refusal=refusal,
    )
    return table[chosen]


def helpless_foes(state: State, fighter: Fighter) -> list[str]:
    others = (other for other in state.combatants if other.side != fighter.side)
    return [other.id for other in others if other.out and not other.destroyed]


def attack(maneuver: Attack, table: Table, who: str) -> None:
    target = _target(table, who, maneuver)
    arm = handling.pick(table, who, usable_arms(table[who], maneuver))
    from_or_on = "from" if maneuver.mode == "escape" else "on"
    table.entry(who, f"{maneuver.name} {from_or_on} {target.name}")
    arm = arms.quick_draw(table, arm)
    lock.use(table, who, maneuver)
    first = opening_blow(maneuver, table[who], target, arm)
    blows = maneuver.declare(Declaration(table, first))
    blows = situate(table, _with_options(table, maneuver, blows))
    _require_rounds(table, who, blows)
    if actions.spend_action(table, who, keeps_aim=True):
        roll_in_order(table, who, blows)
    actions.lose_aim(table, who)


def _with_options(table: Table, maneuver: Attack, declared: Sequence[Blow]) -> list[Blow]:
    blows = [replace(blow, single=len(declared) == 1) for blow in declared]
    first = blows[0]
    if first.mode == "strike":
        blows[0] = _with_riders(table, maneuver, first)
        location = first.location or _location(table, first)
        blows = [replace(blow, location=location) for blow in blows]
    if first.is_close and first.target.id not in holds.partners(first.attacker):
        effort = _close_with_effort(table, maneuver, first)
        blows = [blow.plus(*effort) for blow in blows]
    return blows


def _with_riders(table: Table, maneuver: Attack, blow: Blow) -> Blow:
    """WD-54, WD-94."""
    who = blow.attacker.id
    for rider in house.known(blow.attacker, Attack):
        if rider.rides and rider.style is maneuver.style and rider is not maneuver:
            refused = lock.maneuver_refusals(table.state, table[who], rider)
            refusal, costs = next(iter(refused), None), bool(rider.willpower)
            if table.toggle(
                who, rider.name, rider.name, refusal=refusal, rule=rider.rule, once=costs
            ):
                table.require(*refused)
                lock.use(table, who, rider)
                blow = rider.shape(blow)
    return blow


def _location(table: Table, blow: Blow) -> str:
    """WD-14."""
    parts = (Option(part, part.capitalize(), f"−{-dice}") for part, dice in LOCATIONS.items())
    chosen = table.option(
        blow.attacker.id, LOCATION, LOCATION, (Option("any", "Any"), *parts), rule="WD-14"
    )
    return "" if chosen == "any" else chosen


def _close_with_effort(table: Table, maneuver: Attack, blow: Blow) -> list[Modifier]:
    """WD-12: all-out attack and charge are both Exposed."""
    who, target = blow.attacker.id, blow.target.id
    fighter = table[who]
    refusal = actions.grapple_refusal(fighter) or actions.exposure_refusal(fighter)
    options = (
        Option("normal", "Normal"),
        Option("all-out", "All-out", "+2, Exposed", refusal),
        Option("charge", "Charge", "twice Speed, Exposed", refusal, once=True),
    )
    effort = table.option(who, EFFORT, EFFORT, options, rule="WD-12", advanced=True)
    if effort != "normal":
        actions.expose(table, who)
    charge = Shortcut("Charge", Move(who, maneuver.id, {TARGET: target, EFFORT: "charge"}))
    run = Shortcut("Run", Move(who, "run", {TARGET: target}))
    remedy = run if refusal or effort == "charge" else charge
    movement.close_in(table, who, target, blow.reach, charging=effort == "charge", remedy=remedy)
    return [Modifier(2, "All-out attack", "WD-12")] * (effort == "all-out")


def _require_rounds(table: Table, who: str, blows: Sequence[Blow]) -> None:
    needed = Counter[str]()
    for blow in blows:
        needed[blow.arm.id] += blow.rounds
    for arm in {blow.arm.id: blow.arm for blow in blows if blow.fires}.values():
        handling.require_rounds(table, who, arm, needed[arm.id])


@recorded
def roll_in_order(table: Table, who: str, blows: Sequence[Blow]) -> None:
    was_out, wanted = table[who].out, dict[str, bool]()
    for at, blow in enumerate(blows):
        target = table[blow.target.id]
        if target.out and not blow.target.out and target.id not in wanted:
            wanted[target.id] = not target.destroyed and _presses_on(table, who, target)
        if at and (target.destroyed or not wanted.get(target.id, True)):
            continue
        is_bound = strike(table, at_hand(table, who, blow), number=at + 1)
        if is_bound or (table[who].out and not was_out):
            return


def at_hand(table: Table, who: str, blow: Blow) -> Blow:
    """The sights serve the whole of a burst, whose rounds all go with its first roll."""
    is_kept = blow.arm.owner != who or blow.burst
    return blow if is_kept else replace(blow, arm=arms.current(table, blow.arm))


def _presses_on(table: Table, who: str, fallen: Fighter) -> bool:
    """An earlier roll of the series has felled the target of a later one."""
    return table.toggle(
        who, f"Keep attacking {fallen.name}", f"Keep attacking {fallen.name}", True, rule="WD-42"
    )
