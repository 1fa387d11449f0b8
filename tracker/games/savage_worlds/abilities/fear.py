"""Fear tests and the Fright table (SW-35)."""

from typing import Any

from tracker.engine.abilities.rules import Result, Term
from tracker.engine.abilities.use import Hit
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.abilities import Quantity
from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.savage_worlds.attack import approach, free_attacks
from tracker.games.savage_worlds.house.levels import bonuses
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
from tracker.games.savage_worlds.rules.rolls import Score, TraitRoll, sum_roll

DYING = "dying"
"""The kind of the effect that kills when it runs out."""
NAUSEA, TERROR = "nausea", "terror"
RULE = "SW-35"


def plan(table: Table, who: str, modifier: int) -> TraitRoll | None:
    """The Fearless make no test."""
    fighter = table[who]
    if table.switched(who, "no-fear"):
        return None
    modifiers = nonzero(Modifier(modifier, "The cause", RULE), *bonuses(fighter, "fear"))
    return stats.trait_roll(fighter, "spirit", roll_names.FEAR, RULE, modifiers)


def suffer(table: Table, who: str, kind: str, modifier: int, score: Score | None) -> None:
    """What follows from a test. Only a penalty adds to the Fright roll."""
    size = max(-modifier, 0)
    if score is None or score.success:
        table.result("stands firm" if score else "knows no fear")
    elif kind == NAUSEA:
        openings = _nausea(table, who)
        frightened = score.rolled_one and not table[who].out
        free_attacks.follow(table, openings + (_fright(table, who, size) if frightened else []))
    elif table[who].sheet.wild_card:
        free_attacks.follow(table, _fright(table, who, size))
    else:
        _panic(table, who)


def _nausea(table: Table, who: str) -> list[Opening]:
    openings = injury.shake(table, who)
    if not bennies.roll(table, stats.trait_roll(table[who], "vigor", rule=RULE)).success:
        injury.tire(table, who)
    return openings


def _panic(table: Table, who: str) -> None:
    table.result("panics")
    free_attacks.follow(table, injury.shake(table, who))
    is_held = table[who].condition.grappled_by or restraints.movement_refusal(table[who])
    if not table[who].out and not is_held:
        approach.leave(table, who, stats.pace(table[who]) + running.run(table, who))


def _fright(table: Table, who: str, size: int) -> list[Opening]:
    cause = nonzero(Modifier(size, "The cause", RULE))
    roll = table.roll(sum_roll(who, roll_names.FRIGHT, RULE, 1, 20, cause)).total
    if roll <= 4:
        label, ends = "Adrenaline: +2 next turn", table.state.until_turn_ends(who)
        table.add_effect(who, Effect(kind=stats.ADRENALINE, label=label, rule=RULE, ends=ends))
        table.result(label)
    elif roll <= 8:
        return injury.shake(table, who)
    elif roll <= 12:
        _panic(table, who)
    elif roll <= 18:
        injury.scar(table, who, PHOBIA, permanent=True)
    elif roll <= 20:
        injury.scar(table, who, MARK_OF_FEAR, permanent=True)
        return injury.shake(table, who)
    else:
        return _heart_attack(table, who)
    return []


def _heart_attack(table: Table, who: str) -> list[Opening]:
    strain = [Modifier(-2, "Heart attack", RULE)]
    plan = stats.trait_roll(table[who], "vigor", roll_names.HEART_ATTACK, RULE, strain)
    if bennies.roll(table, plan).success:
        _for_rounds(table, who, injury.NO_RECOVERY, "Cannot recover from Shaken", 1, 4)
        return injury.shake(table, who)
    injury.incapacitate(table, who)
    _for_rounds(table, who, DYING, "Dying of fright", 2, 6)
    return []


def _for_rounds(table: Table, who: str, kind: str, label: str, count: int, sides: int) -> None:
    rounds = table.roll(sum_roll(who, roll_names.ROUNDS, RULE, count, sides)).total
    ends = table.state.until_round_ends(max(rounds, 0))
    table.add_effect(who, Effect(kind=kind, label=label, rule=RULE, ends=ends))
    table.result(f"{label} until round {ends.count} ends")


def _plan_fear(table: Table, hit: Hit) -> Roll[Any] | None:
    return plan(table, hit.target, hit.quantity.plus)


def _frighten(table: Table, hit: Hit) -> None:
    with table.aside(hit.target, "Fear test"):
        test = hit.plan
        score = bennies.settle(table, test, hit.rolled)[0] if isinstance(test, TraitRoll) else None
        suffer(table, hit.target, hit.outcome.detail, hit.quantity.plus, score)


RESULT = Result(
    "fear",
    "Fear test",
    apply=_frighten,
    plan=_plan_fear,
    total=lambda _: 0,
    wording="{detail} test {modifier}",
    blank=Quantity(),
    low=-10,
    high=10,
    details=(Term(TERROR, "terror"), Term(NAUSEA, "nausea")),
    hazard_asks="Modifier",
)
