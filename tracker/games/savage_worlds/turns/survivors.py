"""Which downed Extras live, once the fight is over (SP-15)."""

from collections.abc import Iterator

from tracker.engine.abilities.attempts import roll_each
from tracker.engine.play.offers import Offer
from tracker.engine.state.moves import NOBODY
from tracker.games.savage_worlds.model.sheet import State, Table
from tracker.games.savage_worlds.rules import bennies, injury, stats
from tracker.games.savage_worlds.rules.rolls import TraitRoll

_RULE = "SP-15"


def _downed_extras(state: State) -> list[str]:
    return [
        each.id
        for each in state.combatants
        if each.out and not (each.sheet.wild_card or each.condition.dead)
        if not each.habits.get(injury.SURVIVES)
    ]


def _count_survivors(table: Table, _: str) -> None:
    def plan_for(who: str) -> TraitRoll:
        return stats.trait_roll(table[who], "vigor", rule=_RULE)

    table.entry(NOBODY, "Downed Extras")
    downed = _downed_extras(table.state)
    rolls = roll_each(table, "survival", "Vigor, to live", downed, plan_for)
    for who, rolled in zip(downed, rolls, strict=True):
        assert rolled is not None
        assert isinstance(rolled[0], TraitRoll)
        if bennies.settle(table, rolled[0], rolled[1])[0].success:
            table.keep_habit(who, injury.SURVIVES, True)
            table.result(f"{table[who].name} lives")
        else:
            injury.die(table, who)


def controls(state: State) -> Iterator[Offer]:
    if state.stage == "over" and _downed_extras(state):
        yield Offer(
            "survivors",
            "Downed Extras…",
            _count_survivors,
            summary="Each lives on a Vigor success",
            rule=_RULE,
            anytime=True,
        )
