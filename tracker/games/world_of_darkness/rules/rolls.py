"""The dice pool, the chance die and the single draw, all pure."""

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import ClassVar

from msgspec import Struct

from tracker.engine.dice import chances
from tracker.engine.dice.rolls import (
    Outcomes,
    Roll,
    Shown,
    miscount,
    read_face,
    read_final,
    read_words,
)
from tracker.engine.errors import BadInput
from tracker.engine.limits import MAX_DICE
from tracker.engine.state.log import Die
from tracker.engine.state.modifiers import Modifier
from tracker.engine.text import counted, dotted
from tracker.games.world_of_darkness.model.sheet import State

SIDES = 10
FACES = range(1, SIDES + 1)
EXCEPTIONAL = 5

# The ids of rolls. They seed the app's dice, so respelling one changes every seeded fight.
INITIATIVE, ROLL_OFF, SURPRISE, TRAIT = "Initiative", "Roll-off", "Surprise", "Trait"
ATTACK, GRAB, OVERPOWER, ESCAPE, BIND = "Attack", "Grab", "Overpower", "Escape", "Bind"
STAMINA, KNOCKDOWN, BALANCE, CHOKE = "Stamina", "Knockdown", "Balance", "Choke"
FRENZY, AWE, BLAST, FALL, POISON = "Frenzy", "Awe", "Blast", "Fall", "Poison"


class Result(Struct, frozen=True):
    successes: int
    faces: tuple[int, ...] = ()
    dramatic: bool = False

    @property
    def verdict(self) -> str:
        if self.dramatic:
            return "dramatic failure"
        exceptional = "exceptional" if self.successes >= EXCEPTIONAL else ""
        return dotted(counted(self.successes, "success", "successes"), exceptional)


class DicePool(Roll[Result], frozen=True, kw_only=True):
    """Some d10s that succeed on 8 or more, or the chance die if there are none (WD-6, WD-7)."""

    again: int = 10

    total_label: ClassVar[str] = "Dice"

    @property
    def is_chance(self) -> bool:
        return self.total <= 0

    @property
    def dice(self) -> int:
        return min(max(self.total, 1), MAX_DICE)

    @property
    def call(self) -> str:
        if self.is_chance:
            return "a chance die"
        return counted(self.dice, "die", "dice") + self._again_text

    @property
    def _again_text(self) -> str:
        return f", {self.again}-again" if self.again < SIDES else ""

    @property
    def hint(self) -> str:
        if self.is_chance:
            return "Type its face and any that a 10 adds, or = and the successes"
        if self.dice == 1:
            return "Type its face, 0 for no success, or =1 for one"
        return "Type the successes, or every face"

    def adds_a_die(self, face: int, at: int) -> bool:
        return face >= (SIDES if self.is_chance else self.again)

    def succeeds(self, face: int) -> bool:
        return face >= (SIDES if self.is_chance else 8)

    def judge(self, faces: Sequence[int]) -> Result:
        dramatic = self.is_chance and faces[0] == 1
        return Result(sum(map(self.succeeds, faces)), tuple(faces), dramatic)

    def throw(self, dice: Random) -> Result:
        faces, due = list[int](), self.dice
        while len(faces) < due:
            face = dice.randint(1, SIDES)
            due += self.adds_a_die(face, len(faces))
            faces.append(face)
        return self.judge(faces)

    def outcomes(self) -> Outcomes[Result]:
        faces = tuple((self.succeeds(face), self.adds_a_die(face, 0)) for face in FACES)
        counts = chances.successes(self.dice, faces)
        results = [(Result(count), chance) for count, chance in counts.items()]
        if not self.is_chance:
            return results
        return [(self.judge([1]), 1 / SIDES), (Result(0), counts[0] - 1 / SIDES), *results[1:]]

    @property
    def is_test(self) -> bool:
        return True

    def passes(self, outcome: Result) -> bool:
        return outcome.successes > 0

    def read(self, text: str) -> Result:
        if (final := read_final(text)) is not None:
            return _called(final, MAX_DICE)
        words = read_words(text)
        if words == ["1"] and self._one_is_ambiguous:
            raise BadInput("Type =1 for one success, or 0 if the die shows a 1.")
        if len(words) == 1 and self._is_figure(words[0]):
            # Far beyond any likely roll, so that a slip of the finger is caught.
            return _called(int(words[0]), 2 * self.dice + 4)
        if len(words) == 1 and self.dice > 1:
            words = list(words[0])
        faces = [read_face(word, SIDES) for word in words]
        self._check_count(faces)
        return self.judge(faces)

    @property
    def _one_is_ambiguous(self) -> bool:
        """With a lone die, "1" could be a miss or a hit, and a guess would go unnoticed."""
        return self.total == 1

    def _is_figure(self, word: str) -> bool:
        if self.dice == 1:
            return word == "0"
        return len(word) < min(self.dice, 3)

    def _check_count(self, faces: Sequence[int]) -> None:
        due = self.dice
        for at, face in enumerate(faces):
            due += at < due and self.adds_a_die(face, at)
        if len(faces) != due:
            raise miscount(faces, self.dice, due - self.dice)

    def show(self, outcome: Result) -> Shown:
        dice = tuple(
            Die(str(face), self.succeeds(face), added=at >= self.dice)
            for at, face in enumerate(outcome.faces)
        )
        # A lone face looks like a number of successes, so say how it was read.
        lone = f"face {outcome.faces[0]}: " if len(outcome.faces) == 1 else ""
        return Shown(dice, lone + outcome.verdict)


