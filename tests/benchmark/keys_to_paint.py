"""Times the real window, journalling on, from a key press to the finished paint.

    uv run python -m tests.benchmark.keys_to_paint [--hurried] [GAME...]

Keys come five to the second. `--hurried` leaves no time between them to draw anything ahead.
It is a script rather than a test, since its figures depend on the machine.
"""

import argparse
import gc
import os
import tempfile
import time
from collections import defaultdict
from itertools import chain
from statistics import median, quantiles
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.gm import GM, settle
from tracker.drawing.application import application
from tracker.engine.fight.actions import NEXT
from tracker.engine.fight.fight import Fight
from tracker.engine.fight.runner import run
from tracker.engine.gm import edits
from tracker.engine.gm.new_fights import example_fight
from tracker.forecast.automatic import choose_action
from tracker.games import game_ids, load_game
from tracker.ui.app import collect_gently, has_display

SIZES = ((20, 0), (200, 5000))
"""Combatants, and steps of history."""
SAMPLES = 40
MEASURES = ("next", "open dialog", "roll", "apply", "undo", "new round")


class Pace(NamedTuple):
    """In milliseconds."""

    between_keys: int
    before_a_turn: int


BRISK, HURRIED = Pace(200, 400), Pace(5, 0)


def crowd(game, combatants, steps):
    """A fresh fight, whose history is padded with the real steps of a brawl played aside."""
    fight = example_fight(game, combatants)
    fight.do(edits.set_dice("rolled"))
    played = Fight(game, fight.state)
    while played.history.done < min(steps, 500) and played.state.stage == "fighting":
        played.do(choose_action(game, played.state), automatic=True)
    while fight.history.done < steps:
        for step in played.history.steps[: steps - fight.history.done]:
            fight.history.add(step)
    return fight


def rest(milliseconds):
    """In a real event loop, so that the window uses the time as it would at the table."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
    settle()


class Play:
    def __init__(self, gm, pace):
        self.gm, self.pace = gm, pace
        self.times = defaultdict(list)

    def key(self, code, held=Qt.KeyboardModifier.NoModifier):
        gm = self.gm
        target, start = gm.front.focusWidget() or gm.front, time.perf_counter()
        QTest.keyClick(target, code, held)
        while gm.dialog is not None and not gm.dialog.windowHandle().isExposed():
            QApplication.processEvents()  # A new window is painted once the window manager maps it.
        for _ in range(3):  # A layout request in one pass is painted in the next.
            QApplication.processEvents()
        elapsed = (time.perf_counter() - start) * 1000
        rest(self.pace.between_keys)
        return elapsed

    def finish_dialogs(self):
        """Returns the time of each key that left the first open, and of one that applied it."""
        gm, first, answers, applied = self.gm, self.gm.dialog, [], []
        for _ in range(40):
            if gm.dialog is None:
                break
            shown, was_first = gm.dialog.exchange.run, gm.dialog is first
            if shown.problem or shown.refusal:
                self.key(Qt.Key.Key_Escape)
                continue
            elapsed = self.key(Qt.Key.Key_Return)
            if was_first and gm.dialog in (None, first):
                (applied if gm.dialog is None else answers).append(elapsed)
        return answers, applied

    def turn(self):
        history = self.gm.page.controller.fight.history
        before = history.done
        rest(self.pace.before_a_turn)
        self.times["open dialog"].append(self.key(Qt.Key.Key_1))
        answers, applied = self.finish_dialogs()
        self.times["roll"] += answers
        self.times["apply"] += applied
        while history.done > before:
            self.times["undo"].append(self.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier))
        self.next()

    def next(self):
        """A new round counts as the slowest of Next and the keys that accept its initiative."""
        gm, round_before = self.gm, self.gm.state.round
        onward = run(gm.page.controller.game, gm.state, NEXT, automatic=True, quiet=True)
        if onward.state.round != round_before:
            rest(self.pace.before_a_turn)
        elapsed = max([self.key(Qt.Key.Key_Space), *chain(*self.finish_dialogs())])
        self.times["next" if gm.state.round == round_before else "new round"].append(elapsed)

    def skip_to_last_turn(self):
        controller = self.gm.page.controller
        while (onward := run(controller.game, controller.state, NEXT, automatic=True)).done:
            if onward.state.round != controller.state.round:
                break
            controller.fight.apply(onward)
        rest(self.pace.before_a_turn)


def measure(gm, fight, pace):
    gm.sit_down_to(fight)
    rest(1000)
    collect_gently()  # As the window does, once it is up.
    play = Play(gm, pace)
    for _ in range(SAMPLES):
        play.turn()
    while len(play.times["new round"]) < 3:
        play.skip_to_last_turn()
        play.next()
    return play.times


def cell(samples):
    if len(samples) < 20:
        return f"{median(samples):.0f}" if samples else "–"
    return f"{median(samples):.1f} / {quantiles(samples, n=20)[-1]:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hurried", action="store_true")
    parser.add_argument("games", nargs="*", metavar="GAME")
    options = parser.parse_args()
    pace = HURRIED if options.hurried else BRISK
    app = application(offscreen=not has_display())
    print(f"Milliseconds on {app.platformName()}: median / 95th percentile.\n")
    print("| Game | Combatants | " + " | ".join(name.capitalize() for name in MEASURES) + " |")
    print("|---" * (len(MEASURES) + 2) + "|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RIPOSTE_HOME"] = folder
        for game in map(load_game, options.games or game_ids()):
            for combatants, steps in SIZES:
                gm = GM()
                times = measure(gm, crowd(game, combatants, steps), pace)
                gm.leave()
                gc.unfreeze()
                cells = " | ".join(cell(times[name]) for name in MEASURES)
                print(f"| {game.name} | {combatants} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
