"""A game's card, completed with what the engine knows of any combatant."""

from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from tracker.engine.fight.runner import verdict
from tracker.engine.game import AnyGame
from tracker.engine.gm.hiding import secrets_of
from tracker.engine.state.effects import Effect
from tracker.engine.state.encounter import AnyState, Combatant
from tracker.engine.state.model import cached
from tracker.engine.state.moves import Shortcut
from tracker.engine.text import dotted
from tracker.engine.views.card import Badge, Chip, Part, Row, Timer
from tracker.engine.views.timeline import Lazy, Strip, Timeline, Token

FACTS_MENU = "remembered-facts"


class CardView(Struct, frozen=True):
    """All that a card shows. Equal views paint alike."""

    who: str
    name: str
    side: int
    tag: str
    acting: bool
    badges: tuple[Badge, ...]
    rows: tuple[Row, ...]
    timers: tuple[Timer, ...]
    fallen: str
    cut_in: Shortcut | None

    @property
    def parts(self) -> list[Part]:
        return [part for row in self.rows for part in row]

    def is_timed(self, part: Part) -> bool:
        """Whether it is the chip of a condition that also has a timer."""
        timed = {timer.condition for timer in self.timers if timer.condition}
        return isinstance(part, Chip) and part.condition in timed


def without_chips(timers: Iterable[Timer], chips: Iterable[Chip]) -> list[Timer]:
    """The timers that none of the chips stands for."""
    shown = {chip.condition for chip in chips if chip.condition}
    return [timer for timer in timers if timer.condition not in shown]


def card_view_of(game: AnyGame, state: AnyState, who: str) -> CardView:
    return _card_view(state, game, who)


@cached
def _card_view(state: AnyState, game: AnyGame, who: str) -> CardView:
    combatant = state[who]
    card = game.views.card(state, combatant)
    facts = tuple(
        Chip(fact.describe(value), menu=FACTS_MENU, rule=fact.rule)
        for fact in game.facts
        if fact.about == "combatant" and (value := state.fact(fact, who)) != fact.default
    )
    timers = (
        Timer(e.label, ending_text(game, state, e), e.rule, effect=e) for e in combatant.effects
    )
    fighting = state.stage == "fighting"
    secrets = secrets_of(combatant)  # Chips, since a tag is left out where the header is full.
    return CardView(
        who=who,
        name=combatant.name,
        side=state.side_number(combatant.side),
        tag=dotted(card.tag, "assumed stats" if game.has_assumed_stats(combatant) else ""),
        acting=state.acting == who,
        badges=card.badges,
        rows=tuple(row for row in (*card.rows, (*map(Chip, secrets), *facts)) if row),
        timers=(*timers, *card.timers),
        fallen=dotted(card.fallen or "Out", *secrets) if combatant.out else "",
        cut_in=game.actions.cut_in(state, who) if fighting and state.active != who else None,
    )


def ending_text(game: AnyGame, state: AnyState, effect: Effect) -> str:
    ends = effect.ends
    if ends.at == "fight-end":
        return f"until {effect.use or 'the fight ends'}"
    if ends.who is None:
        when = f"{game.round_word} {ends.count} ends"
    else:
        owner = state[ends.who]
        ahead = ends.count - owner.turns
        turn = "turn" if ahead < 1 else "next turn" if ahead == 1 else f"turn {ends.count}"
        when = f"{owner.name}’s {turn}{' ends' if ends.at == 'turn-end' else ''}"
    return f"{effect.use}, or {when}" if effect.use else f"until {when}"


def side_text(game: AnyGame, state: AnyState, side: str) -> str:
    members = [combatant for combatant in state.combatants if combatant.side == side]
    down = sum(combatant.out for combatant in members)
    count = f"{len(members) - down} standing" + (f", {down} down" if down else "")
    return dotted(count, game.views.side_note(state, side))


def timeline_of(game: AnyGame, state: AnyState) -> Timeline:
    """The game's timeline, or before and after the fight, who is in it."""
    return _timeline(state, game)


@cached
def _timeline(state: AnyState, game: AnyGame) -> Timeline:
    if state.stage == "setup":
        tokens = Lazy(state.combatants, partial(_outside_play, "Ready"))
        subtitle = "Add everyone, then begin"
        return Timeline("Setting up", Strip(tokens), subtitle, next_label="Begin")
    if state.stage == "over":
        by_fate = sorted(state.combatants, key=lambda c: c.out)
        survivors = Lazy(by_fate, partial(_outside_play, "Standing"))
        return Timeline("The fight is over", Strip(survivors), verdict(state))
    return game.views.timeline(state)


def _outside_play(if_standing: str, combatant: Combatant) -> Token:
    if combatant.out:
        return Token(combatant.id, "–", "lost", "Down")
    return Token(combatant.id, "–", "coming", if_standing)
