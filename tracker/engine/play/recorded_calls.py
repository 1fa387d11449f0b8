"""The calls, during a run, of those rules whose odds a game can work out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from msgspec import Struct

from tracker.engine.play.questions import Question, Script
from tracker.engine.state.encounter import AnyState

Rule = TypeVar("Rule", bound=Callable[..., Any])


class Place(Struct, frozen=True):
    """A point in a run, from which another table can go on."""

    state: AnyState
    script: Script
    trail: tuple[Question, ...]
    asked: Mapping[tuple[str, str], int]
    """How often each question had come up, so that the same keys follow."""
    facts_shown: frozenset[str]


@dataclass(slots=True)
class RecordedCall:
    """One call of a rule, with all that it takes to make that call again."""

    rule: Callable[..., Any]
    arguments: tuple[Any, ...]
    keywords: Mapping[str, Any]
    place: Place
    settled: bool = False


def recorded(rule: Rule) -> Rule:
    """Marks a rule that has an entry in its game's `CALCULATORS`, so that each call is recorded."""

    @wraps(rule)
    def recording(table: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if table.automatic:
            return rule(table, *arguments, **keywords)
        call = RecordedCall(recording, arguments, keywords, table.place())
        table.recorded_calls.append(call)
        result = rule(table, *arguments, **keywords)
        call.settled = True
        return result

    return cast("Rule", recording)
