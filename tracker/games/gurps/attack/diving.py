"""Diving for cover, the only defense against an area or an explosion (GP-17)."""

from typing import Literal

from tracker.engine.play.questions import Option
from tracker.engine.text import number
from tracker.games.gurps.attack import defense_plan
from tracker.games.gurps.attack.defense_plan import Threat
from tracker.games.gurps.house import retreats
from tracker.games.gurps.model.condition import Retreat
from tracker.games.gurps.model.sheet import Table, set_turn
from tracker.games.gurps.rules import conditions, roll_names
from tracker.games.gurps.rules.rolls import SuccessRoll

Dive = Literal["none", "failed", "away", "cover"]
_FROM_ALL_SIDES = Threat(shot=True)


def dive(table: Table, who: str, foe: str, what: str) -> Dive:
    """After "failed" he is caught as he stood, so the caller fells him once that is settled."""
    state, fighter, drop = table.state, table[who], Retreat(foe=foe, kind="drop")
    dodge = defense_plan.defenses_of(state, fighter, _FROM_ALL_SIDES, drop)[0]
    if dodge.refusal or retreats.barred(state, fighter) or fighter.condition.posture == "lying":
        return "none"
    level = f"Dodge {number(dodge.total)}"
    options = (
        Option("away", "Dive away", level),
        Option("cover", "Dive behind cover", level),
        Option("none", "Stay put"),
    )
    prompt = f"{fighter.name} is caught by {what}."
    way = table.ask(who, "dive-for-cover", "Dive for cover", options, prompt=prompt, rule="GP-17")
    if way == "none":
        return "none"
    name = roll_names.DEFENSES["dodge"]
    check = table.roll(SuccessRoll(who=who, **name, rule="GP-17", modifiers=dodge.modifiers))
    table.set(who, aim=None)  # GU-19
    set_turn(table, who, retreats=(*fighter.turn.retreats, drop))
    table.set_off(conditions.DISTRACTED, who)
    if not check.success:
        table.result(f"{fighter.name} dives too late")
        return "failed"
    table.result(f"{fighter.name} dives {'away' if way == 'away' else 'behind cover'}")
    conditions.fall(table, who)
    return "away" if way == "away" else "cover"
