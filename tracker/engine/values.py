"""Small immutable records that the rules make by the thousand: modifiers, options, offers.

A frozen dataclass sets each field through `object.__setattr__`, which took a fifth of all the
time spent in the rules. These are frozen to mypy instead, which checks every line of source.
A dataclass also compiles all its methods as it is defined, which took a sixth of the launch.
These compile each of the rarer ones when it is first called.
"""

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

C = TypeVar("C", bound=type)

_SIZES: dict[type, int] = {}
_ON_DEMAND = {"__eq__": "eq", "__hash__": "unsafe_hash", "__repr__": "repr"}
"""Methods, and the option of `dataclass` that makes each."""


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def record(*, kw_only: bool = False) -> Callable[[C], C]:
    """In place of `dataclass(frozen=True)`. A subclass of a record is a record too."""

    def make(cls: C) -> C:
        doc, cls.__doc__ = cls.__doc__, "A record."  # Or one is worked out from its signature.
        dataclasses.dataclass(cls, kw_only=kw_only, eq=False, repr=False)
        cls.__doc__ = doc
        for method in _ON_DEMAND:
            if vars(cls).get(method) is None:
                setattr(cls, method, _on_demand(cls, method))
        if not hasattr(cls, "__post_init__"):
            _SIZES[cls] = len(dataclasses.fields(cls))
        return cls

    return make


def _on_demand(cls: type, method: str) -> Callable[..., Any]:
    def first_call(*arguments: Any) -> Any:
        if vars(cls)[method] is first_call:
            alike = [
                (f.name, f.type, dataclasses.field(compare=f.compare, hash=f.hash, repr=f.repr))
                for f in dataclasses.fields(cls)
            ]
            only: dict[str, Any] = {option: name == method for name, option in _ON_DEMAND.items()}
            twin = dataclasses.make_dataclass(
                cls.__name__, alike, namespace={"__doc__": "A twin."}, init=False, **only
            )
            setattr(cls, method, vars(twin)[method])
        return vars(cls)[method](*arguments)

    return first_call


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
