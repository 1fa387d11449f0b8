"""How far a fighter can move, and closing to attack. Distances are remembered for each pair."""

from tracker.engine.state.facts import ENGAGED
from tracker.engine.state.moves import Refusal, Shortcut
from tracker.engine.text import counted
from tracker.games.world_of_darkness.house import catalog
from tracker.games.world_of_darkness.model.facts import DISTANCE
from tracker.games.world_of_darkness.model.sheet import Fighter, Table, set_turn
from tracker.games.world_of_darkness.rules import acting, stats
from tracker.games.world_of_darkness.rules.strike import REACH


def yards_left(fighter: Fighter, *, running: bool = False) -> int:  # WD-3
    return max(stats.speed(fighter, running=running) - fighter.turn.yards_moved, 0)


def knocked_down_refusal(fighter: Fighter) -> Refusal | None:
    return Refusal("WD-22", "Knocked down this turn") if fighter.turn.knocked_down else None


def cannot_move_refusal(fighter: Fighter) -> Refusal | None:
    """Why there is no moving for the rest of this turn (WD-22, WD-56)."""
    if (stance := catalog.stance_of(fighter)) and stance.takes_turn:
        return Refusal(stance.rule, f"{stance.name} takes the whole turn")
    return knocked_down_refusal(fighter)


def travel(
    table: Table, who: str, yards: int, *, running: bool, remedy: Shortcut | None = None
) -> None:
    fighter = table[who]
    table.require(cannot_move_refusal(fighter))
    if yards > (left := yards_left(fighter, running=running)):
        reason = f"That is {counted(yards, 'yard')}; {fighter.name} can move {left}"
        table.require(Refusal("WD-3", reason, remedy))
    set_turn(table, who, yards_moved=fighter.turn.yards_moved + yards)
    acting.lose_aim(table, who)
    table.disengage(who)


def close_in(
    table: Table, who: str, target: str, reach: int, *, charging: bool, remedy: Shortcut | None
) -> None:
    """The move that comes with a close attack (WD-3, WD-12)."""
    if (yards := table.fact(DISTANCE, who, target) - reach) > 0:
        travel(table, who, yards, running=charging, remedy=remedy)
        table.note(f"{table[who].name} closes {counted(yards, 'yard')}", "WD-3")


def note_distance(table: Table, who: str, other: str, yards: int) -> None:
    table.remember(DISTANCE, yards, who, other)
    if yards > REACH:
        table.remember(ENGAGED, False, who, other)
