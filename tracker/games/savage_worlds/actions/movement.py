"""Moving up, withdrawing, standing up and dropping prone."""

from tracker.engine.play.questions import Option
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.attack import approach, free_attacks
from tracker.games.savage_worlds.model.gear import MAX_INCHES
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.rules import position, stats

STANDING_COST = 2  # SW-36


def close(table: Table, who: str) -> None:
    """Movement alone, which costs no action (SW-11)."""
    target = table.target(who)
    table.entry(who, f"moves towards {table[target].name}")
    inches, left = position.ask_gap(table, who, target), stats.movement_left(table[who])
    if not position.is_measured(table.state, who, target):
        left = max(left, inches)
    step = table.amount(who, "inches", "Inches", 0, inches, min(inches, left), rule="SW-11")
    table.require(Refusal("SW-11", f"Only {left}″ of movement is left") if step > left else None)
    arrivals = approach.advance(table, who, target, step, inches - step) if step else []
    if not table[who].out:
        table.result(f"{inches - step}″ away" if inches > step else "adjacent")
    free_attacks.follow(table, arrivals)


def withdraw(table: Table, who: str) -> None:
    state = table.state
    table.entry(who, "withdraws")
    options = [Option(foe.id, foe.name) for foe in state.foes(who)]
    near = [foe.id for foe in position.adjacent_foes(state, who)]
    foes = table.several(who, "adjacent-foes", "Adjacent foes", options, near, rule="SW-37")
    left = max(stats.movement_left(table[who]), 1)
    inches = table.amount(who, "inches", "Inches", 1, MAX_INCHES, left, rule="SW-11", advanced=True)
    table.require(Refusal("SW-11", f"Only {left}″ of movement is left") if inches > left else None)
    table.disengage(who)
    for foe in foes:
        table.engage(who, foe)
    approach.spend(table, who, inches)
    approach.leave(table, who, inches)
    table.result("is cut down" if table[who].out else f"gets {inches}″ away")


def stand(table: Table, who: str) -> None:
    table.entry(who, "stands up")
    table.set(who, prone=False)
    approach.spend(table, who, STANDING_COST)
    table.result(f"{stats.movement_left(table[who])}″ of movement left")


def drop_prone(table: Table, who: str) -> None:
    table.entry(who, "drops prone")
    table.set(who, prone=True)
