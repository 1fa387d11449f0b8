"""The Leadership Edges: who follows a leader, and a Tactician's cards (SP-22)."""

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Hit
from tracker.engine.play.questions import Option
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.adventure import support
from tracker.games.savage_worlds.model.sheet import Fighter, Table
from tracker.games.savage_worlds.model.words import TRAITS
from tracker.games.savage_worlds.rules import athletics
from tracker.games.savage_worlds.turns import dealing, tactics

INSPIRATION = "inspiration"
_TRAIT = "inspired-trait"


def follows(leader: Fighter, other: Fighter) -> bool:
    is_led = not other.sheet.wild_card or leader.switched("leads-wild-cards")
    return other.side == leader.side and other.id != leader.id and is_led


def _lead(table: Table, hit: Hit) -> None:
    """Whoever had this Edge's trait loses it, and those ticked now are then given it."""
    leader, name = hit.use.who, hit.use.power.name
    if leader in table.state and not follows(table[leader], table[hit.target]):
        table.require(Refusal("SP-22", f"{table[hit.target].name} is not an allied Extra"))
    for follower in table.state.combatants if hit.target == hit.use.targets[0] else ():
        for effect in follower.effects:
            if (effect.source, effect.item) == (leader, name):
                table.end_effect(follower.id, effect)


def _inspire(table: Table, hit: Hit) -> None:
    """As Support, for them all (SA-15)."""
    leader, name = hit.use.who, table[hit.target].name
    if leader in table.state and not follows(table[leader], table[hit.target]):
        table.require(Refusal("SP-22", f"{name} is not an allied Extra"))
    names = (athletics.NAME if each == "throwing" else each.capitalize() for each in TRAITS)
    options = [Option(each, each) for each in names]
    if hit.target == hit.use.targets[0]:
        trait = table.option(leader or hit.target, _TRAIT, "Trait", options, "Fighting")
        table.keep_habit(leader or hit.target, _TRAIT, trait)
    trait = str(table[leader or hit.use.targets[0]].habits.get(_TRAIT, "Fighting"))
    support.give(table, hit.target, trait, hit.amount)
    table.result(f"{name}: {trait} +{hit.amount}")


RESULTS = (
    Result(
        INSPIRATION,
        "inspiration",
        special=True,
        apply=_inspire,
        wording="{amount} more on their next roll of one Trait",
    ),
    Result("lead", "leading", special=True, apply=_lead, wording="", blank=None),
    Result(
        "cards-to-give",
        "cards to give",
        special=True,
        apply=tactics.draw_cards,
        wording="action cards to give, {amount}",
        low=1,
        high=dealing.MOST_TO_GIVE,
    ),
)
