"""The second contest of a grab, throw, trip or disarm, and what winning it does (FS-35)."""

from collections.abc import Callable

from msgspec import Struct

from tracker.engine.play.questions import DECLINE, Option, Reaction
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.fading_suns.attack import defend
from tracker.games.fading_suns.attack.plan import ability, escape_plan
from tracker.games.fading_suns.house import jox_kai_von
from tracker.games.fading_suns.model.content import FollowUp
from tracker.games.fading_suns.model.gear import MAX_COUNT
from tracker.games.fading_suns.model.sheet import Fighter, Grip, State, Table
from tracker.games.fading_suns.rules import grips, paying, rolls, slots
from tracker.games.fading_suns.rules.rolls import GoalRoll, Victory, contest
from tracker.games.fading_suns.rules.simultaneity import at_snapshot
from tracker.games.fading_suns.rules.stats import Modifiers, goal_roll, pair, strength
from tracker.games.fading_suns.rules.wielding import Use

RULE = "FS-35"
RESIST = Reaction("resist", "Resist", RULE)


class Hit(Struct, frozen=True):
    attacker: Fighter
    target: str
    use: Use
    victory: Victory
    penalties: Modifiers
    """Those of the slot, which every roll of the action takes."""
    defended: bool
    guard: Modifiers = ()
    """The dice of a carried shield that has met it (FP-9)."""


def _own_plan(state: State, hit: Hit) -> GoalRoll:
    if hit.use.action.special == "grapple":
        own = pair(hit.attacker, "strength", "vigor")
    else:
        own = (*ability(state, hit.attacker, hit.use), Modifier(hit.victory.vp, "VP", RULE))
    return goal_roll(hit.attacker, rolls.FOLLOW_UP, "Follow-up", RULE, own, hit.penalties)


def _resisting_plan(state: State, hit: Hit, penalties: Modifiers) -> GoalRoll:
    target = at_snapshot(state[hit.target])
    if hit.use.action.seizes:
        return escape_plan(state, target, penalties)
    if hit.use.action.follow_up == "trip":
        own = pair(target, "dexterity", "vigor")
        return goal_roll(target, rolls.BALANCE, "Balance", RULE, own, penalties)
    own = pair(target, "strength", "melee")
    return goal_roll(target, rolls.WEAPON_GRIP, "Weapon grip", RULE, own, penalties)


def _resistance(table: Table, hit: Hit) -> GoalRoll | None:
    """Free for a target who defended; anyone else pays as for a defence."""
    state, target = table.state, table[hit.target]
    if hit.defended:
        return _resisting_plan(state, hit, ())
    if target.down:
        return None
    cost = slots.defence_cost(state, target)
    plan = _resisting_plan(state, hit, cost.penalties)
    best = RESIST.id if defend.is_prudent(target, cost, RESIST) else DECLINE
    prompt = f"{hit.attacker.name} tries to {hit.use.action.follow_up} {target.name}."
    options = [defend.option(target, RESIST.id, plan, cost)]
    if not table.react(target.id, RESIST, options, best, prompt=prompt, decline="Give way"):
        return None
    table.require(*cost.refusals)
    paying.pay_defence(table, target.id, cost, "resistance")
    return plan


def _contest(table: Table, hit: Hit) -> int:
    """The net successes of the last roll, or 0 if the target wins."""
    plan = _resistance(table, hit)
    if plan is None:
        table.note("Unresisted, the follow-up needs no roll", RULE)
        return hit.victory.successes
    end = contest(table, _own_plan(table.state, hit), plan)
    if hit.use.action.seizes and table[hit.attacker.id].condition.contact == hit.target:
        # FS-54: an Escape ends contact, so it is rolled even against a follow-up that failed.
        escapes = end.resisted if end.succeeded else table.roll(plan).successes > 0
        if escapes:
            jox_kai_von.lose_contact(table, hit.attacker.id, hit.target)
    return end.won


def _grab(table: Table, hit: Hit, successes: int) -> Modifiers | None:
    who, action = hit.attacker.id, hit.use.action
    harmless = action.dice is None
    if not (table[who].down or table[hit.target].down):
        grip = Grip(
            target=hit.target,
            name=action.name,
            dice=hit.use.dice,
            vp=0 if harmless else min(hit.victory.vp, MAX_COUNT),
            grazed=hit.victory.grazed,
            chokes=action.special == "choke",
        )
        grips.seize(table, who, grip)
        table.result("grabbed")
    hurts = not harmless and table.toggle(who, "do-damage", "Do damage", True, rule=RULE)
    return () if hurts else None


def _throw(table: Table, hit: Hit, successes: int) -> Modifiers:
    metres = min(successes, strength(hit.attacker))
    table.set(hit.target, prone=True)
    table.result(f"thrown {metres} m, prone")
    return nonzero(Modifier(metres // 3, f"Thrown {metres} m", RULE))


def _trip(table: Table, hit: Hit, successes: int) -> Modifiers:
    table.set(hit.target, prone=True)
    table.result("tripped, prone")
    return ()


def _disarm(table: Table, hit: Hit, successes: int) -> Modifiers:
    held = {str(item.at): item for item in table[hit.target].equipment if item.in_hand}
    if held:
        chosen = max(held, key=lambda at: held[at].weapon.dice)
        if len(held) > 1:
            options = [Option(at, item.weapon.name) for at, item in held.items()]
            chosen = table.option(
                hit.attacker.id, "weapon-dropped", "Weapon dropped", options, chosen, rule=RULE
            )
        table.put(table[hit.target].with_carried(held[chosen].at, place="dropped"))
        table.result(f"{held[chosen].weapon.name} dropped")
    return ()


_WINS: dict[FollowUp, Callable[[Table, Hit, int], Modifiers | None]] = {
    "grab": _grab,
    "throw": _throw,
    "trip": _trip,
    "disarm": _disarm,
}


def follow_up(table: Table, hit: Hit) -> Modifiers | None:
    """Returns the dice that it adds to the damage, or None if there is to be no damage."""
    action = hit.use.action
    if action.follow_up is None:
        return ()
    if action.seizes and jox_kai_von.takes_contact(table, hit.attacker.id, hit.target):
        return None
    if successes := _contest(table, hit):
        return _WINS[action.follow_up](table, hit, successes)
    table.result(f"the {action.follow_up} fails")
    return None if action.seizes else ()
