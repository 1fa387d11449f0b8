"""What is saved. Hits and damage are stored in halves, so that a Partial Hit is 1."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from tracker.engine.play.table import Table as GenericTable
from tracker.engine.state.abilities import AbilityCondition, AbilityContent, AbilitySheet
from tracker.engine.state.effects import Effect
from tracker.engine.state.encounter import Combatant, Encounter
from tracker.engine.state.model import Frozen, Name
from tracker.engine.state.names import repeated
from tracker.engine.text import number, quoted
from tracker.engine.views.content_forms import repeated_name_errors

HALVES = 2
MAX_HITS = 999 * HALVES
MAX_STANCE_VALUE = 99 * HALVES
MAX_CHARGES = 4  # ST-14


def halves(count: int) -> str:
    return number(count, HALVES)


class Stance(Frozen):
    """A row of the fight's table of stances (ST-10)."""

    id: Name
    name: Name
    damage: Annotated[int, Field(ge=1, le=MAX_STANCE_VALUE)] = 2
    threshold: Annotated[int, Field(ge=1, le=MAX_STANCE_VALUE)] = 4
    first_charges: Annotated[int, Field(ge=1, le=MAX_CHARGES)] = 1  # ST-17
    rounds: bool = False  # ST-18
    last_stand: bool = False  # ST-19


class Content(AbilityContent):
    stances: Annotated[tuple[Stance, ...], Field(min_length=1, max_length=100)]


class Settings(Frozen):
    return_damage: Literal["both", "opponent"] = "both"  # ST-05
    threshold: Literal["cumulative", "single"] = "cumulative"  # ST-16
    stances_locked: bool = False  # ST-21


class Sheet(AbilitySheet):
    hits: Annotated[int, Field(ge=1, le=MAX_HITS)] = 10 * HALVES  # ST-08
    stance: Name = "tree"
    """The one in which they start a fight."""


class Condition(AbilityCondition):
    hits: Annotated[int, Field(ge=0, le=MAX_HITS)] = 10 * HALVES
    stance: Name = "tree"
    charges: Annotated[int, Field(ge=0, le=MAX_CHARGES)] = 0
    tally: Annotated[int, Field(ge=0, le=MAX_STANCE_VALUE)] = 0
    """Damage taken since the charge began."""
    last_stand_spent: bool = False
    gone: bool = False
    charges_to: Annotated[int, Field(ge=0, le=MAX_CHARGES)] = 0
    """The GM's order for automatic play: charge until they have this many, then attack."""


class Fighter(Combatant):
    sheet: Sheet = Sheet()
    condition: Condition = Condition()

    @property
    def out(self) -> bool:
        return self.condition.hits == 0  # ST-09


class Order(Frozen):
    taken: tuple[str, ...] = ()
    """Who has gone this round, in order."""
    last_side: NonNegativeInt | None = None
    """The number of the side that went last this round."""
    committed: bool = False
    """The active fighter has changed stance, so the turn is theirs."""
    started: bool = False
    """The fight's first turn has been taken."""
    lapsed: tuple[tuple[str, Effect], ...] = ()
    """What ended, and on whom, as the active fighter was proposed; it returns if another goes."""


class State(Encounter[Fighter]):
    timeline: Order = Order()
    settings: Settings = Settings()
    tables: Content

    def stance(self, fighter: Fighter) -> Stance:
        return self.stance_named(fighter.condition.stance)

    def stance_named(self, stance_id: str) -> Stance:
        return next(stance for stance in self.tables.stances if stance.id == stance_id)


Table = GenericTable[State, Fighter]


def errors(state: State) -> Iterator[str]:
    """What in a file or an edit would make a rule raise."""
    known = [stance.id for stance in state.tables.stances]
    for stance in repeated(known):
        yield f"Two stances have the id {quoted(stance)}."
    yield from repeated_name_errors(state.tables)
    for fighter in state.combatants:
        for stance in (fighter.sheet.stance, fighter.condition.stance):
            if stance not in known:
                yield f"{fighter.name} needs the stance {quoted(stance)}, which is missing."
    named = [w for who, e in state.timeline.lapsed for w in (who, e.source, e.ends.who) if w]
    if any(who not in state for who in (*state.timeline.taken, *named)):
        yield "The order of turns names someone who is not in the fight."
