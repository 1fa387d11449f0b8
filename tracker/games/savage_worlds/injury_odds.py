"""How a target is likely to fare, as each hit finds them where the one before left them."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tracker.engine.chances import merged
from tracker.engine.dice import Outcomes, Roll
from tracker.engine.odds import DROPS, WOUNDS, Events, figures, happened
from tracker.engine.scales import Path, Scales, Work
from tracker.games.savage_worlds import arms, injury, strikes
from tracker.games.savage_worlds.dice import RAISE, Damage, DamageRoll, Score, Thrown, TraitRoll
from tracker.games.savage_worlds.sheet import MAX_WOUNDS, Fighter, State
from tracker.games.savage_worlds.strikes import Strike
from tracker.games.savage_worlds.volleys import Volley

SHAKES, DISARMS = "Shakes", "Disarms"
_KNOWN = "known"
_Path = Path[State, Fighter]


class _Fall(NamedTuple):
    """A damage roll with any Soak roll. Those of one `kind` leave the target just the same."""

    kind: Hashable
    fallen: tuple[Any, ...]
    chance: float


class _Soak(NamedTuple):
    wounds: int
    fallen: tuple[Thrown, ...]
    chance: float


def _in_fours(plan: Roll[Any], outcome: Any) -> Hashable:
    if isinstance(plan, DamageRoll):
        return max((outcome.total - plan.toughness) // RAISE, -1)
    return isinstance(plan, TraitRoll) and injury.soaked_by(plan.scores(outcome)[0])


@dataclass
class Victim:
    scales: Scales[State, Fighter]
    strike: Strike
    target: str
    soaks: bool = False
    _is_last: bool = False
    _states: dict[Hashable, State] = field(default_factory=dict)
    _soaks: dict[Hashable, list[_Soak]] = field(default_factory=dict)
    _ends: dict[Hashable, _Path] = field(default_factory=dict)
    _steps: dict[Hashable, Mapping[Hashable, float]] = field(default_factory=dict)

    def after(self, falls: Mapping[Volley, float]) -> Work[dict[str, float]]:
        table = self.scales.table()
        table.set_timeline(ties=())  # SW-4: a blow that waits for a tied action lands all the same.
        start, dice = self._plight(table), len(next(iter(falls)))
        going = {(start, volley): p for volley, p in falls.items()}
        for left in reversed(range(dice)):
            self._is_last = not left
            for plight, volley in going:
                if (plight, volley[0]) not in self._steps:
                    self._steps[plight, volley[0]] = yield from self._take(plight, volley[0])
            going = merged(
                ((later, volley[1:]), p * q)
                for (plight, volley), p in going.items()
                for later, q in self._steps[plight, volley[0]].items()
            )
        ends = merged((self._events(self._states[plight]), p) for (plight, _), p in going.items())
        is_fresh = not table[self.target].condition.shaken
        found = figures(ends, *[SHAKES] * is_fresh, WOUNDS, *[DROPS] * self.scales.wants(DROPS))
        can_disarm = self.strike.called is strikes.DISARM and arms.held(table[self.target])
        if can_disarm and dice == 1 and self.scales.wants(DISARMS):
            found[DISARMS] = 0.0
            for (score,), p in falls.items():
                found[DISARMS] += p * (yield from self._disarms(start, score)) * score.success
        return found

    def _follow(self, plight: Hashable, score: Score, *fallen: Any) -> Work[_Path]:
        """Up to the first roll past those given."""
        return self.scales.follow(
            lambda path: strikes.follow_through(path, self.strike, self.target, score),
            fallen,
            start=self._states[plight],
            until=lambda path, _: len(path.rolled) == len(fallen),
        )

    def _take(self, plight: Hashable, score: Score) -> Work[Mapping[Hashable, float]]:
        plan = None if plight == _KNOWN else (yield from self._follow(plight, score)).stopped_at
        if not isinstance(plan, DamageRoll):
            return {plight: 1.0}
        falls = yield from self._falls(plight, score, plan, self.scales.outcomes(plan, _in_fours))
        kinds = merged((fall.kind, fall.chance) for fall in falls)
        return merged((self._plight(self._ends[plight, kind]), p) for kind, p in kinds.items())

    def _falls(
        self, plight: Hashable, score: Score, plan: DamageRoll, damages: Outcomes[Damage]
    ) -> Work[list[_Fall]]:
        if plight not in self._soaks:
            wounding = Damage((), plan.toughness + RAISE)
            soak = (yield from self._follow(plight, score, wounding)).stopped_at
            self._soaks[plight] = self._soak_rolls(soak)
        falls = list(self._pairs(plight, plan, damages))
        for fall in falls:
            if (plight, fall.kind) not in self._ends:
                self._ends[plight, fall.kind] = yield from self._follow(plight, score, *fall.fallen)
        return falls

    def _soak_rolls(self, plan: Roll[Any] | None) -> list[_Soak]:
        if not isinstance(plan, TraitRoll) or plan.what != "Soak roll":
            return [_Soak(0, (), 1.0)]
        self.soaks = True
        throws = self.scales.outcomes(plan, _in_fours)
        return [_Soak(injury.soaked_by(plan.scores(t)[0]), (t,), p) for t, p in throws]

    def _pairs(
        self, plight: Hashable, plan: DamageRoll, damages: Outcomes[Damage]
    ) -> Iterator[_Fall]:
        foe = self._states[plight][self.target]
        most = MAX_WOUNDS + 1 - foe.condition.wounds if foe.sheet.wild_card else 1
        for damage, p in damages:
            over = damage.total - plan.toughness
            if over < 0 or not (wounds := injury.wounds_from(foe, over)):
                yield _Fall("no effect" if over < 0 else "Shaken", (damage,), p)
                continue
            left: dict[int, tuple[tuple[Thrown, ...], float]] = {}
            for soaked, thrown, q in self._soaks[plight]:
                kept = min(max(wounds - soaked, 0), most)
                # With no hit to come, all that matters of the wounds is whether they fell.
                kept = min(kept, 1) if self._is_last and kept < most else kept
                first, so_far = left.get(kept, (thrown, 0))
                left[kept] = first, so_far + q
            yield from (_Fall(n, (damage, *thrown), p * q) for n, (thrown, q) in left.items())

    def _disarms(self, plight: Hashable, score: Score) -> Work[float]:
        """SW-30: the grip must match the damage, at whatever penalty that damage has left."""
        plan = (yield from self._follow(plight, score)).stopped_at
        if not isinstance(plan, DamageRoll):
            return 0.0
        falls = yield from self._falls(plight, score, plan, self.scales.outcomes(plan))
        chance, grips = 0.0, dict[Hashable, list[tuple[Score, float]]]()
        for (kind, damage), p in merged(
            ((f.kind, f.fallen[0].total), f.chance) for f in falls
        ).items():
            grip = self._ends[plight, kind].stopped_at
            if isinstance(grip, TraitRoll) and grip.what == "Grip":
                if kind not in grips:
                    grips[kind] = [(grip.scores(thrown)[0], q) for thrown, q in grip.outcomes()]
                chance += p * sum(q for s, q in grips[kind] if s.snake_eyes or s.total < damage)
        return chance

    def _plight(self, path: _Path) -> Hashable:
        """Whatever a later hit depends on. Once all that is asked is known, none is needed."""
        now, events = path[self.target].condition, self._events(path.state)
        is_known = DROPS in events or (WOUNDS in events and not self.scales.wants(DROPS))
        pool = path.state.timeline.gm_bennies
        plight = _KNOWN if is_known else (now.shaken, now.wounds, now.bennies, pool)
        self._states.setdefault(plight, path.state)
        return plight

    def _events(self, state: State) -> Events:
        before, now = self.scales.state[self.target], state[self.target]
        wounded = now.out or now.condition.wounds > before.condition.wounds
        return happened({SHAKES: wounded or now.condition.shaken, WOUNDS: wounded, DROPS: now.out})
