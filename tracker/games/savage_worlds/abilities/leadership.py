"""The Leadership Edges: who follows a leader, and a Tactician's cards (SP-22)."""

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Hit
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.model.sheet import Fighter, Table
from tracker.games.savage_worlds.turns import tactics


def follows(leader: Fighter, other: Fighter) -> bool:
    return other.side == leader.side and other.id != leader.id and not other.sheet.wild_card


def _lead(table: Table, hit: Hit) -> None:
    """Whoever had this Edge's trait loses it, and those ticked now are then given it."""
    leader, name = hit.use.who, hit.use.power.name
    if leader in table.state and not follows(table[leader], table[hit.target]):
        table.require(Refusal("SP-22", f"{table[hit.target].name} is not an allied Extra"))
    for follower in table.state.combatants if hit.target == hit.use.targets[0] else ():
        for effect in follower.effects:
            if (effect.source, effect.item) == (leader, name):
                table.end_effect(follower.id, effect)


RESULTS = (
    Result("lead", "leading", special=True, apply=_lead, wording="", blank=None),
    Result(
        "cards-to-give",
        "cards to give",
        special=True,
        apply=tactics.draw_cards,
        wording="action cards to give, {amount}",
        low=1,
        high=tactics.MOST_CARDS,
    ),
)
