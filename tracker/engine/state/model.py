"""The base of all saved state, and access to it by dotted path ("weapons.0.dice")."""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from typing import Annotated, Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from tracker.engine.errors import BadInput
from tracker.engine.limits import MAX_NAME

T = TypeVar("T")
P = ParamSpec("P")

_BREAKS = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029]")
_MOST_FIGURES = 500


def _one_line(text: str) -> str:
    if _BREAKS.search(text):
        raise ValueError("must be one line, without tabs or control characters")
    return text


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME),
    AfterValidator(_one_line),
]


class derived(Generic[T]):  # noqa: N801
    """A property worked out once. Python 3.11's `cached_property` takes a lock to do the same."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __get__(self, model: Any, owner: type | None = None) -> T:
        if model is None:
            return self  # type: ignore[return-value]
        found = model.__dict__[self._work.__name__] = self._work(model)
        return found


class Frozen(BaseModel):
    """Validators check shape and range, never legality, so that an overruled sheet reopens."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, ignored_types=(derived,)
    )

    def change(self, **fields: Any) -> Self:
        """With other values, each validated; `model_copy(update=)` alone checks nothing."""
        changed, values = self, self.__dict__
        for name, value in fields.items():
            if name not in values or values[name] is not value:
                changed = self.__copy__() if changed is self else changed
                type(self).__pydantic_validator__.validate_assignment(changed, name, value)
        return changed

    def __copy__(self) -> Self:
        """Without whatever was derived from this one, which comes after its fields."""
        cls, values = type(self), self.__dict__.copy()
        for _ in range(len(values) - len(cls.__pydantic_fields__)):
            values.popitem()
        copy = object.__new__(cls)
        _set_values(copy, values)
        _set_given(copy, set())
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy

    def __eq__(self, other: object) -> bool:
        """By the fields alone. pydantic's own first compares whatever was derived as well."""
        if type(other) is not type(self):
            return super().__eq__(other)
        names = type(self).__pydantic_fields__
        return [*map(self.__dict__.get, names)] == [*map(other.__dict__.get, names)]

    def __hash__(self) -> int:
        return self._hash

    @derived
    def _hash(self) -> int:
        return hash(tuple(map(self.__dict__.get, type(self).__pydantic_fields__)))

    @derived
    def _figures(self) -> dict[Hashable, Any]:
        return {}


M = TypeVar("M", bound=Frozen)

_set_values, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in (
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    )
)


def figure(work: Callable[Concatenate[M, P], T]) -> Callable[Concatenate[M, P], T]:
    """Keeps a pure function's results on its first argument, so they must never be altered."""

    @wraps(work)
    def kept(model: M, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        known = model._figures
        key = (work, arguments, *keywords.items()) if keywords else (work, arguments)
        found: T = known.get(key, known)
        if found is known:
            if len(known) > _MOST_FIGURES:
                known.clear()
            found = known[key] = work(model, *arguments, **keywords)
        return found

    return kept


def value_at(model: Frozen, path: str) -> Any:
    """The value at a path, or None where the path leads through nothing."""
    value: Any = model
    for step in path.split("."):
        if value is None:
            break
        if isinstance(value, tuple):
            value = value[int(step)]
        else:
            value = value.get(step) if isinstance(value, Mapping) else getattr(value, step)
    return value


def with_value(model: M, path: str, value: Any) -> M:
    """A copy with one value replaced; None takes a key out of a mapping. Raises BadInput."""
    try:
        changed: M = _replace(model, path.split("."), value)
    except ValidationError as error:
        cause = _cause(error.errors()[0])
        raise BadInput(f"This {cause}.") from error
    return changed


def _replace(holder: Any, steps: list[str], value: Any) -> Any:
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if isinstance(holder, tuple):
        at = int(step)
        return (*holder[:at], _replace(holder[at], rest, value), *holder[at + 1 :])
    if isinstance(holder, Mapping):
        merged = {**holder, step: _replace(holder.get(step), rest, value)}
        return {key: item for key, item in merged.items() if item is not None}
    return holder.change(**{step: _replace(getattr(holder, step), rest, value)})


def explain(error: ValidationError, within: str = "") -> str:
    """The first fault and its place: "combatants[2].name is missing"."""
    first = error.errors()[0]
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in first["loc"])
    place = (within + "".join(steps)).lstrip(".")
    return f"{place} {_cause(first)}".strip()


def _cause(error: ErrorDetails) -> str:
    known = {
        "missing": "is missing",
        "extra_forbidden": "is not a field that this version knows",
        "no_such_attribute": "is not a field that this version knows",
        "unexpected_keyword_argument": "is not a field that this version knows",
        "string_too_short": "cannot be empty",
    }
    message = known.get(error["type"], error["msg"]).removeprefix("Value error, ")
    subject, _, rest = message.partition(" ")
    return rest if subject in ("Input", "String", "Tuple", "List", "Dictionary") else message
