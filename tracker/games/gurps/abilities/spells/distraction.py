"""What may spoil a casting (GP-4), or set off a Missile in the hand (GP-7)."""

from tracker.engine.abilities.rules import TURN_START, AnyRules
from tracker.engine.state.modifiers import Modifier
from tracker.games.gurps.abilities.spells import missiles
from tracker.games.gurps.model.sheet import State, Table
from tracker.games.gurps.rules import roll_names, stats
from tracker.games.gurps.rules.conditions import DISTRACTED
from tracker.games.gurps.rules.injury import INJURED
from tracker.games.gurps.rules.magic import figures


def happened(rules: AnyRules, table: Table, trigger: str, who: str) -> None:
    if table[who].condition.casting and trigger in (DISTRACTED, INJURED, TURN_START):
        _keep_casting(table, who, is_distracted=trigger != TURN_START)
    if table[who].condition.missile and table[who].out:
        table.set(who, missile=None)
    elif trigger == INJURED and (held := figures.held_missile(table[who])):
        with table.aside(who, f"holds on to {held.name}"):
            if _will(table, who, "GP-7"):
                table.result("keeps it in hand")
            else:
                missiles.backfire(rules, table, who)


def _will(table: Table, who: str, rule: str, *lines: Modifier) -> bool:
    level = stats.attribute(table[who], "Will")
    return table.roll(stats.resistance(table[who], roll_names.WILL, rule, level, *lines)).success


def _this_attack(state: State) -> str:
    """It changes with each attack roll, and with each step that has a roll."""
    blows = sum(len(each.turn.attacked_with) for each in state.combatants)
    return f"{state.rolled}:{state.active}:{blows}"


def _keep_casting(table: Table, who: str, *, is_distracted: bool) -> None:
    """A stun or another maneuver has already lost it. Otherwise Will−3, once an attack."""
    casting, attack = table[who].condition.casting, _this_attack(table.state)
    assert casting is not None
    if figures.being_cast(table[who]):
        if not is_distracted or casting.withstood == attack:
            return
        if _will(table, who, "GP-4", Modifier(-3, "Distracted", "GP-4")):
            table.set(who, casting=casting.change(withstood=attack))
            table.result(f"{table[who].name} keeps casting")
            return
    table.set(who, casting=None)
    if lost := figures.power_at(table[who], casting.power):
        with table.aside(who, f"{lost.name} is spoiled"):
            table.note("It must be started over", "GP-4")
