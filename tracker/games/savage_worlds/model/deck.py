"""The action deck. A card is saved as its rank and suit: "KS", "10H", "RJ" for the red Joker."""

import re
from collections.abc import Sequence
from random import Random
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace
from pydantic import AfterValidator

from tracker.engine.dice.rolls import MoreDice, Roll, Shown
from tracker.engine.errors import BadInput
from tracker.engine.state.log import Die
from tracker.engine.text import counted, dotted, quoted

JOKERS = ("RJ", "BJ")  # SW-3
_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_RANKS = ("A", "K", "Q", "J", *map(str, range(10, 1, -1)))
CARDS = (*JOKERS, *(rank + suit for rank in _RANKS for suit in _SUITS))  # SW-1
PLACE = {card: place for place, card in enumerate(CARDS)}
_SPELLINGS = (
    (r"RED\s*JOKER", "RJ"),
    (r"BLACK\s*JOKER", "BJ"),
    (r"\b(T|0)(?=[SHDC♠♥♦♣])", "10"),
    *((symbol, letter) for letter, symbol in _SUITS.items()),
)


def _known(card: str) -> str:
    if card not in PLACE:
        raise ValueError("is not a playing card")
    return card


PlayingCard = Annotated[str, AfterValidator(_known)]


def face(card: str) -> str:
    return "Joker" if card in JOKERS else card[:-1] + _SUITS[card[-1]]


def full_name(card: str) -> str:
    return {"RJ": "Red Joker", "BJ": "Black Joker"}.get(card) or face(card)


def best(cards: Sequence[str]) -> str:
    return min(cards, key=PLACE.__getitem__)


def left(discards: Sequence[str], dealt: Sequence[str]) -> list[str]:
    """An empty deck refills from the discards, and after those a second deck is opened (SW-3)."""
    in_play = set(dealt[len(dealt) - len(dealt) % len(CARDS) :])
    free = [card for card in CARDS if card not in in_play]
    used = set(discards) if len(dealt) < len(CARDS) else set()
    return [card for card in free if card not in used] or free


def discards_after(discards: Sequence[str], dealt: Sequence[str]) -> tuple[str, ...]:
    """What stays out for the next round."""
    if any(joker in dealt for joker in JOKERS):
        return ()  # SW-2
    refilled = not set(discards).isdisjoint(dealt)
    return tuple(dict.fromkeys(dealt if refilled else (*discards, *dealt)))


class Draw(Roll[tuple[str, ...]], frozen=True, kw_only=True):
    """One card, and another for each point of its modifiers (SW-45, SW-98)."""

    discards: tuple[str, ...] = ()
    dealt: tuple[str, ...] = ()
    quick: bool = False
    keeps_lowest: bool = False
    """Hesitant, unless there is a Joker among them (SA-36)."""
    group: str = ""

    total_label: ClassVar[str] = "Cards"

    @property
    def total(self) -> int:
        return min(max(1 + super().total, 1), 10)

    @property
    def call(self) -> str:
        cards = (
            f"{'lowest' if self.keeps_lowest else 'best'} of {self.total} cards"
            if self.total > 1
            else "one card"
        )
        cards += f" for {self.group}" if self.group else ""
        return dotted(cards, "again on 5 or lower" if self.quick else "")

    @property
    def hint(self) -> str:
        several = self.total > 1 or self.quick
        return f"Type {'every card drawn' if several else 'the card'}: KS, 10h or joker"

    def after(self, others: Sequence[tuple[str, ...]]) -> Self:
        return replace(self, dealt=(*self.dealt, *(card for hand in others for card in hand)))

    def kept(self, hand: Sequence[str]) -> str:
        is_slow = self.keeps_lowest and best(hand) not in JOKERS
        return max(hand, key=PLACE.__getitem__) if is_slow else best(hand)

    def _too_low(self, hand: Sequence[str]) -> bool:
        return self.quick and PLACE[best(hand)] >= PLACE["5S"]  # SW-46

    def _draws_again(self, hand: Sequence[str]) -> bool:
        return len(hand) < self.total or self._too_low(hand)

    def throw(self, dice: Random) -> tuple[str, ...]:
        hand: list[str] = []
        while self._draws_again(hand):
            hand.append(dice.choice(left(self.discards, (*self.dealt, *hand))))
        return tuple(hand)

    def read(self, text: str) -> tuple[str, ...]:
        plain = text.upper().lstrip("= ")
        for pattern, spelling in _SPELLINGS:
            plain = re.sub(pattern, spelling, plain)
        hand: list[str] = []
        for word in re.findall(r"[^\s,;]+", plain):
            if not self._draws_again(hand):
                raise BadInput(f"This draw ends after {counted(len(hand), 'card')}.")
            hand.append(_read_card(word, left(self.discards, (*self.dealt, *hand))))
        if not hand:
            raise BadInput("Type the card first.")
        if self._too_low(hand):
            raise MoreDice(
                "Quick draws again on a 5 or lower: type the next card too.", f"{text.strip()} "
            )
        return tuple(hand)

    def show(self, outcome: tuple[str, ...]) -> Shown:
        kept = self.kept(outcome)
        return Shown(tuple(Die(face(card), card == kept) for card in outcome), full_name(kept))


def _read_card(word: str, deck: Sequence[str]) -> str:
    if word in ("JOKER", "JKR"):
        word = next((joker for joker in JOKERS if joker in deck), JOKERS[-1])
    if word not in PLACE:
        raise BadInput(f"{quoted(word)} is not a card. Type one like KS, 10h or joker.")
    if word not in deck:
        raise BadInput(f"The {full_name(word)} is already out.")  # SW-3
    return word
