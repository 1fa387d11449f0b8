"""The three methods of initiative as pure rolls (FS-01)."""

from abc import abstractmethod
from random import Random
from typing import ClassVar

from msgspec import Struct

from tracker.engine.dice.rolls import Roll, Shown, read_dice, read_final
from tracker.engine.errors import BadInput
from tracker.engine.state.log import Die
from tracker.engine.text import number, signed
from tracker.games.fading_suns.model.sheet import MAX_INITIATIVE
from tracker.games.fading_suns.rules.rolls import FUMBLE, is_critical

LAST = -MAX_INITIATIVE
"""The score of a 20 under Pure."""


def score_text(score: int) -> str:
    return "last" if score == LAST else number(score)


def pure_score(goal: int, die: int) -> int:
    """The successes, or minus the margin of failure (FS-18). A 19 is never critical (FS-20)."""
    if die == 1 or die <= goal:
        return die * (2 if is_critical(goal, die) else 1)
    return goal - die


def score_of(start: int, d20: int | None, added: int) -> int:
    """With a d20, `start` is the goal that it was rolled against."""
    if d20 == FUMBLE:
        return LAST
    score = (start if d20 is None else pure_score(start, d20)) + added
    return min(max(score, LAST + 1), MAX_INITIATIVE)


class Initiative(Struct, frozen=True):
    start: int
    """Before the opening action and the number of actions."""
    d20: int | None = None
    face: int | None = None


class InitiativeRoll(Roll[Initiative], frozen=True, kw_only=True):
    added: int = 0
    """What the opening action and the number of actions add."""

    sides: ClassVar[int]

    @abstractmethod
    def outcome(self, face: int) -> Initiative: ...

    @property
    def hint(self) -> str:
        return f"Type the d{self.sides}, or = and the final score"

    def throw(self, dice: Random) -> Initiative:
        return self.outcome(dice.randint(1, self.sides))

    def read(self, text: str) -> Initiative:
        final = read_final(text)
        if final is None:
            return self.outcome(read_dice(text, 1, self.sides).faces[0])
        if abs(final) >= MAX_INITIATIVE:
            raise BadInput(f"Initiative is within {MAX_INITIATIVE} of 0, not {number(final)}.")
        return Initiative(final - self.added)

    def show(self, outcome: Initiative) -> Shown:
        dice = () if outcome.face is None else (Die(str(outcome.face)),)
        return Shown(dice, score_text(score_of(outcome.start, outcome.d20, self.added)))


class FrenzyRoll(InitiativeRoll, frozen=True, kw_only=True):
    """A d10 plus the modifiers, among which is what is `added` (FS-02)."""

    sides: ClassVar[int] = 10
    total_label: ClassVar[str] = "Added"
    adds: ClassVar[bool] = True

    @property
    def call(self) -> str:
        return f"1d10 {signed(self.total)}"

    def outcome(self, face: int) -> Initiative:
        return Initiative(face + self.total - self.added, face=face)


class PureRoll(InitiativeRoll, frozen=True, kw_only=True):
    """The modifiers make the goal, and what is `added` comes after (FS-18)."""

    sides: ClassVar[int] = 20
    total_label: ClassVar[str] = "Goal"

    @property
    def call(self) -> str:
        return f"goal {number(self.total)}" + (f", then {signed(self.added)}" if self.added else "")

    def outcome(self, face: int) -> Initiative:
        return Initiative(self.total, face, face)


class BookScore(InitiativeRoll, frozen=True, kw_only=True):
    """Nothing is rolled, but it has its row in the grid (FS-19)."""

    by_hand: bool | None = False

    sides: ClassVar[int] = 20
    total_label: ClassVar[str] = "Score"

    @property
    def needs_dice(self) -> bool:
        return False

    @property
    def call(self) -> str:
        return f"score {number(self.total)}"

    @property
    def hint(self) -> str:
        return "No roll; type = and a score to change it"

    def outcome(self, face: int) -> Initiative:
        return Initiative(self.total - self.added)
