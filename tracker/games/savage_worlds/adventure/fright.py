"""What a failed Fear test does in the Adventure Edition, and its Fright table (SA-36)."""

from msgspec.structs import replace

from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.savage_worlds.abilities import frights
from tracker.games.savage_worlds.adventure import states, stunning
from tracker.games.savage_worlds.model.scars import MARK_OF_FEAR, PHOBIA
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.rules import bennies, injury, roll_names
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.rolls import Score, sum_roll
from tracker.games.savage_worlds.rules.stats import HESITANT

_RULE = "SA-36"
_BRAVE = "SW-52"  # SA-37


def nausea(table: Table, who: str, size: int, score: Score) -> list[Opening]:
    is_critical = bennies.is_critical(table, who, score)
    openings = injury.shake(table, who)
    injury.tire_by(table, who, 1)
    return openings + (_fright(table, who, size) if is_critical and not table[who].out else [])


def terror(table: Table, who: str, size: int, score: Score) -> list[Opening]:
    return _fright(table, who, size, Modifier(2 * score.snake_eyes, "Critical Failure", _RULE))


def _fright(table: Table, who: str, size: int, *more: Modifier) -> list[Opening]:
    brave = (replace(each, value=-2) for each in table[who].bonuses("fear") if each.rule == _BRAVE)
    added = nonzero(Modifier(size, "The cause", _RULE), *more, *brave)
    roll = table.roll(sum_roll(who, roll_names.FRIGHT, _RULE, 1, 20, added)).total
    if roll <= 3:
        frights.adrenaline(table, who)
    elif roll <= 9:
        state = states.DISTRACTED if roll <= 6 else states.VULNERABLE
        states.impose(table, who, state)
        table.result(state.label)
    elif roll <= 12:
        return injury.shake(table, who)
    elif roll == 13:
        injury.scar(table, who, MARK_OF_FEAR, permanent=True)
        _stun(table, who)
    elif roll <= 15:
        table.end_effects(who, HESITANT)
        table.add_effect(who, Effect(kind=HESITANT, label="Hesitant", rule=_RULE))
        table.result("Hesitant for this fight")
    elif roll <= 17:
        frights.panic(table, who)
    elif roll <= 21:
        injury.scar(table, who, PHOBIA, permanent=True)
    elif frights.survives_heart_attack(table, who):
        _stun(table, who)
    return []


def _stun(table: Table, who: str) -> None:
    stunning.stun(table, who)
    table.result("Stunned")
