"""What Outside Choke and Chokehold have in common."""

from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness.model.sheet import (
    MAX_COUNT,
    UNCONSCIOUS,
    Fighter,
    State,
    Table,
)
from tracker.games.world_of_darkness.rules import holds, injury, rolls, wielding
from tracker.games.world_of_darkness.rules.spending import check
from tracker.games.world_of_darkness.rules.strike import Strike


def needs_breath(rule: str, attacker: Fighter, target: Fighter) -> Refusal | None:  # WD-60, WD-85
    if target.sheet.kindred:
        return Refusal(rule, "Kindred cannot be choked")
    return Refusal(rule, f"{target.name} does not breathe") if target.sheet.breathless else None


def tighten(table: Table, strike: Strike, choke: str) -> bool:
    """Add 1 to the count. Returns whether it has reached the victim's Stamina."""
    victim, who = table[strike.target.id], strike.attacker.id
    hold = holds.hold_on(victim, who)
    count = min(hold.choke_count + 1, MAX_COUNT) if hold and hold.choke == choke else 1
    holds.change_hold(
        table, victim.id, who, choke=choke, choke_count=count, last_choked_turn=table.state.round
    )
    table.result(f"choke count {count} of {victim.stamina}")
    return count >= victim.stamina


def end_lapsed(table: Table, victim: Fighter) -> None:
    """As a turn ends, a choke that was not kept up loses its count (WD-61, WD-85)."""
    for hold in victim.condition.holds:
        chains = [item for item in wielding.held(table[hold.by]) if item.weapon.kind == "chain"]
        if hold.choke == "chain" and not chains:
            holds.change_hold(table, victim.id, hold.by, choke="", choke_count=0)
        elif hold.choke_count and hold.last_choked_turn < table.state.round:
            holds.change_hold(table, victim.id, hold.by, choke_count=0)
            with table.aside(victim.id, "can breathe again"):
                rule = "WD-61" if hold.choke == "chain" else "WD-85"
                table.note("The choke was not kept up", rule)


def victims(state: State, who: str) -> list[Fighter]:
    """Those whom this fighter has choked out."""
    return [
        other
        for other in state.combatants
        if (effect := other.effect(UNCONSCIOUS)) and effect.source == who and not other.destroyed
    ]


def choke_on(table: Table, who: str, victim: str) -> None:
    """A bare Strength + Brawl, which also keeps the victim out a turn longer (WD-86, WD-87)."""
    successes = check(table, who, rolls.CHOKE, "Choke", "WD-86", "strength", "brawl").successes
    injury.wound(table, victim, successes, "lethal")
    if effect := table[victim].effect(UNCONSCIOUS):
        turns = max(effect.ends.count - table.state.round, 0) + 1
        injury.knock_out(table, victim, turns, "WD-87", who, effect.item)
