"""Small immutable records that the rules make by the thousand: modifiers, options, offers.

A frozen dataclass sets each field through `object.__setattr__`, which took a fifth of all the
time spent in the rules. These are frozen to mypy instead, which checks every line of source.
A dataclass also compiles all its methods as it is defined, which took a sixth of the launch.
These compile only `__init__`.
"""

import dataclasses
from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

C = TypeVar("C", bound=type)

_SIZES: dict[type, int] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def record(*, kw_only: bool = False) -> Callable[[C], C]:
    """In place of `dataclass(frozen=True)`. A subclass of a record is a record too."""

    def make(cls: C) -> C:
        doc, cls.__doc__ = cls.__doc__, "A record."  # Or one is worked out from its signature.
        dataclasses.dataclass(cls, kw_only=kw_only, eq=False, repr=False)
        cls.__doc__ = doc
        for method in _methods(cls):
            if vars(cls).get(method.__name__) is None:
                setattr(cls, method.__name__, method)
        if not hasattr(cls, "__post_init__"):
            _SIZES[cls] = len(dataclasses.fields(cls))
        return cls

    return make


def _methods(cls: type) -> tuple[Callable[..., Any], ...]:
    fields = dataclasses.fields(cls)
    compared = [each for each in fields if each.compare]
    key = attrgetter("__class__", *(each.name for each in compared))
    hashed = attrgetter("__class__", *(each.name for each in compared if each.hash is not False))

    def __eq__(self: object, other: object) -> Any:  # noqa: N807
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    def __hash__(self: object) -> int:  # noqa: N807
        return hash(hashed(self))

    def __repr__(self: object) -> str:  # noqa: N807
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields if each.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"

    return __eq__, __hash__, __repr__


if TYPE_CHECKING:
    from dataclasses import replace as replace  # mypy checks the fields of this one.
else:

    def replace(original: Any, /, **changes: Any) -> Any:
        """As `dataclasses.replace`, which it leaves to deal with all but a plain record."""
        cls = type(original)
        if cls in _SIZES and len(values := original.__dict__ | changes) == _SIZES[cls]:
            changed = object.__new__(cls)
            changed.__dict__ = values
            return changed
        return dataclasses.replace(original, **changes)


class Wording:
    """A text field of a record that also takes a function, called if anyone ever reads it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, holder: object, owner: type | None = None) -> str:
        if holder is None:
            return ""  # The field's default.
        text: str | Callable[[], str] = holder.__dict__[self._name]
        if not isinstance(text, str):
            text = holder.__dict__[self._name] = text()
        return text

    def __set__(self, holder: object, text: str | Callable[[], str]) -> None:
        holder.__dict__[self._name] = text
