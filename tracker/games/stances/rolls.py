"""The one roll, and the dice that it takes."""

from random import Random
from typing import ClassVar

from msgspec import Struct

from tracker.engine.dice import chances
from tracker.engine.dice.rolls import Outcomes, Roll, Shown, read_dice, throw_dice
from tracker.engine.errors import BadInput
from tracker.engine.limits import MAX_DICE
from tracker.engine.state.log import Die
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.engine.text import counted
from tracker.games.stances.sheet import Fighter, State

FACES = range(1, 7)


class Result(Struct, frozen=True):
    faces: tuple[int, ...]
    highest: int

    @property
    def deals(self) -> bool:
        return self.highest >= 4  # ST-04

    @property
    def takes(self) -> bool:
        return self.highest <= 5  # ST-04, ST-11


class StanceRoll(Roll[Result], frozen=True, kw_only=True):
    """ST-03: the attacker keeps the highest die."""

    verdicts: tuple[str, str, str]
    """What 1-3, 4-5 and 6 mean for this roll."""

    total_label: ClassVar[str] = "Dice"

    @property
    def total(self) -> int:
        return min(max(total(self.modifiers), 1), MAX_DICE)  # ST-06

    @property
    def call(self) -> str:
        return counted(self.total, "die", "dice")

    @property
    def hint(self) -> str:
        return "Type the die" if self.total == 1 else "Type the dice, or just the highest"

    def throw(self, dice: Random) -> Result:
        faces = throw_dice(dice, self.total, 6)
        return Result(faces, max(faces))

    def outcomes(self) -> Outcomes[Result]:
        highest = chances.highest_of(self.total, 6)
        return [(Result((face,), face), chance) for face, chance in highest.items()]

    @property
    def is_test(self) -> bool:
        return True

    def passes(self, outcome: Result) -> bool:
        return outcome.deals

    def read(self, text: str) -> Result:
        typed = read_dice(text, self.total, 6, figures=FACES, figure="highest die")
        if typed.figure is not None and typed.figure not in FACES:
            raise BadInput(f"The highest die is 1 to 6, not {typed.figure}.")
        faces = typed.faces if typed.figure is None else (typed.figure,)
        return Result(faces, max(faces))

    def show(self, outcome: Result) -> Shown:
        kept = outcome.faces.index(outcome.highest)
        dice = tuple(Die(str(face), at == kept) for at, face in enumerate(outcome.faces))
        return Shown(dice, self.verdicts[outcome.deals + (not outcome.takes)])


def head_count(state: State, fighter: Fighter) -> tuple[int, int]:
    """ST-07: those standing on the fighter's side, the fighter always included, and the rest."""
    own_side = state.head_count.get(fighter.side, 0)
    return own_side + fighter.out, sum(state.head_count.values()) - own_side


def dice_modifiers(fighter: Fighter, own_side: int, enemies: int) -> tuple[Modifier, ...]:
    """ST-06, ST-07: a duel stays at two dice."""
    lines = (
        Modifier(2, "Base", "ST-03"),
        *nonzero(
            Modifier(own_side - 1, "Allies", "ST-06"),
            Modifier(1 - enemies, "Enemies beyond the first", "ST-07"),
        ),
        *fighter.gm_modifiers(),
    )
    return lines + nonzero(Modifier(max(1 - total(lines), 0), "Never fewer than 1", "ST-06"))
