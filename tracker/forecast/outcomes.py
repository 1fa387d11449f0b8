"""One fight played out, and what many of them add up to."""

from collections import Counter
from hashlib import blake2b
from math import sqrt

from msgspec import Struct, field

from tracker.engine.game import AnyGame
from tracker.engine.state.encounter import AnyState
from tracker.forecast.automatic import last_round, play_out

_Z = 1.96
"""The z-score of a 95% confidence interval."""


class Outcome(Struct, frozen=True):
    winner: str | None
    rounds: int
    """The number of the round in which it ended."""
    fallen: tuple[str, ...]
    """Who was out at the end."""
    unfinished: bool = False


def outcome(game: AnyGame, state: AnyState, seed: int, number: int) -> Outcome:
    """Play one run. Its dice depend on the seed and its number alone, whichever worker has it."""
    own_seed = int.from_bytes(blake2b(f"{seed}/{number}".encode(), digest_size=6).digest())
    end = play_out(game, state.change(seed=own_seed))
    fallen = tuple(combatant.id for combatant in end.combatants if combatant.out)
    return Outcome(end.winner, min(end.round, last_round(state)), fallen, end.stage != "over")


class Chance(Struct, frozen=True):
    count: int
    runs: int

    @property
    def share(self) -> float:
        return self.count / self.runs if self.runs else 0.0

    @property
    def margin(self) -> float:
        """The distance to the far end of Wilson's interval, which does not vanish at 0 or 100%."""
        if not self.runs:
            return 1.0
        share, weight = self.share, _Z**2 / self.runs
        centre = (share + weight / 2) / (1 + weight)
        half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
        return abs(centre - share) + half


class Tally(Struct):
    runs: int = 0
    unfinished: int = 0
    winners: Counter[str | None] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    fallen: Counter[str] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.runs += 1
        self.unfinished += outcome.unfinished
        self.winners[outcome.winner] += 1
        self.lengths[outcome.rounds] += 1
        self.fallen.update(outcome.fallen)

    def wins(self, side: str) -> Chance:
        return Chance(self.winners[side], self.runs)

    def falls(self, who: str) -> Chance:
        return Chance(self.fallen[who], self.runs)

    @property
    def draws(self) -> Chance:
        """Nobody was left standing, or time ran out."""
        return Chance(self.winners[None], self.runs)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.lengths.items()) / max(self.runs, 1)

    def ended_by(self, percent: int) -> int:
        """The first round by which that many in a hundred were over."""
        ended = 0
        for rounds in sorted(self.lengths):
            ended += self.lengths[rounds]
            if ended * 100 >= percent * self.runs:
                return rounds
        return 0
