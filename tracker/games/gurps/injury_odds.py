"""What one hit that gets through is likely to do."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tracker.engine.chances import merged
from tracker.engine.dice import Roll
from tracker.engine.odds import DROPS, WOUNDS, Events, figures, happened
from tracker.engine.scales import Path, Scales, Work, along
from tracker.games.gurps import criticals, injury, landing, locations
from tracker.games.gurps.injury import ORDINARY, Critical, Wound
from tracker.games.gurps.landing import Rolled
from tracker.games.gurps.locations import Location
from tracker.games.gurps.rolls import DamageRoll, SuccessRoll
from tracker.games.gurps.sheet import Fighter, State

STUNS, DISARMS = "Stuns", "Disarms"
_HARMLESS = ("Balance", "Will")
_Path = Path[State, Fighter]


def _alike(plan: Roll[Any], outcome: Any) -> Hashable:
    if isinstance(plan, DamageRoll):
        return max(int(outcome.total), 0)
    if plan.what == "Critical hit":  # GU-29: shock and a dropped weapon fell nobody.
        return replace(criticals.result_of(outcome.total), text="", numbs=False, disarms=False)
    if not isinstance(plan, SuccessRoll):  # GU-21: a left limb is like a right one.
        return plan.what == "Hit location" and locations.at_random(outcome.total).split()[-1]
    if plan.what == "Disarm":
        return outcome.margin, outcome.fumble
    return outcome.success, plan.what == "Knockdown" and injury.knocks_out(outcome)


class Harm:
    def __init__(self, scales: Scales[State, Fighter], labels: Sequence[str]) -> None:
        self._scales, self._labels = scales, labels
        self._taken: dict[Hashable, dict[int, Mapping[str, float]]] = {}
        """For each sort of wound, by basic damage."""

    def of(self, rolled: Rolled, *, critical: bool) -> Work[Mapping[str, float]]:
        scales, blow = self._scales, rolled.blow
        if blow.at or blow.strike.kind == "slam":
            return (yield from self._whole(rolled, critical=critical))
        kinds: Mapping[Critical, float] = {ORDINARY: 1.0}
        if critical:
            hit = partial(criticals.hit, who=blow.who)
            kinds = yield from scales.walk(hit, lambda path: path.value, alike=_alike)
        places: Mapping[str, float] = {blow.location.id: 1.0} if blow.location else {}
        if not places:
            fall = partial(landing.random_location, who=blow.who)
            places = yield from scales.walk(fall, lambda path: path.value.id, alike=_alike)
        found = dict.fromkeys(self._labels, 0.0)
        for place, p in places.items():
            for kind, basics in self._basics(rolled, kinds, locations.LOCATIONS[place]).items():
                sort = rolled.damage.type, rolled.damage.divisor, rolled.halved, place, kind
                ends = self._taken.setdefault(sort, {})
                take = partial(self._take, rolled, locations.LOCATIONS[place], kind)
                yield from along(sorted({*basics, *ends}), take, ends)
                for label in found:
                    found[label] += p * sum(q * ends[basic][label] for basic, q in basics.items())
        return found

    def _basics(
        self, rolled: Rolled, kinds: Mapping[Critical, float], place: Location
    ) -> dict[Critical, dict[int, float]]:
        """Basic damage, by what else the critical does that matters here."""
        sheet, plan = self._scales.state[rolled.blow.target].sheet, rolled.damage
        is_armored = locations.dr(sheet, place.region, plan.type) >= plan.divisor
        falls: dict[Critical, list[tuple[int, float]]] = {}
        for kind, p in kinds.items():
            major = kind.major and DROPS in self._labels
            falls.setdefault(
                Critical(halves_dr=kind.halves_dr and is_armored, major=major), []
            ).extend(
                (criticals.basic_of(plan, damage.total, kind), p * q)
                for damage, q in self._scales.outcomes(plan)
            )
        return {kind: merged(basics) for kind, basics in falls.items()}

    def _take(
        self, rolled: Rolled, place: Location, kind: Critical, basic: int
    ) -> Work[Mapping[str, float]]:
        """The luckiest victim meets every roll that is due, and each failure ends the same way."""
        foe, wound = self._scales.state[rolled.blow.target], rolled.wound(basic, place, kind)
        path = yield from self._scales.follow(
            partial(_suffer, foe.id, wound),
            until=lambda path, plan: plan.what in _HARMLESS or DROPS not in self._labels,
            lucky=True,
        )
        conscious = steady = float(not path[foe.id].out)
        for plan, _ in path.rolled:
            checks = self._scales.outcomes(plan, _alike)
            made = sum(p for check, p in checks if check.success)
            out = sum(p for check, p in checks if injury.knocks_out(check))
            steady *= made
            conscious *= 1 - out if plan.what == "Knockdown" else made
        wounded = float(path[foe.id].condition.hp < foe.condition.hp)
        found = {WOUNDS: wounded, STUNS: 1 - steady, DROPS: 1 - conscious}
        return {label: found[label] for label in self._labels}

    def _whole(self, rolled: Rolled, *, critical: bool) -> Work[Mapping[str, float]]:
        """A disarm or a slam, which have rolls of their own."""
        foe, at = self._scales.state[rolled.blow.target], rolled.blow.at
        one = replace(rolled, hits=1, check=replace(rolled.check, critical=critical))

        def verdict(path: _Path) -> Events:
            now, knockdown = path[foe.id], path.outcome_of("Knockdown")
            return happened(
                {
                    WOUNDS: now.condition.hp < foe.condition.hp,
                    STUNS: now.out or (knockdown and not knockdown.success),
                    DROPS: now.out,
                    DISARMS: at and not now.held(at).in_hand,
                }
            )

        def is_over(path: _Path, plan: Roll[Any]) -> bool:
            is_the_attackers = plan.who != foe.id and plan.what in ("Death", "Knockdown")
            return path[foe.id].out or plan.what in _HARMLESS or is_the_attackers

        ends = yield from self._scales.walk(
            lambda path: landing.land(path, one), verdict, alike=_alike, until=is_over
        )
        return figures(ends, *self._labels)


def _suffer(who: str, wound: Wound, path: _Path) -> None:
    injury.take(path, who, wound)