class Draw(DicePool, frozen=True, kw_only=True):
    """One card or d10 in place of the pool. The chance die is rolled as ever (WD-121)."""

    target: int
    step: int

    @property
    def dice(self) -> int:
        return 1

    @property
    def call(self) -> str:
        return super().call if self.is_chance else f"one draw, plus {self.total}{self._again_text}"

    @property
    def hint(self) -> str:
        return super().hint if self.is_chance else "Type what is drawn, or = and the successes"

    @property
    def _one_is_ambiguous(self) -> bool:
        return False

    def adds_a_die(self, face: int, at: int) -> bool:
        return super().adds_a_die(face, at) and (self.is_chance or at == 0)

    def succeeds(self, face: int) -> bool:
        return super().succeeds(face) if self.is_chance else face > 1

    def _is_figure(self, word: str) -> bool:
        return self.is_chance and super()._is_figure(word)

    def outcomes(self) -> Outcomes[Result]:
        if self.is_chance:
            return super().outcomes()
        draws = (
            (first, second) if self.adds_a_die(first, 0) else (first,)
            for first in FACES
            for second in FACES
        )
        counts = chances.merged((self.judge(draw).successes, 1 / SIDES**2) for draw in draws)
        return [(Result(count), chance) for count, chance in sorted(counts.items())]

    def judge(self, faces: Sequence[int]) -> Result:
        if self.is_chance:
            return super().judge(faces)
        beyond = self.total + sum(faces) - self.target
        return Result(0 if faces[0] == 1 or beyond < 0 else 1 + beyond // self.step, tuple(faces))


def _called(successes: int, most: int) -> Result:
    if not 0 <= successes <= most:
        raise BadInput(f"This roll takes 0 to {most} successes, not {successes}.")
    return Result(successes)


def dice_pool(
    state: State,
    who: str,
    id: str,
    what: str,
    rule: str,
    lines: Iterable[Modifier],
    again: int = 10,
) -> DicePool:
    settings = state.settings
    draw = partial(Draw, target=settings.draw_target, step=settings.draw_step)
    kind = draw if settings.single_draw else DicePool
    return kind(who=who, id=id, what=what, rule=rule, modifiers=tuple(lines), again=again)


def dice_text(total: int) -> str:
    return counted(total, "die", "dice") if total > 0 else "chance die"
