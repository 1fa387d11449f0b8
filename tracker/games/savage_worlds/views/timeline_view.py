"""The timeline: a playing card for each Wild Card and each group."""

from collections import Counter
from collections.abc import Sequence

from tracker.engine.text import counted, signed
from tracker.engine.views.card import Status
from tracker.engine.views.timeline import Lazy, Strip, Timeline, Token
from tracker.games.savage_worlds.model import deck
from tracker.games.savage_worlds.model.sheet import Fighter, State
from tracker.games.savage_worlds.rules import position
from tracker.games.savage_worlds.rules.health import fallen_text
from tracker.games.savage_worlds.turns import timeline


def figure(fighter: Fighter, joker: str = "Joker", no_card: str = "–") -> str:
    card = fighter.condition.card
    if fighter.condition.hold or (card is None and fighter.condition.turn != "done"):
        return "Hold"
    return joker if fighter.has_joker else deck.face(card) if card else no_card


def _places(state: State) -> list[list[Fighter]]:
    """A group's members share a token, except those who have gone on Hold."""
    places: dict[object, list[Fighter]] = {}
    cards = {f.seat: figure(f) for f in state.combatants if not f.out and not f.condition.hold}
    for fighter in timeline.in_order(state.combatants):
        shown = cards.get(fighter.seat) if fighter.out else figure(fighter)
        places.setdefault((fighter.seat, shown), []).append(fighter)
    return list(places.values())


def _status(state: State, fighter: Fighter, upcoming: Fighter | None) -> tuple[Status, str]:
    now = fighter.condition
    if fighter.out:
        return "lost", fallen_text(fighter)
    if fighter.id == state.active and not timeline.spent(state):
        return "now", "Acting now"
    if now.hold or now.turn == "waiting":
        return "held", "Next" if fighter is upcoming else "On Hold" if now.hold else "Any moment"
    if now.turn == "done":
        return ("spent", "Done") if fighter.turn_round == state.round else ("lost", "No turn")
    return "coming", "Next" if fighter is upcoming else "To come"


def _detail(fighter: Fighter) -> str:
    if fighter.condition.stunned:
        return "Stunned"
    if fighter.condition.shaken:
        return "Shaken"
    return "+2 this round" if fighter.has_joker and not fighter.out else ""


def view(state: State) -> Timeline:
    places, upcoming = _places(state), timeline.upcoming(state)
    sizes = Counter(fighter.seat for fighter in state.combatants)

    def token(members: Sequence[Fighter]) -> Token:
        lead = min(members, key=lambda m: (m.id != state.active, m.out, m.condition.turn == "done"))
        status, text = _status(state, lead, upcoming)
        up = sum(not member.out for member in members)
        grouped = len(members) > 1
        return Token(
            lead.id,
            figure(lead),
            status,
            text,
            f"{up} of {sizes[lead.seat]} up" if grouped else _detail(lead),
            card=True,
            name=lead.group if grouped else "",
            bright=lead.has_joker and up > 0,
        )

    focus = next((at for at, ms in enumerate(places) if any(m.id == state.active for m in ms)), 0)
    owners = [next((m for m in members if not m.out), members[0]).id for members in places]
    light = position.light(state)
    return Timeline(
        f"Round {state.round}",
        Strip(Lazy(places, token), focus, owners),
        f"{light.label} {signed(light.value)}" if light.value else "",
        _deck_note(state),
        _turn_text(state[state.active]) if state.active else "",
        f"Then {figure(upcoming)}" if upcoming else f"Then round {state.round + 1}",
        upcoming.id if upcoming else None,
    )


def _deck_note(state: State) -> str:
    deal = state.timeline
    if any(joker in deal.dealt for joker in deck.JOKERS):
        return "A Joker is out: the round ends in a reshuffle"
    return f"{counted(len(deck.left(deal.discards, deal.dealt)), 'card')} in the deck"


def _turn_text(fighter: Fighter) -> str:
    now = fighter.condition
    if now.stunned:
        return "Stunned: cannot move or act"
    if now.shaken or now.free_actions_only or now.turn != "acting":
        return "Free actions and movement"
    arcane, name, trait = fighter.sheet.arcane, "Fighting", fighter.trait("fighting")
    if (arcane.die or 0) > (trait.die or 0):
        name, trait = arcane.name, fighter.trait(arcane)
    return f"{name} {trait.text}{', Wild Die' * fighter.sheet.wild_card}"


def moment(state: State, who: str) -> str:
    """The card of whoever's turn it is."""
    whose = state.active or who
    return figure(state[whose], "Jkr", "") if whose in state else ""
