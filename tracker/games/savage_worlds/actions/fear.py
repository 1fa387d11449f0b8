"""The Fear test that the GM calls for, and death by fright (SW-35)."""

from tracker.engine.play.questions import Option
from tracker.engine.state.effects import Effect
from tracker.games.savage_worlds.abilities import fear, frights
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.rules import bennies, injury


def fear_test(table: Table, who: str) -> None:
    table.entry(who, "Fear test")
    kinds = [Option(fear.NAUSEA, "Nausea"), Option(fear.TERROR, "Terror")]
    kind = table.option(who, "kind", "Kind", kinds, rule=fear.RULE)
    penalty = table.amount(who, "penalty", "Penalty", -10, 0, 0, rule=fear.RULE)
    test = fear.plan(table, who, penalty)
    fear.suffer(table, who, kind, penalty, bennies.roll(table, test) if test else None)


def effect_ended(table: Table, who: str, effect: Effect) -> None:
    """It kills only by running out between rounds, never by the GM lifting it."""
    ran_out = table.state.active is None and table.state.round >= effect.ends.count
    if effect.kind == frights.DYING and ran_out and table[who].out:
        table.retitle("dies of fright")
        injury.die(table, who)
