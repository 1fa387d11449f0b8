"""The odds of an attack, hit by hit through the real damage rules, and of an opposed roll."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tracker.engine.chances import chance_of, merged
from tracker.engine.dice import Inexact, Roll
from tracker.engine.odds import (
    DROPS,
    HITS,
    WOUNDS,
    Events,
    Gauges,
    Ladder,
    Level,
    Odds,
    figures,
    happened,
    possible,
)
from tracker.engine.questions import Key, Several
from tracker.engine.scales import Path, Scales, Work
from tracker.games.savage_worlds import arms, bennies, melee, strikes
from tracker.games.savage_worlds.dice import RAISE, DamageRoll, Score, TraitRoll
from tracker.games.savage_worlds.house.scissors import FLURRY
from tracker.games.savage_worlds.sheet import Fighter, State
from tracker.games.savage_worlds.strikes import Strike
from tracker.games.savage_worlds.volleys import Volley, volleys

RAISES, SHAKES, DISARMS, WINS = "Raises", "Shakes", "Disarms", "Wins"
_NO_REROLLS = "No rerolls"
_OUT = "out"
_LEVELLED = (FLURRY.id, "rapid")


def _kind(score: Score) -> Hashable:
    """SW-106: Unerring needs more than a 1."""
    near = score.total > 1 and not score.snake_eyes
    return score.success, score.raises > 0, score.success or near


def _alike(plan: Roll[Any], outcome: Any) -> Hashable:
    """SW-16, SW-19: damage and Soak count in fours."""
    if isinstance(plan, DamageRoll):
        return max((outcome.total - plan.toughness) // RAISE, -1)
    return _alike_to_disarm(plan, outcome)


def _alike_to_disarm(plan: Roll[Any], outcome: Any) -> Hashable:
    """SW-30: every point of damage counts against the grip."""
    if isinstance(plan, TraitRoll):
        score = plan.scores(outcome)[0]
        return score.success, score.raises * (plan.what != "Grip")
    return int(outcome.total)


@dataclass
class _Victim:
    """How the target fares, as each hit finds them where the one before left them (SW-16)."""

    scales: Scales[State, Fighter]
    strike: Strike
    target: str
    soaks: bool = False
    _states: dict[Hashable, State] = field(default_factory=dict)
    _steps: dict[tuple[Hashable, Score], Mapping[Hashable, float]] = field(default_factory=dict)

    def after(self, falls: Mapping[Volley, float]) -> Work[Mapping[Events, float]]:
        # SW-4: a blow that waits for a tied action lands all the same.
        start = self.scales.table()
        start.set_timeline(ties=())
        going = {(self._plight(start), volley): p for volley, p in falls.items()}
        for _ in next(iter(falls)):
            for plight, volley in going:
                yield from self._take(plight, volley[0])
            going = merged(
                ((later, volley[1:]), p * q)
                for (plight, volley), p in going.items()
                for later, q in self._steps[plight, volley[0]].items()
            )
        return merged((self._events(self._states[plight]), p) for (plight, _), p in going.items())

    def _take(self, plight: Hashable, score: Score) -> Work[None]:
        if (plight, score) in self._steps:
            return
        self._steps[plight, score] = {plight: 1.0}
        if plight != _OUT:
            self._steps[plight, score] = yield from self.scales.walk(
                lambda path: strikes.follow_through(path, self.strike, self.target, score),
                self._plight,
                start=self._states[plight],
                alike=_alike_to_disarm if self.strike.called is strikes.DISARM else _alike,
                until=lambda path, _: path[self.target].out,
            )

    def _plight(self, path: Path[State, Fighter]) -> Hashable:
        """Whatever a later hit depends on. Once all that is asked is known, none is needed."""
        self.soaks |= path.outcome_of("Soak roll") is not None
        now, events = path[self.target].condition, self._events(path.state)
        is_known = DROPS in events or (WOUNDS in events and not self.scales.wants(DROPS))
        pool = path.state.timeline.gm_bennies
        plight = _OUT if is_known else (now.shaken, now.wounds, now.bennies, now.weapons, pool)
        self._states.setdefault(plight, path.state)
        return plight

    def _events(self, state: State) -> Events:
        before, now = self.scales.state[self.target], state[self.target]
        wounded = now.out or now.condition.wounds > before.condition.wounds
        return happened(
            {
                SHAKES: wounded or now.condition.shaken,
                WOUNDS: wounded,
                DROPS: now.out,
                DISARMS: not now.out and len(arms.held(now)) < len(arms.held(before)),
            }
        )


def _attack(
    scales: Scales[State, Fighter], strike: Strike, plan: TraitRoll, targets: Sequence[str]
) -> Work[Odds]:
    foe, scales.unused = scales.state[targets[0]], (bennies.REROLL.id,)
    places = [at for at, target in enumerate(targets) if target == foe.id]
    falls = volleys(scales.modified(plan), places, _kind)
    found = {
        HITS: chance_of(falls, lambda volley: any(score.success for score in volley)),
        RAISES: chance_of(falls, lambda volley: any(score.raises for score in volley)),
    }
    victim = _Victim(scales, strike, foe.id)
    try:
        ends = {} if foe.out else (yield from victim.after(falls))
    except Inexact:
        ends = {}
    if ends:
        found |= figures(ends, *[SHAKES] * (not foe.condition.shaken), WOUNDS, DROPS)
    assumes = (
        f"Counts the {len(places)} dice together." * (len(places) > 1),
        f"Only what befalls {foe.name}." * (len(places) < len(targets)),
        f"{_NO_REROLLS}; {foe.name} Soaks." if victim.soaks else f"{_NO_REROLLS} and no Soak.",
    )
    is_first_blow = plan.what == "Attack" and not strike.ranged
    ladders = tuple(_ladders(scales, strike.who, len(targets))) if is_first_blow else ()
    shown = found | possible(ends, DISARMS)
    return Odds(f"against {foe.name}", shown, tuple(filter(None, assumes)), ladders)


def _ladders(scales: Scales[State, Fighter], who: str, dice: int) -> Iterator[Ladder]:
    """Flurry whenever it is open, and a Rapid Attack once it is chosen."""
    forms = scales.question(Several, who, melee.FORMS)
    if forms is None:
        return
    open_now = [o for o in forms.options if o.id in _LEVELLED and o.refusal is None]
    form = next((o for o in open_now if forms.value in ((o.id,), ())), None)
    if form is None or (not forms.value and form.id != FLURRY.id):
        return
    levels = [Level("1", {forms.key: ()}, chosen=not forms.value)]
    levels += (
        Level(str(n), {forms.key: (form.id,), Key(who, "Dice"): n}, n == dice) for n in (2, 3)
    )
    yield Ladder(f"{form.label} dice", (HITS, WOUNDS), tuple(levels))


def _opposed(scales: Scales[State, Fighter], actor: TraitRoll, defender: TraitRoll) -> Work[Odds]:
    yield
    own, theirs = scales.modified(actor), defender
    firsts = [(own.scores(thrown)[0], p) for thrown, p in own.outcomes()]
    seconds = [(theirs.scores(thrown)[0], p) for thrown, p in theirs.outcomes()]
    raises = merged((bennies.raises_over(a, b), p * q) for a, p in firsts for b, q in seconds)
    found = {WINS: chance_of(raises, lambda n: n is not None), RAISES: chance_of(raises, bool)}
    return Odds(f"against {scales.state[defender.who].name}", found, (f"{_NO_REROLLS}.",))


GAUGES: Gauges = {strikes.resolve: _attack, bennies.contest: _opposed}
