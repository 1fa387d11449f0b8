"""Pools: points that are spent and come back, such as bennies, Vitae or a gun's shots.

A game lists each combatant's pools once. Corrections, the next fight and paper all read that list.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tracker.engine.state.encounter import Combatant, F
from tracker.engine.state.model import with_value


class Pool(Struct, frozen=True):
    id: str
    """It finds the same pool after the sheet is edited: "bennies", "shots:Rifle"."""
    label: str
    field: str
    """The path in the condition of what is left: "weapons.0.shots"."""
    left: int
    most: int
    """What it holds when fresh."""
    floor: int = 0
    ceiling: int | None = None
    """For one that can hold more than `most`."""
    per: int = 1
    """2 counts in halves."""

    def within_limits(self, points: int) -> int:
        return min(max(points, self.floor), self.most if self.ceiling is None else self.ceiling)


def own_pools(combatant: Combatant) -> list[Pool]:
    """Those on the sheet, beyond the game's own."""
    left = combatant.condition.pools
    return [
        Pool(each.id, each.name, f"pools.{each.id}", left.get(each.id, each.most), each.most)
        for each in combatant.sheet.pools
    ]


def with_left(combatant: F, pool: Pool, left: int) -> F:
    if (left := pool.within_limits(left)) == pool.left:
        return combatant
    return with_value(combatant, f"condition.{pool.field}", left)


def follow_maximums(edited: F, pools: Iterable[Pool], before: Sequence[Pool]) -> F:
    """A new maximum keeps what was lost or spent, unless the GM has set what is left as well."""
    for pool, was in _paired(pools, before):
        gain = pool.most - was.most if was and pool.left == was.left else 0
        edited = with_left(edited, pool, pool.left + gain)
    return edited


def carried_over(fresh: F, pools: Iterable[Pool], before: Sequence[Pool]) -> F:
    """With as much left of each as they had before."""
    for pool, was in _paired(pools, before):
        fresh = with_left(fresh, pool, was.left if was else pool.left)
    return fresh


def _paired(pools: Iterable[Pool], before: Sequence[Pool]) -> Iterable[tuple[Pool, Pool | None]]:
    """Those that share an id, as two pistols' do, pair off in order."""
    unpaired = list(before)
    for pool in pools:
        if was := next((each for each in unpaired if each.id == pool.id), None):
            unpaired.remove(was)
        yield pool, was
