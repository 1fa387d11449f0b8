"""Closing, withdrawing, running and standing up."""

from collections.abc import Sequence

from tracker.engine.play.questions import Option
from tracker.engine.play.targets import TARGET
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.games.savage_worlds import bennies, free_attacks, injury, position, stats
from tracker.games.savage_worlds.edges import EXTRACTION
from tracker.games.savage_worlds.free_attacks import PARTING_BLOW
from tracker.games.savage_worlds.gear import MAX_INCHES
from tracker.games.savage_worlds.injury import Opening
from tracker.games.savage_worlds.rolls import RunningRoll
from tracker.games.savage_worlds.sheet import Fighter, State, Table

AIM = "aim"
"""The kind of the effect that a turn of aiming leaves."""
STANDING_COST = 2  # SW-36


def refusal(fighter: Fighter) -> Refusal | None:
    """Why the fighter may not move at all."""
    if fighter.condition.grappled_by:
        struggle = Shortcut("Break Free", Move(fighter.id, "escape"))
        return Refusal("SW-31", "Cannot move while grappled", struggle)
    if fighter.effect(stats.FULL_DEFENSE):
        return Refusal("SW-28", "Cannot move during Full Defense")
    if any(aim.ends.count > fighter.turns for aim in fighter.effects_of(AIM)):
        return Refusal("SW-13", "Cannot move while aiming")
    return None


def spend(table: Table, who: str, inches: int) -> None:
    table.set(who, moved=min(table[who].condition.moved + inches, MAX_INCHES))


def reach_refusal(state: State, who: str, target: str, reach: int = 0) -> Refusal | None:
    """SW-12: whether this turn's movement brings the target within reach."""
    inches = position.gap(state, who, target)
    short = inches - reach - stats.movement_left(state[who])
    if inches > reach and state[who].condition.grappled_by not in (None, target):
        return refusal(state[who])
    if short <= 0 or not position.is_measured(state, who, target):
        return None
    remedy = Shortcut("Move closer", Move(who, "close", {TARGET: target}))
    return Refusal("SW-12", f"{state[target].name} is {inches}″ away, {short}″ too far", remedy)


def approach(table: Table, who: str, target: str, reach: int = 0) -> list[Opening]:
    """Move into melee. The opening is for First Strike and Alacrity (SW-42, SW-115)."""
    if who == target or position.is_engaged(table.state, who, target):
        return []
    inches = position.ask_gap(table, who, target, advanced=True)
    table.require(reach_refusal(table.state, who, target, reach))
    measured = position.is_measured(table.state, who, target)
    must = measured and inches > stats.movement_left(table[who])
    label = f"Stay at Reach from {table[target].name}"
    usual = must or (measured and 0 < inches <= reach)
    stays = reach > 0 and table.toggle(who, label, label, usual, rule="SW-12", once=True)
    stop = min(inches, reach) if stays else 0
    if inches == stop:
        position.set_gap(table, who, target, stop)
        return []
    return _advance(table, who, target, inches - stop if measured else 1, stop)


def _advance(table: Table, who: str, target: str, inches: int, stop: int) -> list[Opening]:
    """SW-37: more than a step towards someone new is taken to leave the foes now adjacent."""
    spend(table, who, inches)
    if position.adjacent_foes(table.state, who):
        far = inches > 1
        if table.toggle(
            who,
            "Withdraws to get there",
            "Withdraws to get there",
            far,
            rule="SW-37",
            advanced=not far,
            once=True,
        ):
            leave(table, who, inches)
    if table[who].out:
        return []
    position.set_gap(table, who, target, stop)
    return [] if stop else [Opening("approaches", who, target)]


def close(table: Table, who: str) -> None:
    """Movement alone, which costs no action (SW-11)."""
    target = table.target(who)
    table.entry(who, f"moves towards {table[target].name}")
    inches, left = position.ask_gap(table, who, target), stats.movement_left(table[who])
    if not position.is_measured(table.state, who, target):
        left = max(left, inches)
    step = table.amount(who, "Inches", "Inches", 0, inches, min(inches, left), rule="SW-11")
    table.require(Refusal("SW-11", f"Only {left}″ of movement is left") if step > left else None)
    arrivals = _advance(table, who, target, step, inches - step) if step else []
    if not table[who].out:
        table.result(f"{inches - step}″ away" if inches > step else "adjacent")
    free_attacks.follow(table, arrivals)


def run(table: Table, who: str, penalty: int = 0) -> int:
    sides = stats.running_die(table[who])
    plan = RunningRoll(
        who=who, id="Running", what="Running", rule="SW-11", sides=sides, penalty=penalty
    )
    inches = min(max(table.roll(plan).total, 0), MAX_INCHES)
    table.set(who, ran=inches)
    table.result(f"runs up to {stats.pace(table[who]) + inches}″")
    return inches


def withdraw(table: Table, who: str) -> None:
    state = table.state
    table.entry(who, "withdraws")
    options = [Option(foe.id, foe.name) for foe in state.foes(who)]
    near = [foe.id for foe in position.adjacent_foes(state, who)]
    foes = table.several(who, "Adjacent foes", "Adjacent foes", options, near, rule="SW-37")
    left = max(stats.movement_left(table[who]), 1)
    inches = table.amount(who, "Inches", "Inches", 1, MAX_INCHES, left, rule="SW-11", advanced=True)
    table.require(Refusal("SW-11", f"Only {left}″ of movement is left") if inches > left else None)
    table.disengage(who)
    for foe in foes:
        table.engage(who, foe)
    spend(table, who, inches)
    leave(table, who, inches)
    table.result("is cut down" if table[who].out else f"gets {inches}″ away")


def leave(table: Table, who: str, inches: int) -> None:
    """SW-37: the free attacks come before the move goes on."""
    injury.let_go(table, who)
    near = position.adjacent_foes(table.state, who)
    able = [foe.id for foe in near if not free_attacks.refusal(foe, PARTING_BLOW)]
    for foe in _after_extraction(table, who, able):
        if position.is_engaged(table.state, who, foe):
            free_attacks.offer(table, foe, PARTING_BLOW, who, [who])
    if not table[who].out:
        position.move_away(table, who, inches)


def _after_extraction(table: Table, who: str, foes: Sequence[str]) -> Sequence[str]:
    """SW-44."""
    held = table[who].sheet.edge(EXTRACTION)
    if not held or not foes:
        return foes
    score = bennies.roll(table, stats.trait_roll(table[who], "agility", "Extraction", "SW-44"))
    if not score.success:
        return foes
    if len(foes) == 1 or (held > 1 and score.raises):
        table.result("no free attacks")
        return ()
    options = [Option(foe, table[foe].name) for foe in foes]
    slipped = table.option(who, "Slips past", "Slips past", options, rule="SW-44")
    table.result(f"slips past {table[slipped].name}")
    return [foe for foe in foes if foe != slipped]


def stand(table: Table, who: str) -> None:
    table.entry(who, "stands up")
    table.set(who, prone=False)
    spend(table, who, STANDING_COST)
    table.result(f"{stats.movement_left(table[who])}″ of movement left")


def drop_prone(table: Table, who: str) -> None:
    table.entry(who, "drops prone")
    table.set(who, prone=True)
