"""Times the real window, journalling on, from a key press to the finished paint.

    uv run python -m tests.benchmark.keys_to_paint [GAME...]

It is a script rather than a test, since its figures depend on the machine.
"""

import gc
import os
import sys
import tempfile
import time
from collections import defaultdict
from statistics import median, quantiles

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.gm import GM, settle
from tracker.drawing.application import application
from tracker.engine import edits
from tracker.engine.fight import Fight
from tracker.engine.new_fights import example_fight
from tracker.forecast.automatic import choose_action
from tracker.games import game_ids, load_game
from tracker.ui.app import has_display
from tracker.ui.spare_dialog import QUIET_MS

SIZES = ((20, 0), (200, 5000))
"""Combatants, and steps of history."""
SAMPLES = 40
MEASURES = ("next", "open dialog", "apply", "undo", "new round")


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


def key(gm, code, held=Qt.KeyboardModifier.NoModifier):
    target, start = gm.front.focusWidget() or gm.front, time.perf_counter()
    QTest.keyClick(target, code, held)
    while gm.dialog is not None and not gm.dialog.windowHandle().isExposed():
        QApplication.processEvents()  # A new window is painted once the window manager maps it.
    QApplication.processEvents()
    QApplication.processEvents()  # A layout request in the first pass is painted in the second.
    elapsed = (time.perf_counter() - start) * 1000
    QTest.qWait(20)
    settle()
    return elapsed


def lull():
    """A GM's turns are further apart than this. The next dialog is built meanwhile."""
    QTest.qWait(QUIET_MS + 150)


def finish_dialogs(gm):
    """Returns the time of the key that applied the first of them, if it could be applied."""
    first, applied = gm.dialog, None
    for _ in range(40):
        if gm.dialog is None:
            break
        run, was_first = gm.dialog.exchange.run, gm.dialog is first
        if run.problem or run.refusal:
            key(gm, Qt.Key.Key_Escape)
            continue
        elapsed = key(gm, Qt.Key.Key_Return)
        if was_first and gm.dialog is None:
            applied = elapsed
    return applied


def measure(gm, fight):
    times = defaultdict(list)
    gm.sit_down_to(fight)
    lull()
    gc.freeze()  # As the window does, once it is up.
    for _ in range(SAMPLES):
        before = fight.history.done
        times["open dialog"].append(key(gm, Qt.Key.Key_1))
        if (applied := finish_dialogs(gm)) is not None:
            times["apply"].append(applied)
        lull()
        while fight.history.done > before:
            times["undo"].append(key(gm, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier))
        press_next(gm, times)
    while len(times["new round"]) < 3:
        press_next(gm, times)
    return times


def press_next(gm, times):
    """A new round counts as the slower of Next and the Enter that accepts its initiative."""
    round_before = gm.state.round
    elapsed = max(key(gm, Qt.Key.Key_Space), finish_dialogs(gm) or 0)
    if gm.state.round != round_before:
        lull()
    times["next" if gm.state.round == round_before else "new round"].append(elapsed)


def cell(samples):
    if len(samples) < 20:
        return f"{median(samples):.0f}" if samples else "–"
    return f"{median(samples):.1f} / {quantiles(samples, n=20)[-1]:.1f}"


def main(games):
    app = application(offscreen=not has_display())
    print(f"Milliseconds on {app.platformName()}: median / 95th percentile.\n")
    print("| Game | Combatants | " + " | ".join(name.capitalize() for name in MEASURES) + " |")
    print("|---" * (len(MEASURES) + 2) + "|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RIPOSTE_HOME"] = folder
        for game in map(load_game, games or game_ids()):
            for combatants, steps in SIZES:
                gm = GM()
                times = measure(gm, crowd(game, combatants, steps))
                gm.leave()
                gc.unfreeze()
                cells = " | ".join(cell(times[name]) for name in MEASURES)
                print(f"| {game.name} | {combatants} | {cells} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
