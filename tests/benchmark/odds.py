"""Times the odds of every maneuver on offer while each example fight plays itself out.

    uv run python -m tests.benchmark.odds [GAME...]

The figures are processor time, the best of five, with no dice remembered from one to the next.
"""

import sys
from itertools import pairwise
from statistics import median
from time import process_time

from tests.support.odds import odds_of
from tracker.engine.fight.actions import maneuver, offers_of
from tracker.engine.fight.runner import run
from tracker.engine.gm.new_fights import example_fight
from tracker.engine.odds.calculation import calculate, subject_of
from tracker.forecast.automatic import play
from tracker.games import game_ids, load_game

STEPS = 40
GOAL_MS = 50


def declarations(game):
    """Each combatant's each maneuver, as its dialog would first open."""
    fight, seen = example_fight(game), set()
    for _ in range(STEPS):
        state, who = fight.state, fight.state.active
        if state.stage == "over":
            return
        for offer in offers_of(game, state, who) if who else ():
            if not (offer.instant or (who, offer.id) in seen):
                now = run(game, state, maneuver(game, state, offer.move(who)), pause=True)
                if now.refusal is None and odds_of(game, now):
                    seen.add((who, offer.id))
                    yield f"{state[who].name}, {offer.label}", now
        play(fight, steps=1)


def timed(game, now):
    """In ms: until the figures are known, until every level is, and the longest single step."""
    names = (name for name in sys.modules if name.endswith(("engine.chances", "_odds")))
    for cached in [each for name in names for each in vars(sys.modules[name]).values()]:
        getattr(cached, "cache_clear", lambda: None)()
    ticks, known = [process_time()], []
    for odds in calculate(game, subject_of(game, now)):
        ticks.append(process_time())
        known += [ticks[-1]] * bool(odds)
    longest = max(later - earlier for earlier, later in pairwise(ticks))
    return tuple(1000 * span for span in (known[0] - ticks[0], known[-1] - ticks[0], longest))


def main(ids):
    print("| Game | Maneuvers | Median | Slowest | With every level | Longest step |")
    print("|---|---|---|---|---|---|")
    slow = []
    for game in map(load_game, ids):
        cases = dict(declarations(game))
        # Whole passes, so that a busy spell cannot spoil all five tries of one maneuver.
        passes = [{name: timed(game, now) for name, now in cases.items()} for _ in range(5)]
        rows = {name: tuple(map(min, *(each[name] for each in passes))) for name in cases}
        figures, whole, step = zip(*rows.values(), strict=True)
        cells = (median(whole), max(figures), max(whole), max(step))
        print(f"| {game.name} | {len(rows)} | {' | '.join(f'{ms:.0f} ms' for ms in cells)} |")
        slow += (f"{name}: {row[1]:.0f} ms" for name, row in rows.items() if row[1] >= GOAL_MS)
    print("\n".join((f"\nOver {GOAL_MS} ms:", *slow)) if slow else f"\nAll under {GOAL_MS} ms.")


if __name__ == "__main__":
    main(sys.argv[1:] or game_ids())
