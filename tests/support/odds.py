"""The odds on show, and two ways to find them that owe nothing to the calculators."""

import os
import re
from bisect import bisect
from collections import Counter, defaultdict
from functools import cache, partial, partialmethod
from itertools import accumulate, count, islice
from math import sqrt
from unittest.mock import patch

from msgspec.structs import replace
from pytest import approx  # noqa: PT013

from tracker.engine.fight.runner import run
from tracker.engine.odds.calculation import calculate, subject_of
from tracker.engine.play.questions import By, Throw
from tracker.engine.play.table import Table

RUNS = int(os.environ.get("ODDS_RUNS", "1500"))
MARGIN = 0.012
"""Play strays by less than this, so a figure that is out by twice as much always fails."""
THROWS = 4000
"""A roll that can fall in more ways than this is thrown this often instead."""
PRIMES = [n for n in range(2, 1000) if all(n % below for below in range(2, n))]


def odds_of(game, now):
    """All at once."""
    subject = subject_of(game, now)
    known = [odds for odds in calculate(game, subject) if odds] if subject else []
    return known[-1] if known else None


def odds(play):
    return odds_of(play.game, play.run)


def figure(play, label):
    return odds(play).figures[label]


def ladder(play, title):
    """Each level's deciding figure, and the label of the best."""
    found = next(each for each in odds(play).ladders if each.title == title)
    best = next((level.label for level in found.levels if level.best), None)
    return {level.label: level.figures[found.rows[-1]] for level in found.levels}, best


def about(chance):
    """To the four places that the rules give."""
    return approx(chance, abs=0.000051)


def chance(plan, happens):
    return sum(share for outcome, share in plan.outcomes() if happens(outcome))


class _Told:
    """Stands in for app dice: it gives the picks that it is told, and then the first."""

    def __init__(self, picks):
        self.picks, self.sizes = list(picks), []

    def choice(self, among):
        self.sizes.append(len(among))
        self.picks += [0] * (len(self.picks) < len(self.sizes))
        return among[self.picks[len(self.sizes) - 1]]

    def randint(self, low, high):
        return self.choice(range(low, high + 1))


def every_throw(plan, least=1e-9):
    """Each way that `throw` can go, with its chance, but for runs of luck below `least`."""
    waiting = [((), 1.0)]
    while waiting:
        picks, share = waiting.pop()
        dice = _Told(picks)
        outcome = plan.throw(dice)
        for at in range(len(picks), len(dice.sizes)):
            share /= dice.sizes[at]
            if share >= least:
                waiting += (((*dice.picks[:at], n), share) for n in range(1, dice.sizes[at]))
        yield outcome, share


def _spread(n, dimension):
    """From 0 to 1. As `n` counts up, it fills any few dimensions more evenly than chance would."""
    return (n + 0.5) * sqrt(PRIMES[dimension]) % 1


class _Even(_Told):
    """Stands in for app dice in the `n`th of many throws."""

    def __init__(self, n):
        self.fractions = map(partial(_spread, n), count())

    def choice(self, among):
        return among[int(next(self.fractions) * len(among))]


@cache
def _lined_up(plan):
    """What `throw` gives, like verdicts side by side, and the running total of their chances."""
    throws = list(islice(every_throw(plan, least=1e-6), THROWS))
    if len(throws) == THROWS:
        throws = [(plan.throw(_Even(n)), 1) for n in range(THROWS)]

    def rank(throw):
        verdict = plan.show(throw[0]).verdict
        return re.findall("[a-z]+", verdict), [*map(int, re.findall("[0-9]+", verdict))]

    outcomes, shares = zip(*sorted(throws, key=rank), strict=True)
    return outcomes, list(accumulate(shares))


def played_out(play):
    """The maneuver as now declared, made for real many times, each roll spread over its throws."""
    start, script = play.run, play.exchange.script
    state, answers = start.before.change(dice="rolled"), dict(script.answers)
    if isinstance(start.pending, Throw):
        answers[start.pending.key] = By.APP
    dimensions = defaultdict(count().__next__)

    def resolve(table, throw, lead=None, *, n):
        outcomes, totals = _lined_up(throw.plan)
        outcome = outcomes[bisect(totals, _spread(n, dimensions[throw.key]) * totals[-1])]
        return table._with_record(throw, outcome), [outcome]

    for n in range(RUNS):
        given = replace(script, answers=dict(answers))
        with patch.object(Table, "_resolve", partialmethod(resolve, n=n)):
            while (now := run(play.game, state, start.action, given)).pending:
                given.answers[now.pending.key] = now.pending.value
        assert now.done
        yield now


def assert_agrees(play, watch):
    """`watch` says of a finished run, for every figure on show, whether it happened."""
    shown, seen = odds(play).figures, Counter()
    for finished in played_out(play):
        events = watch(finished)
        seen.update(label for label in shown if events[label])
    assert {label: seen[label] / RUNS for label in shown} == approx(shown, abs=MARGIN)


def results(finished):
    return [text for entry in finished.log for text in entry.results]


def verdicts(finished, who, *names):
    """What their rolls whose names begin so came to."""
    throws = (asked for asked in finished.trail if isinstance(asked, Throw))
    return [t.record.verdict for t in throws if t.key.who == who and t.label.startswith(names)]
