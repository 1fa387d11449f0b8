"""An Incapacitated Wild Card is still dealt a card, and bleeds when it comes up (SA-35)."""

from tracker.games.savage_worlds.model import deck
from tracker.games.savage_worlds.model.sheet import Fighter, Table, mark_used
from tracker.games.savage_worlds.rules import injury

_CARD_PLAYED = "card-played"


def is_dealt_in(fighter: Fighter) -> bool:
    return not fighter.out or (fighter.sheet.wild_card and not fighter.condition.dead)


def play_cards_before(table: Table, upcoming: Fighter | None) -> None:
    """With nobody upcoming, it is all that are left. Someone who has no card goes ahead of them."""
    limit = deck.PLACE.get(upcoming.condition.card or "", 0) if upcoming else len(deck.CARDS)
    due = [
        (deck.PLACE[each.condition.card], each.id)
        for each in table.state.combatants
        if each.out and each.sheet.wild_card and each.condition.card
        if each.turn_round < table.state.round and _CARD_PLAYED not in each.condition.uses
    ]
    for place, who in sorted(due):
        if place < limit:
            mark_used(table, who, _CARD_PLAYED)
            table.set(who, turn="done")
            if table[who].condition.bleeding_out:
                injury.bleed(table, who)
