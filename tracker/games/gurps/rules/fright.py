"""The Fright Check, and getting over a failed one (GP-28)."""

from typing import Literal

from msgspec import Struct, convert
from msgspec.structs import replace

from tracker.engine.dice.rolls import SumRoll
from tracker.engine.play.questions import Option
from tracker.engine.resources import read_toml
from tracker.engine.state.abilities import Feature, Lasting, Switch
from tracker.engine.state.effects import LASTING, Effect
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.text import counted, number
from tracker.games.gurps.model.sheet import INCAPACITATED, Fighter, Table, set_turn
from tracker.games.gurps.rules import afflictions, bonuses, conditions, injury, stats
from tracker.games.gurps.rules.roll_names import RollName
from tracker.games.gurps.rules.rolls import Check, SuccessRoll, success_roll

FRIGHTENED = "frightened"
"""The kind of the effect that lasts until a roll against its value succeeds."""
_CHECK = RollName(id="fright-check", what="Fright Check")
_MOST, _RETCHING_LESS_HT = 13, 25


class Fright(Struct, frozen=True):
    """A result of the table."""

    turns: int = 0
    dice: int = 0
    """With `turns`, how long he is stunned before any roll."""
    until: Literal["", "will", "check"] = ""
    """What he must then roll to recover."""
    retches: bool = False
    tires: bool = False
    faints: bool = False


_TABLE = {
    roll: convert(row, Fright)
    for row in read_toml("gurps", "fright")["results"]
    for roll in row["rolls"]
}
_RULINGS = {
    "stunned": ("Stunned until the check is passed", Fright(until="check")),
    "faints": ("Faints", Fright(faints=True)),
    "later": ("Nothing until after the fight", Fright()),
}


def check_roll(fighter: Fighter, modifier: int = 0) -> SuccessRoll | None:
    """None for someone who never makes one."""
    if bonuses.added(fighter, bonuses.NO_FRIGHT):
        return None
    lines = (Modifier(modifier, "Modifier"), *bonuses.of(fighter, bonuses.FRIGHT))
    plan = stats.resistance(fighter, _CHECK, "GP-28", stats.attribute(fighter, "Will"), *lines)
    return replace(plan, cap=_MOST, cap_rule="GP-28")


def settle(table: Table, plan: SuccessRoll, check: Check) -> None:
    who, name = plan.who, table[plan.who].name
    if check.success:
        table.result(f"{name} keeps their nerve")
        return
    failed_by = Modifier(-check.margin, "Points failed by", "GP-28")
    total = _roll(table, who, "fright-table", "Fright table", 3, failed_by)
    if (result := _TABLE.get(total)) is None:
        options = [Option(id, label) for id, (label, _) in _RULINGS.items()]
        label = f"Result {total} of the fright table"
        result = _RULINGS[table.option(who, "fright-result", label, options, rule="GP-28")][1]
        table.result(f"{name}: result {total} is for the GM to rule on")
    _suffer(table, who, result, plan.total)


def _roll(table: Table, who: str, id: str, what: str, dice: int, *lines: Modifier) -> int:
    plan = SumRoll(who=who, id=id, what=what, rule="GP-28", count=dice, modifiers=nonzero(*lines))
    return table.roll(plan).total


def _suffer(table: Table, who: str, result: Fright, level: int) -> None:
    fighter, turns = table[who], result.turns
    if result.dice:
        turns += _roll(table, who, "turns-stunned", "Turns stunned", result.dice)
    if turns:
        ends = table.state.until_turn_ends(who, turns)
        table.add_effect(who, _stun(LASTING, "Frozen with fright").change(ends=ends))
        table.result(f"{fighter.name} is stunned for {counted(turns, 'turn')}")
    if result.until:
        level = stats.attribute(fighter, "Will").value if result.until == "will" else level
        table.end_effects(who, FRIGHTENED)
        effect = _stun(FRIGHTENED, "Frightened")
        table.add_effect(who, effect.change(value=level, use=_at(level)))
        table.result(f"{'then' if turns else f'{fighter.name} is'} stunned until {_at(level)}")
    if result.retches:
        seconds = max(_RETCHING_LESS_HT - fighter.sheet.ht, 1)
        afflictions.inflict(table, who, "retching", table.state.until_turn_ends(who, seconds))
        table.result(f"{fighter.name} retches for {counted(seconds, 'second')}")
    if result.tires:
        injury.spend_fp(table, who, _roll(table, who, "fp-lost", "FP lost", 1))
    if result.faints:
        conditions.put_out(table, who, "unconscious")


def _at(level: int) -> str:
    return f"a roll at {number(level)}"


def _stun(kind: str, name: str) -> Effect:
    feature = Feature(name=name, rule="GP-28", switches=(Switch(switch=INCAPACITATED),))
    return Effect(kind=kind, label=name, item=name, rule="GP-28", lasting=Lasting(feature=feature))


def recover(table: Table, who: str) -> None:
    """After a turn of Do Nothing, unless something else still holds him."""
    fighter = table[who]
    if (effect := fighter.effect(FRIGHTENED)) is None or len(fighter.bonuses(INCAPACITATED)) > 1:
        return
    level = Modifier(effect.value, "To get over the fright", "GP-28")
    if table.roll(success_roll(who, _CHECK, "GP-28", [level])).success:
        table.end_effect(who, effect)
        set_turn(table, who, recovering=True)
    table.result("still frightened" if table[who].effect(FRIGHTENED) else "gets over the fright")
