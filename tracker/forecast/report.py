"""A forecast in words, for the dialog and the command line alike."""

from math import ceil
from typing import Any

from tracker.engine.abilities.automatic import left_out
from tracker.engine.game import AnyGame
from tracker.engine.state.encounter import AnyState
from tracker.engine.text import counted, dotted
from tracker.forecast.automatic import MAX_ROUNDS
from tracker.forecast.outcomes import Chance, Tally

DRAW = "Draw"


def percent(chance: Chance) -> str:
    """Only never and always are written as 0% and 100%."""
    whole = round(chance.share * 100)
    if whole == 0 and chance.count:
        return "<1%"
    return ">99%" if whole == 100 and chance.count < chance.runs else f"{whole}%"


def margin(chance: Chance) -> str:
    return f"± {ceil(chance.margin * 1000) / 10:.1f}"


def starting_point(game: AnyGame, state: AnyState) -> str:
    return f"From {game.round_word} {state.round}" if state.round else "From the set-up"


def length(game: AnyGame, tally: Tally) -> str:
    word, first, last = game.round_word, tally.ended_by(10), tally.ended_by(90)
    usual = f"{word} {first}" if first == last else f"{word}s {first} to {last}"
    return dotted(f"{tally.mean_rounds:.1f} {word}s on average", f"most end in {usual}")


def draws(game: AnyGame, tally: Tally) -> str:
    """What kinds of draw there were."""
    wiped_out = tally.draws.count - tally.unfinished
    return dotted(
        f"{wiped_out:,} with nobody standing" * bool(wiped_out),
        f"{tally.unfinished:,} still going after {counted(MAX_ROUNDS, game.round_word)}"
        * bool(tally.unfinished),
    )


def assumptions(game: AnyGame, state: AnyState) -> list[str]:
    """What the forecast takes for granted, and what it ignores."""
    guessed = [each.name for each in state.standing() if game.has_assumed_stats(each)]
    others = f" and {counted(len(guessed) - 3, 'other')}" * (len(guessed) > 3)
    return [
        "There is no map: no terrain or chokepoints, and light and cover stay as they are set.",
        "Nobody flees, surrenders, improvises or follows a team plan.",
        *game.automatic.notes(state),
        *left_out(game.abilities, state),
        "Reactions follow each combatant’s standing orders.",
        f"A fight still going after {counted(MAX_ROUNDS, game.round_word)} is a draw.",
        *([f"Some stats are assumed for {', '.join(guessed[:3])}{others}."] if guessed else []),
    ]


def as_data(state: AnyState, tally: Tally, seed: int) -> dict[str, Any]:
    sides = [side.name for side in state.sides]
    return {
        "runs": tally.runs,
        "wins": {side: tally.wins(side).share for side in sides},
        "draws": tally.draws.share,
        "rounds": tally.mean_rounds,
        "seed": seed,
        "margins": {side: round(tally.wins(side).margin, 4) for side in sides},
        "lengths": {str(n): tally.lengths[n] / tally.runs for n in sorted(tally.lengths)},
        "falls": {each.id: tally.falls(each.id).share for each in state.combatants},
    }


def as_text(game: AnyGame, state: AnyState, tally: Tally, seed: int) -> str:
    results = [(side.name, tally.wins(side.name), "") for side in state.sides]
    results.append((DRAW, tally.draws, draws(game, tally)))
    names = [name for name, _, _ in results] + [each.name for each in state.combatants]
    width = min(max(map(len, names)), 30)
    runs = f"{tally.runs:,} run{'s' * (tally.runs != 1)}"
    lines = [dotted(state.title, starting_point(game, state), runs, f"seed {seed}")]
    lines += ["", "Chance to win, with its margin of error at 95% confidence"]
    for name, chance, note in results:
        lines.append(f"  {name:{width}} {percent(chance):>4} {margin(chance)}  {note}".rstrip())
    lines += ["", "Length", f"  {length(game, tally)}", "", "Chance to fall"]
    for side in state.sides:
        for each in (each for each in state.combatants if each.side == side.name):
            lines.append(f"  {each.name:{width}} {percent(tally.falls(each.id)):>4}  {side.name}")
    lines += ["", "What it assumes and ignores"]
    lines += [f"  {line}" for line in assumptions(game, state)]
    return "\n".join(lines)
