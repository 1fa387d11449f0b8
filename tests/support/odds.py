"""The odds on show, and two ways to find them that owe nothing to the gauges."""

import os
from collections import Counter
from math import sqrt

from msgspec.structs import replace
from pytest import approx  # noqa: PT013

from tracker.engine.fight.runner import run
from tracker.engine.odds.calculation import odds_of
from tracker.engine.play.questions import By, Throw

RUNS = int(os.environ.get("ODDS_RUNS", "150"))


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


def played_out(play):
    """The maneuver as now declared, made for real with app dice under many seeds."""
    start, script = play.run, play.exchange.script
    if isinstance(start.pending, Throw):
        script = replace(script, answers={**script.answers, start.pending.key: By.APP})
    for seed in range(RUNS):
        state, answers = start.before.change(seed=seed, dice="rolled"), dict(script.answers)
        while (
            now := run(play.game, state, start.action, replace(script, answers=answers))
        ).pending:
            answers[now.pending.key] = now.pending.value
        assert now.done
        yield now


def assert_agrees(play, watch):
    """`watch` says of a finished run, for every figure on show, whether it happened."""
    shown, seen = odds(play).figures, Counter()
    for finished in played_out(play):
        events = watch(finished)
        seen.update(label for label in shown if events[label])
    for label, expected in shown.items():
        margin = 3.5 * sqrt(max(expected * (1 - expected), 0) / RUNS) + 1 / RUNS
        assert seen[label] / RUNS == approx(expected, abs=margin), label


def results(finished):
    return [text for entry in finished.log for text in entry.results]


def verdicts(finished, who, *names):
    """What their rolls whose names begin so came to."""
    throws = (asked for asked in finished.trail if isinstance(asked, Throw))
    return [t.record.verdict for t in throws if t.key.who == who and t.label.startswith(names)]
