"""Being Stunned, and coming round (SA-12)."""

from tracker.games.savage_worlds.adventure import states
from tracker.games.savage_worlds.house.levels import bonuses
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.rules import bennies, injury, stats
from tracker.games.savage_worlds.rules.roll_names import RollName

RULE = "SA-12"
_RECOVERY = RollName("stunned", what="Stunned roll")
_HELPS = ("SW-50", "SW-105")
"""Of what helps against Shaken, Combat Reflexes and Tenacious help here too (SA-37, SA-44)."""


def stun(table: Table, who: str) -> None:
    if table[who].out:
        return
    table.set(who, stunned=True, prone=True)
    injury.lose_hold(table, who)  # SA-4
    injury.let_go(table, who)  # SA-16
    states.distract(table, who)


def recover(table: Table, who: str) -> None:
    fighter = table[who]
    table.entry(who, "tries to come round")
    helps = [each for each in bonuses(fighter, "unshake") if each.rule in _HELPS]
    helps += (each for each in fighter.bonuses("stunned") if each not in helps)
    score = bennies.roll(table, stats.trait_roll(fighter, "vigor", _RECOVERY, RULE, helps))
    table.retitle("is no longer Stunned" if score.success else "stays Stunned")
    table.result(f"Vigor {score.text}")
    if score.success:
        table.set(who, stunned=False)
        ends = table.state.until_turn_ends(who, 0 if score.raises else 1)
        states.impose(table, who, states.VULNERABLE, ends)
        table.result(f"Vulnerable through {'this' if score.raises else 'the next'} turn")
