"""Using a power: the slot that it takes, and a roll that may be an attack."""

from tracker.engine.abilities.resolving import plain_cast
from tracker.engine.abilities.rules import ACTION, AnyRules, Play, Range
from tracker.engine.abilities.use import Casting, Use
from tracker.engine.state.abilities import Power
from tracker.engine.state.moves import Refusal
from tracker.games.fading_suns.abilities import occult
from tracker.games.fading_suns.abilities.traits import Standing
from tracker.games.fading_suns.attack import declare, defend, resolve
from tracker.games.fading_suns.attack.plan import power_plan
from tracker.games.fading_suns.model.content import Action
from tracker.games.fading_suns.model.facts import COVER, DISTANCE
from tracker.games.fading_suns.model.sheet import State, Table
from tracker.games.fading_suns.rules import feats, grips, openings, paying, rolls, slots
from tracker.games.fading_suns.rules.simultaneity import at_snapshot, save_snapshot

RANGES = (
    Range("touch", "touch"),
    Range("sight", "in sight"),
    Range("senses", "within the senses"),
    Range("metres", "{} m"),
)


def action_refusals(state: State, who: str) -> tuple[Refusal, ...]:
    return slots.action_cost(state, at_snapshot(state[who])).refusals


def refusal(state: State, who: str, power: Power) -> Refusal | None:
    fighter = at_snapshot(state[who])
    untrained = occult.level_refusal(fighter, power)
    if untrained or power.trigger != ACTION:
        return untrained
    cost = slots.action_cost(state, fighter)
    too_slow = openings.too_slow_for_a_power(fighter, cost) if power.is_attack else None
    return grips.gripped_refusal(fighter) or too_slow


def around_action(table: Table, use: Use, play: Play) -> None:
    """It is held, jumped and simultaneous like any other action (FP-1, FS-07, FS-09, FS-11)."""
    cost = paying.ask_cost(table, use.who)
    with paying.acting(table, use.who, cost):
        if cost.how == "jump":
            table.note("The slot is used early", "FS-11")
        for target in use.targets:
            if target != use.who:
                save_snapshot(table, use.who, cost, target)
        play(cost.penalties)


def action_of(power: Power) -> Action:
    """By touch it may be dodged, parried or blocked, and from afar only dodged (FS-26)."""
    is_close = power.range_kind in ("", "touch")
    return Action(id="power", name=power.name, means="unarmed" if is_close else "ranged")


def cast(rules: AnyRules, table: Table, use: Use) -> Casting:
    attacks = use.is_rolled_attack and use.targets
    casting = _attack(table, use) if attacks else _plain(rules, table, use)
    occult.after_roll(table, use, casting)
    return casting


def _plain(rules: AnyRules, table: Table, use: Use) -> Casting:
    casting = plain_cast(rules, table, use)
    if isinstance(standing := casting.degree.own, Standing):
        if standing.result.die == rolls.FUMBLE:
            table.result("critical failure")  # FS-21
        elif standing.victory and not use.power.resist.trait:
            table.result(f"{standing.victory.vp} VP")
    return casting


def _attack(table: Table, use: Use) -> Casting:
    """One roll serves for all, and each target pays for a defence before it (FP-6, FS-16)."""
    who, action, first = use.who, action_of(use.power), use.targets[0]
    own = feats.ask_ability(table, who, use.power.roll)
    if not action.close:
        _require_range(table, use)
        table.fact(COVER, first)
    declare.ask_sight(table, who)
    attacker = at_snapshot(table[who])
    plan = power_plan(table.state, attacker, action, own, first, use.modifiers)
    table.preview(plan)
    guards = [
        None if target == who else defend.declare(table, target, who, action)
        for target in use.targets
    ]
    for target in use.targets:
        resolve.commit(table, attacker, target, action)
    result, degrees = table.roll(plan), []
    for target, guard in zip(use.targets, guards, strict=True):
        met = resolve.meet(table, attacker, target, action, guard, result)
        if met.parried and not met.won:
            resolve.riposte(table, target, who)
        degrees.append((target, Standing(result, met.stopped, met.guard).degree))
    return Casting(Standing(result).degree, tuple(degrees))


def _require_range(table: Table, use: Use) -> None:
    power = use.power
    for target in use.targets if power.range_kind == "metres" else ():
        if target != use.who and table.fact(DISTANCE, use.who, target) > power.range:
            table.require(Refusal("FS-32", f"{table[target].name} is beyond {power.range} m"))
