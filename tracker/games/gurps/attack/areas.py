"""Attacks on a spot: areas, cones, and where a miss comes down (GP-15)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.engine.dice.rolls import SumRoll
from tracker.engine.play.questions import Option
from tracker.engine.state.moves import NOBODY
from tracker.engine.text import counted
from tracker.games.gurps.attack import diving, resolve
from tracker.games.gurps.attack.plan import Blow
from tracker.games.gurps.attack.resolve import Rolled
from tracker.games.gurps.model.facts import DISTANCE
from tracker.games.gurps.model.sheet import Table
from tracker.games.gurps.rules import conditions, stats

CONES = {f"cone-{yards}": yards for yards in (2, 3, 5, 10)}
"""By id, each one's width at its greatest range."""
_DIRECTIONS = (
    "onward",
    "onward and to the right",
    "back and to the right",
    "back",
    "back and to the left",
    "onward and to the left",
)


def cone_width(widest: int, greatest_range: int, yards: int) -> int:
    """To the nearest yard."""
    return 1 + round((widest - 1) * min(yards / max(greatest_range, 1), 1))


def at_a_spot(table: Table, blow: Blow) -> tuple[Rolled, int]:
    """The roll, and the yards by which it scatters."""
    rolled = resolve.roll_to_hit(table, replace(blow, at_spot=True))
    return rolled, 0 if rolled.hits else scatter(table, blow, -rolled.check.margin)


def scatter(table: Table, blow: Blow, missed_by: int) -> int:
    yards = min(missed_by, stats.half_up(table.state.fact(DISTANCE, blow.who, blow.target)))
    if yards:
        plan = SumRoll(who=blow.who, id="scatter", what="Direction", rule="GP-15")
        way = _DIRECTIONS[(table.roll(plan).total - 1) % len(_DIRECTIONS)]
        table.result(f"lands {counted(yards, 'yard')} off, {way}")
    return yards


def caught_where_it_lands(table: Table, aimed_at: Sequence[str], yards: int) -> list[str]:
    """What strays by only a yard is proposed to catch the same fighters."""
    standing = [each.id for each in table.state.standing()]
    label, likely = "Caught where it lands", aimed_at if yards <= 1 else ()
    ticked = table.targets(NOBODY, "caught-by-scatter", label, standing, likely)
    return list(ticked) if is_anyone_caught(table, "the miss") else []


def is_anyone_caught(table: Table, what: str) -> bool:
    """It always waits, since only the GM knows who stands where."""
    options = (Option("ticked", "Those who are ticked"), Option("nobody", "Nobody"))
    prompt = f"Tick whoever is caught by {what}."
    return table.ask(NOBODY, "who-is-caught", "Who is caught", options, prompt=prompt) == "ticked"


def after_diving(table: Table, blow: Blow, caught: Sequence[str]) -> Iterator[str]:
    """Those who do not get clear (GP-17)."""
    for who in caught:
        dive = diving.dive(table, who, blow.who, blow.strike.label)
        if dive == "failed":
            conditions.fall(table, who)
        is_clear = dive == "cover" or (
            dive == "away"
            and table.toggle(who, "clear-of-it", "A step takes them clear", True, rule="GP-17")
        )
        if not is_clear:
            yield who
