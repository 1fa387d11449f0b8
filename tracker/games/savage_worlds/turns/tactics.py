"""A Tactician's cards: kept out of the deck until they are given away."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.abilities.use import Hit
from tracker.engine.play.offers import Offer
from tracker.engine.state.effects import Effect
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.house import styles
from tracker.games.savage_worlds.model import deck
from tracker.games.savage_worlds.model.sheet import Fighter, Table
from tracker.games.savage_worlds.turns import dealing, timeline

_RULE = "SP-22"


def draw_cards(table: Table, hit: Hit) -> None:
    dealing.draw_to_give(table, hit.target, hit.amount)


def _refusal(ally: Fighter) -> Refusal | None:
    now = ally.condition
    is_due = now.card and now.turn in ("coming", "acting") and not (ally.out or now.hold)
    return None if is_due else Refusal(_RULE, f"{ally.name} has no card still to play")


def _give(held: Effect, table: Table, who: str) -> None:
    """It replaces the card of the ally, and of their group."""
    state, card = table.state, held.item
    side = sorted((*state.allies(who), state[who]), key=lambda each: bool(_refusal(each)))
    ids = [each.id for each in side]
    ally = table.target(
        who, "friend", "To", among=ids, default=ids[0], refusal=lambda each: _refusal(state[each])
    )
    table.entry(who, f"gives the {deck.full_name(card)} to {state[ally].group or state[ally].name}")
    table.end_effect(who, held)
    table.set_timeline(dealt=(*state.timeline.dealt, card))
    for member in state.standing():
        if member.seat == state[ally].seat:
            table.set(member.id, card=card)
            if card in deck.JOKERS:
                styles.greet_joker(table, member.id)
    timeline.call_again(table)


def offers(fighter: Fighter) -> Iterator[Offer]:
    for held in fighter.effects_of(dealing.IN_HAND):
        if held.item in deck.PLACE:
            yield Offer(
                f"give:{held.item}",
                f"Give the {deck.full_name(held.item)}",
                partial(_give, held),
                "Free actions",
                summary="In place of the card of an ally who has yet to act",
                rule=_RULE,
            )
