"""Moving, running, closing to strike, and lying down. Distances are remembered for each pair."""

from tracker.engine.play.offers import refusals
from tracker.engine.play.questions import Option
from tracker.engine.state.facts import ENGAGED
from tracker.engine.state.moves import Refusal, Shortcut
from tracker.engine.text import counted
from tracker.games.world_of_darkness import actions, house, stats
from tracker.games.world_of_darkness.blow import REACH
from tracker.games.world_of_darkness.facts import DISTANCE
from tracker.games.world_of_darkness.sheet import Fighter, State, Table, set_turn
from tracker.games.world_of_darkness.styles import Stance


def yards_left(fighter: Fighter, *, running: bool = False) -> int:
    """WD-3."""
    return max(stats.speed(fighter) * (1 + running) - fighter.turn.yards_moved, 0)


def _knocked_down(fighter: Fighter) -> Refusal | None:
    return Refusal("WD-22", "Knocked down this turn") if fighter.turn.knocked_down else None


def rooted_refusal(fighter: Fighter) -> Refusal | None:
    """WD-22, WD-56: why there is no moving for the rest of this turn."""
    stance = house.MANEUVERS.get(fighter.turn.stance)
    if isinstance(stance, Stance) and stance.takes_turn:
        return Refusal(stance.rule, f"{stance.name} takes the whole turn")
    return _knocked_down(fighter)


def move_refusals(state: State, fighter: Fighter) -> tuple[Refusal, ...]:
    unable = actions.helpless_refusal(fighter) or actions.slot_refusal(state, fighter)
    return refusals((unable, actions.grapple_refusal(fighter), rooted_refusal(fighter)))


def run_refusals(state: State, fighter: Fighter) -> tuple[Refusal, ...]:
    slow = Refusal("WD-42", "A stance allows no more than Speed") if fighter.turn.stance else None
    return refusals((*actions.free_action_refusals(state, fighter), rooted_refusal(fighter), slow))


def rise_refusals(state: State, fighter: Fighter) -> tuple[Refusal, ...]:
    grounded = any(hold.grounded for hold in fighter.condition.holds)
    return refusals(
        (
            _knocked_down(fighter),
            Refusal("WD-84", "Held on the ground") if grounded else None,
            *actions.action_refusals(state, fighter),
            actions.immobilized_refusal(fighter),
        )
    )


def _travel(
    table: Table, who: str, yards: int, *, running: bool, remedy: Shortcut | None = None
) -> None:
    fighter = table[who]
    table.require(rooted_refusal(fighter))
    if yards > (left := yards_left(fighter, running=running)):
        reason = f"That is {counted(yards, 'yard')}; {fighter.name} can move {left}"
        table.require(Refusal("WD-3", reason, remedy))
    set_turn(table, who, yards_moved=fighter.turn.yards_moved + yards)
    actions.lose_aim(table, who)
    table.disengage(who)


def close_in(
    table: Table, who: str, target: str, reach: int, *, charging: bool, remedy: Shortcut | None
) -> None:
    """WD-3, WD-12: the move that comes with a close attack."""
    if (yards := table.fact(DISTANCE, who, target) - reach) > 0:
        _travel(table, who, yards, running=charging, remedy=remedy)
        table.note(f"{table[who].name} closes {counted(yards, 'yard')}", "WD-3")


def note_distance(table: Table, who: str, other: str, yards: int) -> None:
    table.remember(DISTANCE, yards, who, other)
    if yards > REACH:
        table.remember(ENGAGED, False, who, other)


def move(running: bool, table: Table, who: str) -> None:
    state = table.state
    other = table.target(who, describe=lambda foe: f"{state.fact(DISTANCE, who, foe)} yards")
    apart, left = table.fact(DISTANCE, who, other), yards_left(table[who], running=running)
    ways = (Option("towards", "Towards"), Option("away", "Away"))
    towards = (
        table.option(who, "Direction", "Direction", ways, "away" if apart <= REACH else None)
        == "towards"
    )
    usual = min(left, apart - REACH) if towards else left
    yards = table.amount(who, "Yards", "Yards", 1, DISTANCE.high, usual, rule="WD-3")
    verb = "runs" if running else "moves"
    table.entry(who, f"{verb} {'towards' if towards else 'away from'} {table[other].name}")
    if running and not actions.spend_action(table, who):
        return
    _travel(table, who, yards, running=running)
    now = max(apart - yards, 0) if towards else min(apart + yards, DISTANCE.high)
    note_distance(table, who, other, now)
    table.result(f"{counted(now, 'yard')} apart")


def drop_prone(table: Table, who: str) -> None:
    """WD-21."""
    table.entry(who, "drops prone")
    actions.spend_action(table, who)
    table.set(who, prone=True)


def rise(table: Table, who: str) -> None:
    """WD-21."""
    table.entry(who, "stands up")
    if actions.spend_action(table, who):
        table.set(who, prone=False)
