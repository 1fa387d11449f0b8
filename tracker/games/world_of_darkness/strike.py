"""One roll of an attack or a grapple, from the target's choices to the marks on the track."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.limits import MAX_DICE
from tracker.engine.play.recorded_calls import recorded
from tracker.engine.state.modifiers import Modifier, total
from tracker.games.world_of_darkness import (
    actions,
    arms,
    defense,
    guard,
    hits,
    holds,
    passives,
    ranged,
    responses,
    rolls,
)
from tracker.games.world_of_darkness.blow import Blow
from tracker.games.world_of_darkness.sheet import FEINTED, OFF_BALANCE, State, Table, set_turn
from tracker.games.world_of_darkness.spending import boosts

_WHAT = {"strike": "Attack", "grab": "Grab", "overpower": "Overpower", "escape": "Escape"}


class Poised(Struct, frozen=True):
    """A blow with everything settled that comes before its dice."""

    blow: Blow
    lines: tuple[Modifier, ...]
    what: str
    answer: responses.Answer | None = None


def _afresh(table: Table, blow: Blow) -> Blow:
    attacker, target = table[blow.attacker.id], table[blow.target.id]
    return replace(blow, attacker=attacker, target=target)


def plan_of(state: State, poised: Poised) -> rolls.Pool:
    blow = poised.blow
    return rolls.pool(
        state, blow.attacker.id, poised.what, blow.rule, poised.lines, blow.weapon.again
    )


@recorded
def strike(table: Table, blow: Blow, *, number: int = 1, is_counter: bool = False) -> bool:
    """Returns whether the attacker was caught in a bind, which ends the action (WD-59).

    `number` is the roll's place in its action.
    """
    return deliver(table, poise(table, blow, number=number, is_counter=is_counter))


def poise(table: Table, blow: Blow, *, number: int = 1, is_counter: bool = False) -> Poised:
    opening = number == 1 and not is_counter
    what = _WHAT[blow.mode] if number == 1 else f"Attack {number} on {blow.target.name}"
    bought = boosts(table, blow.attacker.id, main=opening)
    blow = guard.meet(table, _afresh(table, blow.plus(*bought)))
    if opening and table.watched and not blow.unrolled:
        likely = Poised(*passives.likely(table.state, _afresh(table, blow)), what)
        table.preview(plan_of(table.state, likely))
    answer = None if is_counter else responses.offer(table, _afresh(table, blow))
    blow, lines = passives.settle(table, _afresh(table, blow))
    table.require(ranged.refusal(blow))
    return Poised(blow, lines, what, answer)


def deliver(table: Table, poised: Poised) -> bool:
    blow, answer = poised.blow, poised.answer
    successes = _roll(table, poised)
    _wear(table, blow)
    binding = answer if answer and not answer.response.counter else None
    bound = responses.bind(table, blow, binding, successes) if binding else 0
    if bound and successes:
        table.note(f"The bind cancels {min(bound, successes)}", "WD-58")
    if successes > bound:
        hit(table, blow, successes - bound)
    elif blow.miss:
        blow.miss(table, blow, 0)
    else:
        table.result("blocked" if successes else "miss" if blow.is_attack else "no effect")
    if bound:
        holds.grapple(table, blow.target.id, blow.attacker.id)
    if answer and not binding:
        _counter(table, blow, answer)
    return bound > 0


def _roll(table: Table, poised: Poised) -> int:
    if poised.blow.unrolled:
        pool = total(poised.lines)
        table.note(f"A killing blow deals its pool of {pool} unrolled", "WD-29")
        return min(max(pool, 0), MAX_DICE)
    result = table.roll(plan_of(table.state, poised))
    if result.dramatic:
        table.result("dramatic failure")  # WD-7
    return result.successes


def _wear(table: Table, blow: Blow) -> None:
    """What any roll uses up, hit or miss."""
    who, target = blow.attacker.id, table[blow.target.id]
    if defense.applies(blow):  # WD-10
        used = "used" if defense.value(blow) else target.turn.defense
        set_turn(table, target.id, attacks_met=target.turn.attacks_met + 1, defense=used)
        actions.lose_aim(table, target.id)
    if blow.is_attack:
        table.end_effects(target.id, FEINTED)
        table.end_effects(who, OFF_BALANCE)
    if blow.fires:
        arms.fire(table, blow.arm, blow.rounds)
    elif blow.is_thrown:
        arms.change_gear(table, blow.arm, place="dropped")


def hit(table: Table, blow: Blow, successes: int) -> None:
    if blow.hit:
        blow.hit(table, blow, successes)
    else:
        hits.deal(table, blow, successes)
        passives.after_hit(table, blow, successes)


def _counter(table: Table, blow: Blow, answer: responses.Answer) -> None:
    """WD-73: hit or not, and with no Defense afterwards."""
    response, who, foe = answer.response, blow.target.id, blow.attacker
    set_turn(table, who, dodge="", defense="gone")
    arm = arms.current(table, answer.arm)
    if response.counter and arm.in_hand and not table[who].out:
        with table.aside(who, f"{response.name} on {foe.name}"):
            back = response.counter(Blow(table[who], foe, arm, rule=response.rule))
            strike(table, back, is_counter=True)
