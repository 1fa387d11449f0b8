"""Dice that ace: throwing them, reading them as typed, and showing them."""

import re
from collections.abc import Iterable, Sequence
from random import Random

from tracker.engine.dice.rolls import GAP, MoreDice, read_words
from tracker.engine.errors import BadInput
from tracker.engine.state.log import Die
from tracker.engine.text import counted, quoted

_MOST = 999

Aced = tuple[int, ...]
"""One die's faces: each but the last is an ace."""


def throw_acing(dice: Random, sides: int) -> Aced:  # SW-7
    faces = [dice.randint(1, sides)]
    while faces[-1] == sides:
        faces.append(dice.randint(1, sides))
    return tuple(faces)


def read_acing(text: str, dice: Sequence[int]) -> list[Aced]:
    """Up to one result for each of the dice. An ace is "6+2", or its total, "8"."""
    read: list[Aced] = []
    text = text.replace(f"+{GAP}", "")
    read_words(text)
    chains = re.split(r"[\s,;/]+", re.sub(r"\s*\+\s*", "+", text).strip(" ,;/\t\n"))
    for at, chain in enumerate(chains):
        faces: list[int] = []
        for word in read_words(chain):
            if len(read) == len(dice):
                raise BadInput(f"This roll has only {counted(len(dice), 'die', 'dice')}.")
            sides = dice[len(read)]
            faces += _faces(word, sides)
            if faces[-1] != sides:
                read.append(tuple(faces))
                faces = []
        if faces:
            ace, so_far = faces[-1], sum(faces)
            later = chains[at + 1 :]
            owing = f"{chain.rstrip('+')}+{GAP if later else ''}"
            message = f"A d{ace} aces on {ace}: roll again and add, as in {so_far}+3."
            raise MoreDice(message, " ".join((*chains[:at], owing, *later)))
    return read


def as_typed(dice: Iterable[Aced]) -> list[str]:
    return ["+".join(map(str, faces)) for faces in dice]


def _faces(word: str, sides: int) -> list[int]:
    value = 10 if sides == 10 and word == "0" else int(word)
    if not 1 <= value <= _MOST:
        raise BadInput(f"A d{sides} cannot show {quoted(word)}.")
    aces, rest = divmod(value, sides)
    return [sides] * aces + ([rest] if rest else [])


def lone_figure(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\s*[0-9]{1,3}\s*", text) else None


def shown_dice(faces: Aced, *, counts: bool = True) -> Iterable[Die]:
    return (Die(str(face), counts, added=at > 0) for at, face in enumerate(faces))
