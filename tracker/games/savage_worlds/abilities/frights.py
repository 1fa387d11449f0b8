"""What fright does to a fighter, and the Deluxe table that chooses among it (SW-35)."""

from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.savage_worlds.attack import approach, free_attacks
from tracker.games.savage_worlds.model.scars import MARK_OF_FEAR, PHOBIA
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.rules import (
    bennies,
    injury,
    restraints,
    roll_names,
    running,
    stats,
)
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.rolls import Score, sum_roll

DYING = "dying"
"""The kind of the effect that kills when it runs out."""
RULE = "SW-35"


def nausea(table: Table, who: str, size: int, score: Score) -> list[Opening]:
    openings = injury.shake(table, who)
    if not bennies.roll(table, stats.trait_roll(table[who], "vigor", rule=RULE)).success:
        injury.tire(table, who)
    is_frightened = score.rolled_one and not table[who].out
    return openings + (terror(table, who, size, score) if is_frightened else [])


def terror(table: Table, who: str, size: int, _: Score) -> list[Opening]:
    cause = nonzero(Modifier(size, "The cause", RULE))
    roll = table.roll(sum_roll(who, roll_names.FRIGHT, RULE, 1, 20, cause)).total
    if roll <= 4:
        adrenaline(table, who)
    elif roll <= 8:
        return injury.shake(table, who)
    elif roll <= 12:
        panic(table, who)
    elif roll <= 18:
        injury.scar(table, who, PHOBIA, permanent=True)
    elif roll <= 20:
        injury.scar(table, who, MARK_OF_FEAR, permanent=True)
        return injury.shake(table, who)
    elif survives_heart_attack(table, who):
        _for_rounds(table, who, injury.NO_RECOVERY, "Cannot recover from Shaken", 1, 4)
        return injury.shake(table, who)
    return []


def adrenaline(table: Table, who: str) -> None:
    label, ends = "Adrenaline: +2 next turn", table.state.until_turn_ends(who)
    table.add_effect(who, Effect(kind=stats.ADRENALINE, label=label, rule=RULE, ends=ends))
    table.result(label)


def panic(table: Table, who: str) -> None:
    table.result("panics")
    free_attacks.follow(table, injury.shake(table, who))
    is_held = table[who].condition.grappled_by or restraints.movement_refusal(table[who])
    if not table[who].out and not is_held:
        approach.leave(table, who, stats.pace(table[who]) + running.run(table, who))


def survives_heart_attack(table: Table, who: str) -> bool:
    """If not, they are down and dying."""
    strain = [Modifier(-2, "Heart attack", RULE)]
    plan = stats.trait_roll(table[who], "vigor", roll_names.HEART_ATTACK, RULE, strain)
    if bennies.roll(table, plan).success:
        return True
    injury.incapacitate(table, who)
    _for_rounds(table, who, DYING, "Dying of fright", 2, 6)
    return False


def _for_rounds(table: Table, who: str, kind: str, label: str, count: int, sides: int) -> None:
    rounds = table.roll(sum_roll(who, roll_names.ROUNDS, RULE, count, sides)).total
    ends = table.state.until_round_ends(max(rounds, 0))
    table.add_effect(who, Effect(kind=kind, label=label, rule=RULE, ends=ends))
    table.result(f"{label} until round {ends.count} ends")
