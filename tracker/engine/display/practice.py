"""A combatant's own figures, from the plans that play them: unhurt, and facing someone ordinary."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from msgspec.structs import replace

from tracker.engine.abilities import wording
from tracker.engine.abilities.outcomes import hit_of
from tracker.engine.abilities.rules import ACTION, Result, find, label_of
from tracker.engine.abilities.use import SUCCESS, Attempt, Use
from tracker.engine.fight.game_table import GameTable
from tracker.engine.game import AnyGame
from tracker.engine.play.answering import Stop
from tracker.engine.play.questions import Script
from tracker.engine.state.abilities import (
    AbilityContent,
    AbilitySheet,
    Outcome,
    PlainOutcome,
    Power,
)
from tracker.engine.state.encounter import AnyState, Combatant
from tracker.engine.state.model import Frozen
from tracker.engine.state.nesting import named_rows
from tracker.engine.views.printed_sheet import Attack

_ACTOR, _DUMMY = "actor", "dummy"
_NO_ROLL, _HOPELESS, _NO_DAMAGE = "no roll", "no chance", "none"


class Practice:
    def __init__(
        self, game: AnyGame, sheet: AbilitySheet, settings: Frozen, tables: AbilityContent
    ) -> None:
        empty: AnyState = game.blank.change(settings=settings, tables=tables)
        rows: tuple[dict[str, object], ...] = ({"id": _ACTOR, "sheet": sheet}, {"id": _DUMMY})
        both = [
            game.combatant_type.model_validate({**row, "name": "Nobody", "side": side.name})
            for row, side in zip(rows, empty.sides, strict=False)
        ]
        rested = [game.setup.fresh(empty, each) for each in both]
        self._game = game
        self.state = empty.change(combatants=rested, active=_ACTOR)
        self.actor: Combatant = self.state[_ACTOR]

    @cached_property
    def attacks(self) -> tuple[Attack, ...]:
        """Each weapon and mode, the unarmed ones, and each power that attacks or damages."""
        armed = self._game.views.attacks(self.state, self.actor)
        sheet = self.actor.sheet
        powers = (
            Attack(name, self.roll_of(power) or _NO_ROLL, damage or _NO_DAMAGE)
            for name, power in named_rows(sheet)
            # One that is all that a weapon does is among the game's own.
            if isinstance(power, Power) and (power in sheet.powers or power.trigger != ACTION)
            if (damage := self.damage_of(power)) or power.is_attack
        )
        return (*armed, *powers)

    def roll_of(self, power: Power) -> str:
        if not power.roll.trait:
            return ""
        views, table, use = self._game.views, self._table(), self._use(power)
        try:
            plan = self._game.abilities.plan(table, Attempt(_ACTOR, power.roll, "use", use))
        except Stop:  # The rules refuse it, as for too low a skill.
            plan = None
        if plan is None:
            return _HOPELESS
        more = views.power_bonuses(table, use) if power.is_attack else ()
        return views.roll_text(replace(plan, modifiers=(*plan.modifiers, *more)))

    def damage_of(self, power: Power) -> str:
        return "; ".join(self._damages(power))

    def _damages(self, power: Power) -> Iterator[str]:
        rules = self._game.abilities
        for outcome in (each for each in power.outcomes if not each.to_user):
            when = "" if outcome.on == "success" else f"{wording.when_label(rules, outcome.on)}, "
            if result := self._harm(outcome):
                yield when + self._amount(power, outcome, result)
            yield from (when + each for each in self._recurring(power, outcome))

    def _recurring(self, power: Power, outcome: Outcome) -> Iterator[str]:
        if lasting := outcome.lasting:
            often = label_of(self._game.abilities.lasting_triggers, lasting.trigger)
            for each in lasting.outcomes:
                if result := self._harm(each):
                    yield f"{self._amount(power, each, result)} {often}"

    def _harm(self, outcome: PlainOutcome) -> Result | None:
        result = find(self._game.abilities.results, outcome.kind)
        return result if result and result.sense == "harm" else None

    def _amount(self, power: Power, outcome: PlainOutcome, result: Result) -> str:
        """What waits for the roll, or for the GM, can only be worded."""
        hit = hit_of(self._use(power), outcome, _DUMMY, SUCCESS)
        is_known = outcome.amount.per in ("", "level")
        plan = result.plan(self._table(), hit) if is_known and result.plan else None
        if plan and plan.who == _ACTOR:  # Against poison, it is the target who rolls.
            return self._game.views.roll_text(plan)
        if not is_known or result is not self._game.abilities.results[0]:
            return wording.of_outcome(
                self._game.abilities, self.actor.sheet, outcome.change(on="success")
            )
        detail = label_of(result.details, outcome.detail)
        return f"{wording.of_quantity(hit.quantity)} {detail}".strip()

    def _use(self, power: Power) -> Use:
        return Use(power, _ACTOR, (_DUMMY,), power.cost, power.level)

    def _table(self) -> GameTable:
        return GameTable(self._game, self.state, Script(), automatic=True)


_shared = lru_cache(maxsize=64)(Practice)


def practice_of(game: AnyGame, state: AnyState, combatant: Combatant) -> Practice:
    """A crowd's copies share one."""
    return _shared(game, combatant.sheet, state.settings, state.tables)
