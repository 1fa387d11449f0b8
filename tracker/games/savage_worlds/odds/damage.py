"""How a target is likely to fare, as each hit finds them where the one before left them."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.dice.chances import merged
from tracker.engine.dice.rolls import Outcomes, Roll
from tracker.engine.odds.enumeration import Enumeration, Path, Work
from tracker.engine.odds.figures import DROPS, WOUNDS, Events, figures, happened
from tracker.games.savage_worlds.attack.plan import DISARM, Strike
from tracker.games.savage_worlds.attack.resolve import follow_through
from tracker.games.savage_worlds.model.sheet import Fighter, State
from tracker.games.savage_worlds.odds.volleys import Volley
from tracker.games.savage_worlds.rules import injury, roll_names, wielding
from tracker.games.savage_worlds.rules.rolls import (
    RAISE,
    Damage,
    DamageRoll,
    Score,
    Thrown,
    TraitRoll,
)

SHAKES, DISARMS = "Shakes", "Disarms"
_KNOWN = "known"
_Path = Path[State, Fighter]


class _Fall(Struct, frozen=True):
    """A damage roll with any Soak roll. Those of one `kind` leave the target just the same."""

    kind: Hashable
    fallen: tuple[Any, ...]
    chance: float


def _in_fours(plan: Roll[Any], damage: Damage) -> Hashable:
    assert isinstance(plan, DamageRoll)
    return max((damage.total - plan.toughness) // RAISE, -1)


@lru_cache(maxsize=16)
def _soaks(plan: TraitRoll) -> list[tuple[int, Thrown, float]]:
    """Each number of wounds soaked, with a roll that soaks them (SW-19)."""
    soaked = [
        (injury.soaked_by(plan.scores(thrown)[0]), thrown, p) for thrown, p in plan.outcomes()
    ]
    rolls = {count: thrown for count, thrown, _ in soaked}
    return [(n, rolls[n], p) for n, p in merged((n, p) for n, _, p in soaked).items()]


@lru_cache(maxsize=256)
def _left(soak: TraitRoll | None, wounds: int, most: int, is_last: bool) -> list[_Fall]:
    """The wounds that remain, of which `most` fell. After the last hit, no other count matters."""

    def kind(left: int) -> Hashable:
        return "some" if is_last and 0 < left < most else min(max(left, 0), most)

    if soak is None:
        return [_Fall(kind(wounds), (), 1.0)]
    falls = [(kind(wounds - soaked), thrown, p) for soaked, thrown, p in _soaks(soak)]
    rolls = {left: thrown for left, thrown, _ in falls}
    return [_Fall(n, (rolls[n],), p) for n, p in merged((n, p) for n, _, p in falls).items()]


@dataclass
class Victim:
    """A situation is whatever of the target a later hit depends on."""

    enumeration: Enumeration[State, Fighter]
    strike: Strike
    target: str
    _states: dict[Hashable, State] = field(default_factory=dict)
    _damage: dict[Score, Roll[Any] | None] = field(default_factory=dict)
    """No hit changes Toughness, so the damage roll is the same in every situation."""
    _soak: dict[Hashable, TraitRoll | None] = field(default_factory=dict)
    _ends: dict[Hashable, tuple[Hashable, Roll[Any] | None]] = field(default_factory=dict)
    """From a situation and a kind of fall: the next situation, and any roll that comes next."""

    @property
    def soaks(self) -> bool:
        return any(self._soak.values())

    def after(self, falls: Mapping[Volley, float]) -> Work[dict[str, float]]:
        table = self.enumeration.table()
        table.set_timeline(ties=())  # SW-4: a blow that waits for a tied action lands all the same.
        start, dice = self._situation(table), len(next(iter(falls)))
        going = {(start, volley): p for volley, p in falls.items()}
        for to_come in reversed(range(dice)):
            steps = {}
            for situation, score in dict.fromkeys(
                (situation, volley[0]) for situation, volley in going
            ):
                steps[situation, score] = yield from self._take(
                    situation, score, is_last=not to_come
                )
            going = merged(
                ((later, volley[1:]), p * q)
                for (situation, volley), p in going.items()
                for later, q in steps[situation, volley[0]].items()
            )
        ends = merged(
            (self._events(self._states[situation]), p) for (situation, _), p in going.items()
        )
        is_fresh = not table[self.target].condition.shaken
        found = figures(
            ends, *[SHAKES] * is_fresh, WOUNDS, *[DROPS] * self.enumeration.wants(DROPS)
        )
        can_disarm = self.strike.called is DISARM and wielding.held(table[self.target])
        if can_disarm and dice == 1 and self.enumeration.wants(DISARMS):
            found[DISARMS] = 0.0
            for (score,), p in falls.items():
                found[DISARMS] += p * (yield from self._disarms(start, score))
        return found

    def _follow(self, situation: Hashable, score: Score, *fallen: Any) -> Work[_Path]:
        """Up to the first roll past those given."""
        return self.enumeration.follow(
            lambda path: follow_through(path, self.strike, self.target, score),
            fallen,
            start=self._states[situation],
            until=lambda path, _: len(path.rolled) == len(fallen),
        )

    def _take(
        self, situation: Hashable, score: Score, *, is_last: bool
    ) -> Work[dict[Hashable, float]]:
        if situation != _KNOWN and score not in self._damage:
            self._damage[score] = (yield from self._follow(situation, score)).stopped_at
        if situation == _KNOWN or not isinstance(plan := self._damage[score], DamageRoll):
            return {situation: 1.0}
        damages = self.enumeration.outcomes(plan, _in_fours)
        falls = yield from self._falls(situation, score, plan, damages, is_last)
        return merged((self._ends[situation, fall.kind][0], fall.chance) for fall in falls)

    def _falls(
        self,
        situation: Hashable,
        score: Score,
        plan: DamageRoll,
        damages: Outcomes[Damage],
        is_last: bool,
    ) -> Work[list[_Fall]]:
        if situation not in self._soak:
            wounding = Damage((), max(plan.toughness + RAISE, 0))
            soak = (yield from self._follow(situation, score, wounding)).stopped_at
            is_soak = soak is not None and soak.id == roll_names.SOAK.id
            self._soak[situation] = soak if is_soak and isinstance(soak, TraitRoll) else None
        falls = list(self._pairs(situation, plan, damages, is_last))
        for fall in falls:
            if (situation, fall.kind) not in self._ends:
                path = yield from self._follow(situation, score, *fall.fallen)
                self._ends[situation, fall.kind] = self._situation(path), path.stopped_at
        return falls

    def _pairs(
        self, situation: Hashable, plan: DamageRoll, damages: Outcomes[Damage], is_last: bool
    ) -> Iterator[_Fall]:
        foe, soak = self._states[situation][self.target], self._soak[situation]
        most = injury.wounds_to_drop(foe) if self.enumeration.wants(DROPS) else 1
        for damage, p in damages:
            over = damage.total - plan.toughness
            if over < 0 or not (wounds := injury.wounds_from(foe, over)):
                yield _Fall("no effect" if over < 0 else "Shaken", (damage,), p)
                continue
            for left in _left(soak, wounds, most, is_last):
                yield _Fall(left.kind, (damage, *left.fallen), p * left.chance)

    def _disarms(self, situation: Hashable, score: Score) -> Work[float]:
        """The chance that the Grip roll falls short of the damage, at its new penalty (SW-30)."""
        if not isinstance(plan := self._damage[score], DamageRoll):
            return 0.0
        falls = yield from self._falls(
            situation, score, plan, self.enumeration.outcomes(plan), False
        )
        chance, grips = 0.0, dict[Hashable, list[tuple[Score, float]]]()
        for fall in falls:
            kind, damage, p = fall.kind, fall.fallen[0], fall.chance
            grip = self._ends[situation, kind][1]
            if isinstance(grip, TraitRoll) and grip.id == roll_names.GRIP.id:
                if kind not in grips:
                    grips[kind] = [(grip.scores(thrown)[0], q) for thrown, q in grip.outcomes()]
                chance += p * sum(
                    q for s, q in grips[kind] if not replace(s, against=damage.total).success
                )
        return chance

    def _situation(self, path: _Path) -> Hashable:
        """Once all that is asked is known, nothing more matters."""
        now, events = path[self.target].condition, self._events(path.state)
        is_known = DROPS in events or (WOUNDS in events and not self.enumeration.wants(DROPS))
        pool = path.state.timeline.gm_bennies
        situation = _KNOWN if is_known else (now.shaken, now.wounds, now.bennies, pool)
        self._states.setdefault(situation, path.state)
        return situation

    def _events(self, state: State) -> Events:
        before, now = self.enumeration.state[self.target], state[self.target]
        wounded = now.out or now.condition.wounds > before.condition.wounds
        return happened({SHAKES: wounded or now.condition.shaken, WOUNDS: wounded, DROPS: now.out})
