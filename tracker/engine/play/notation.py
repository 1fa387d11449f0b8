"""Dice notation, such as "2d6+1", typed in place of an amount."""

import re
from random import Random
from typing import ClassVar

from msgspec import Struct

from tracker.engine.dice.rolls import Roll, Shown
from tracker.engine.errors import BadInput
from tracker.engine.limits import MAX_DICE
from tracker.engine.play.questions import Amount
from tracker.engine.state.log import Die
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.text import MINUS, number, quoted, read_number

_MOST_SIDES = 1000
_TERM = r"(?:[0-9]{0,4}d[0-9]{0,4}|[0-9]{1,4})"
_NOTATION = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")


class Fall(Struct, frozen=True):
    dice: tuple[Die, ...]
    total: int


class AmountRoll(Roll[Fall], frozen=True, kw_only=True):
    """Only the app rolls it: real dice are given as the plain amount."""

    text: str
    dice: tuple[int, ...]
    """The sides of each, negative for one that is taken away."""
    aces: bool

    total_label: ClassVar[str] = "Added"
    adds: ClassVar[bool] = True

    @property
    def call(self) -> str:
        return self.text

    @property
    def hint(self) -> str:
        return "Type the total"

    def throw(self, dice: Random) -> Fall:
        shown, total = list[Die](), self.total
        for signed_sides in self.dice:
            sides, sign = abs(signed_sides), 1 if signed_sides > 0 else -1
            faces = [dice.randint(1, sides)]
            while self.aces and faces[-1] == sides:
                faces.append(dice.randint(1, sides))
            shown += (Die(number(sign * face), added=at > 0) for at, face in enumerate(faces))
            total += sign * sum(faces)
        return Fall(tuple(shown), total)

    def read(self, text: str) -> Fall:
        raise BadInput("Type the amount itself.")

    def show(self, outcome: Fall) -> Shown:
        return Shown(outcome.dice, number(outcome.total))


def read_amount(text: str, asked: Amount) -> int | str:
    """A number, or dice for the table to roll. Raises BadInput."""
    if "d" in text.lower():
        return read_notation(text, asked).text
    return read_number(text, asked.low, asked.high, asked.per)


def read_notation(text: str, asked: Amount) -> AmountRoll:
    """Raises BadInput, also for dice that could never fall within the amount's limits."""
    plain = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().replace(MINUS, "-"))
    if "d" not in plain or not _NOTATION.fullmatch(plain):
        raise BadInput(f"{quoted(text)} is not a number, or dice such as 2d6+1.")
    dice, added = list[int](), 0
    for minus, term in re.findall(r"(-?)([^+-]+)", plain):
        sign = -1 if minus else 1
        if "d" in term:
            dice += (sign * sides for sides in _read_dice(term, asked.usual_die))
        else:
            added += sign * int(term)
    if len(dice) > MAX_DICE:
        raise BadInput(f"A roll has at most {MAX_DICE} dice, and this one has {len(dice)}.")
    least = added + sum(min(sides, 1) for sides in dice)
    most = added + sum(max(sides, -1) for sides in dice)
    if least * asked.per > asked.high or (most * asked.per < asked.low and not asked.aces):
        limits = f"{number(asked.low, asked.per)} to {number(asked.high, asked.per)}"
        raise BadInput(f"{quoted(text)} never comes to a number from {limits}.")
    return AmountRoll(
        who=asked.key.who,
        id=asked.key.id,
        what=asked.label,
        rule=asked.rule,
        modifiers=nonzero(Modifier(added, "Typed")),
        text=plain.replace("-", MINUS),
        dice=tuple(dice),
        aces=asked.aces,
    )


def _read_dice(term: str, usual_die: int | None) -> list[int]:
    how_many, _, size = term.partition("d")
    count, sides = int(how_many or 1), int(size) if size else usual_die
    if sides is None or term == "d":
        raise BadInput(f"{quoted(term)} does not say which dice: type them as in {count or 1}d6.")
    if not count or not 2 <= sides <= _MOST_SIDES:
        raise BadInput(f"{quoted(term)} is not one or more dice of 2 to {_MOST_SIDES} sides.")
    return [sides] * count
