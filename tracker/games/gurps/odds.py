"""The odds of an attack, through the real defense and injury rules, and of a defense."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tracker.engine.chances import chance_of
from tracker.engine.dice import Inexact, Roll
from tracker.engine.odds import (
    DROPS,
    HITS,
    LANDS,
    WOUNDS,
    Events,
    Gauges,
    Ladder,
    Odds,
    at_least_one,
    happened,
    ladder_of,
)
from tracker.engine.questions import Amount
from tracker.engine.scales import Path, Scales, Work
from tracker.engine.text import number
from tracker.games.gurps import (
    blows,
    contest_odds,
    criticals,
    declaring,
    defending,
    landing,
    locations,
    pending,
    strikes,
)
from tracker.games.gurps.blows import Blow
from tracker.games.gurps.guard import Threat
from tracker.games.gurps.landing import Rolled
from tracker.games.gurps.rolls import Check, DamageRoll, SuccessRoll
from tracker.games.gurps.sheet import Fighter, State

STUNS, DISARMS, SETS_UP = "Stuns", "Disarms", "Sets up"
DEFENDS, REPLIES = "Defends", "Then lands"
_DEFENSES = ("Dodge", "Parry", "Block")
_Scales = Scales[State, Fighter]
_Path = Path[State, Fighter]


@dataclass(frozen=True, slots=True)
class _Hit:
    """What gets through of one blow, as far as the damage cares."""

    blow: int
    hits: int
    critical: bool
    location: str


@dataclass(frozen=True, slots=True)
class _End:
    hit: bool
    through: tuple[_Hit, ...]
    sets_up: bool


def _without_fumbles(state: State) -> State:
    """A critical miss decides nothing about the blow, and would multiply the paths by ten."""
    return state.change(settings=state.settings.change(critical_tables=False))


def _alike_to_land(declared: Sequence[Blow], plan: Roll[Any], check: Check) -> Hashable:
    if plan.what == "Attack":
        guns = [(blow.strike.gun.rcl, blow.shots) for blow in declared if blow.strike.gun]
        bursts = tuple(min(check.margin // rcl, shots - 1) for rcl, shots in guns if check.success)
        near = any(blow.location and blow.location.near_miss for blow in declared)
        return check.success, check.triumph, bursts, near and check.margin == -1 and check.roll < 17
    if plan.what in _DEFENSES:  # GU-18, GU-36: only a burst or a Set-Up cares by how much.
        most = max(max(blow.shots - 1, blow.set_up) for blow in declared)
        return (min(check.margin, most), most and check.critical) if check.success else None
    return check.success, check.fumble


def _alike_to_harm(plan: Roll[Any], outcome: Any) -> Hashable:
    if isinstance(plan, DamageRoll):
        return max(int(outcome.total), 0)
    if plan.what == "Critical hit":  # GU-29: shock and a dropped weapon fell nobody.
        return replace(criticals.result_of(outcome.total), text="", numbs=False, disarms=False)
    if not isinstance(plan, SuccessRoll):  # GU-21: a left limb is like a right one.
        return plan.what == "Hit location" and locations.at_random(outcome.total).split()[-1]
    if plan.what == "Knockdown":  # GU-24
        return outcome.success, outcome.fumble or outcome.margin <= -5
    return outcome.success if plan.what == "Death" else plan.what == "Disarm" and outcome


class _Attack:
    """One blow, or the two of a Dual-Weapon Attack."""

    def __init__(self, scales: _Scales, declared: Sequence[Blow], state: State) -> None:
        self._scales, self._declared, self._state = scales, declared, state
        self.foe = state[declared[0].target]
        self.defense = "no defense"
        self._rolled: dict[_Hit, Rolled] = {}

    def ends(self) -> Work[Mapping[_End, float]]:
        return self._scales.walk(
            lambda path: landing.exchange(path, self._declared),
            self._end,
            start=_without_fumbles(self._state),
            alike=partial(_alike_to_land, self._declared),
        )

    def _end(self, path: _Path) -> _End:
        who, through = self._declared[0].who, []
        rolled = [each for each in path.value if each.blow.target == self.foe.id]
        for at, each in enumerate(rolled):
            place = each.blow.location.id if each.blow.location else ""
            if each.hits:
                through.append(_Hit(at, each.hits, each.check.triumph, place))
                self._rolled[through[-1]] = each
        tried = (plan for plan, _ in path.rolled if plan.what in _DEFENSES)
        if self.defense == "no defense" and (first := next(tried, None)):
            self.defense = f"{first.what} {number(first.total)}"
        return _End(
            # GU-21: a near miss strikes the torso, in place of the blow that was declared.
            any(each.check.success or each.blow not in self._declared for each in rolled),
            tuple(through),
            bool(pending.against(path[who], self.foe.id, pending.SET_UP)),
        )

    def harm(self, ends: Mapping[_End, float]) -> Work[dict[str, float]]:
        """Until a hit wounds, the next finds nothing changed; what fells adds up, so needs one."""
        kinds = {hit: replace(hit, hits=1) for hit in self._rolled}
        rest = {hit: replace(kinds[hit], critical=False) for hit in kinds if hit.hits > 1}
        does: dict[_Hit, Mapping[Events, float]] = {}
        for hit, kind in (*kinds.items(), *rest.items()):
            if kind not in does:
                does[kind] = yield from self._land(self._rolled[hit], critical=kind.critical)

        def chance(end: _End, label: str) -> float:
            each = (k for h in end.through for k in [kinds[h]] + [rest.get(h, h)] * (h.hits - 1))
            return at_least_one(chance_of(does[kind], {label}.issubset) for kind in each)

        blow = self._declared[0]
        is_single = all(sum(hit.hits for hit in end.through) <= 1 for end in ends)
        labels = [DISARMS] if blow.at else [WOUNDS, *[STUNS, DROPS] * is_single]
        return {label: sum(p * chance(end, label) for end, p in ends.items()) for label in labels}

    def _land(self, rolled: Rolled, *, critical: bool) -> Work[Mapping[Events, float]]:
        foe, one = self.foe, replace(rolled, hits=1, check=replace(rolled.check, critical=critical))

        def verdict(path: _Path) -> Events:
            now, at = path[foe.id], rolled.blow.at
            return happened(
                {
                    WOUNDS: now.condition.hp < foe.condition.hp,
                    STUNS: now.out or now.stunned > foe.stunned,
                    DROPS: now.out,
                    DISARMS: at and not now.held(at).in_hand,
                }
            )

        return self._scales.walk(
            lambda path: landing.land(path, one),
            verdict,
            alike=_alike_to_harm,
            until=lambda path, plan: path[foe.id].out or plan.what in ("Balance", "Will"),
        )


def _attack(scales: _Scales, declared: Sequence[Blow]) -> Work[Odds | None]:
    if not declared:
        return None
    attack, blow = _Attack(scales, declared, scales.state), declared[0]
    ends, foe = (yield from attack.ends()), attack.foe
    found = {
        HITS: chance_of(ends, lambda end: end.hit),
        LANDS: chance_of(ends, lambda end: end.through),
    }
    if blow.set_up or (scales.wanted and SETS_UP in scales.wanted):
        found[SETS_UP] = chance_of(ends, lambda end: end.sets_up)
    if scales.wants(WOUNDS) and blow.strike.kind != "grapple" and not foe.out:
        with suppress(Inexact):
            found |= yield from attack.harm(ends)
    alone = "This blow alone; no" if blow.rapid > 1 or blow.approach.option == "double" else "No"
    assumes = (f"{foe.name}: {attack.defense}.", f"{alone} critical miss table.")
    return Odds(f"against {foe.name}", found, assumes, tuple(_ladders(scales, declared)))


def _ladders(scales: _Scales, declared: Sequence[Blow]) -> Iterator[Ladder]:
    blow = declared[-1]
    spare = (blows.attack_roll(scales.state, blow).total - declaring.LEAST_SKILL) // 2
    if chip := scales.question(Amount, blow.who, "Prediction" if blow.strike.gun else "Deceptive"):
        yield from ladder_of(chip, (HITS, LANDS), blow.deceptive + spare)
    if blow.set_up and (chip := scales.question(Amount, blow.who, "Set-Up")):
        yield from ladder_of(chip, (LANDS, SETS_UP), blow.set_up + spare)


def _defense(scales: _Scales, blow: Blow, threat: Threat) -> Work[Odds]:
    """GU-61: a Riposte is worth the chance to parry and then land an ordinary blow."""
    who, held = blow.target, dict[tuple[str, ...], State]()

    def verdict(path: _Path) -> tuple[str, ...] | None:
        if path.value is None or not path.value.check.success:
            return None
        held.setdefault(meets := tuple(path.value.defense.meets), path.state)
        return meets

    ends = yield from scales.walk(
        lambda path: defending.defend(path, blow, threat),
        verdict,
        start=_without_fumbles(scales.state),
        alike=_alike_to_defend,
    )
    found = {DEFENDS: chance_of(ends, lambda meets: meets is not None)}
    chip, foe = scales.question(Amount, who, "Riposte"), scales.state[blow.who]
    if chip is None:
        return Odds(f"of {scales.state[who].name}’s defense", found)
    found[REPLIES] = 0.0
    for meets, state in held.items():
        usual = strikes.usual(state[who])
        armed = (s for s in (usual, *strikes.strikes(state[who])) if s.meets in meets and not s.gun)
        reply = yield from _Attack(scales, [Blow(who, foe.id, next(armed, usual))], state).ends()
        found[REPLIES] += ends[meets] * chance_of(reply, lambda end: end.through)
    return Odds(
        f"of {scales.state[who].name}’s defense",
        found,
        (f"The reply is a plain attack on {foe.name} as things now stand.",),
        ladder_of(chip, (DEFENDS, REPLIES), chip.high),
    )


def _alike_to_defend(plan: Roll[Any], outcome: Any) -> Hashable:
    if not isinstance(plan, SuccessRoll):
        return None
    return outcome.success, outcome.fumble and plan.what not in _DEFENSES


GAUGES: Gauges = {landing.exchange: _attack, defending.defend: _defense, **contest_odds.GAUGES}
