"""How the dice of one attack fall together, given that they share a Wild Die (SW-7)."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product
from math import prod

from msgspec.structs import replace

from tracker.engine.dice import chances
from tracker.engine.state.modifiers import total
from tracker.games.savage_worlds.rules.rolls import (
    CONVICTION_DIE,
    RAISE,
    WILD_DIE,
    Score,
    Thrown,
    TraitRoll,
)

Volley = tuple[Score, ...]


def volleys(
    plan: TraitRoll, places: Sequence[int], kind: Callable[[Score], Hashable]
) -> Mapping[Volley, float]:
    """The scores against the marks in those places, one score standing for each kind.

    No kind may tell a second raise from the first.
    """
    standing: dict[Hashable, Score] = {}

    def scores(thrown: Thrown, conviction: int = 0) -> Volley:
        thrown = replace(thrown, conviction=(conviction,)) if conviction else thrown
        return tuple(standing.setdefault(kind(score), score) for score in plan.scores(thrown))

    if plan.count == 1:
        falls = ((scores(thrown), chance) for thrown, chance in plan.outcomes())
        return chances.merged((tuple(fall[at] for at in places), p) for fall, p in falls)
    added = _up_to(_enough(plan), CONVICTION_DIE) if plan.conviction else {0: 1.0}
    return chances.merged(
        (volley, p * q)
        for value, p in added.items()
        for volley, q in _several(plan, places, partial(scores, conviction=value))
    )


def _enough(plan: TraitRoll) -> int:
    """A die that shows this much has a raise on every mark."""
    needed = (mark.number - plan.total - total(mark.modifiers) for mark in plan.marks)
    return max(max(needed) + RAISE, 2)


def _several(
    plan: TraitRoll, places: Sequence[int], scores: Callable[[Thrown], Volley]
) -> Iterator[tuple[Volley, float]]:
    """Once it is known which die is the lowest and what it shows, the others are independent."""
    top = _enough(plan)
    die = _up_to(top, plan.sides)
    wild = _up_to(top, WILD_DIE) if plan.wild else {0: 1.0}
    showing = {n: scores(Thrown(((n,),) * plan.count, final=True)) for n in {*die, *wild}}

    @cache
    def at_least(at: int, least: int) -> Mapping[Score | None, float]:
        left = ((n, p) for n, p in die.items() if n >= least)
        return chances.merged((showing[n][at] if at in places else None, p) for n, p in left)

    for lowest, (value, chance) in product(range(plan.count), die.items()):
        each = [at_least(at, value + (at < lowest)) for at in range(plan.count)]
        each[lowest] = chances.merged(
            (showing[max(value, n)][lowest] if lowest in places else None, chance * p)
            for n, p in wild.items()
        )
        for fall in product(*(one.items() for one in each)):
            yield tuple(score for score, _ in fall if score), prod(p for _, p in fall)
    if not plan.wild:
        return
    # SW-8, SA-6: each fumble was counted above at its face value.
    fumble = scores(Thrown(((1,),) * plan.count, (1,)))
    for ones in product((True, False), repeat=plan.count):
        if sum(ones) >= plan.ones_to_fumble:
            each = [
                {showing[1][at] if at in places else None: die[1]} if is_one else at_least(at, 2)
                for at, is_one in enumerate(ones)
            ]
            for fall in product(*(one.items() for one in each)):
                chance = wild[1] * prod(p for _, p in fall)
                yield tuple(score for score, _ in fall if score), -chance
                yield tuple(fumble[at] for at in places), chance


def _up_to(top: int, sides: int) -> Mapping[int, float]:
    return chances.merged((min(n, top), p) for n, p in chances.exploding_sum((sides,)).items())
