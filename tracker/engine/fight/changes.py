"""The difference between two states as plain JSON, which can be applied in either direction.

An object holds the changes to the fields, keys or positions that it names. `[before, after]`
replaces a value, with null for a missing key. `[before, after, at]` replaces a run of a list.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from tracker.engine.state.model import Frozen, M

Change = dict[str, Any]


def difference(before: M, after: M) -> Change:
    new = vars(after)
    return _changes((name, old, new[name]) for name, old in vars(before).items())


def _changes(parts: Iterable[tuple[str, Any, Any]]) -> Change:
    return {
        name: change for name, old, new in parts if old is not new and (change := _change(old, new))
    }


def _differs(old: Any, new: Any) -> bool:
    return old is not new and old != new


def _change(old: Any, new: Any) -> Any:
    """Empty if they are equal. Models are not compared first, which would walk them twice."""
    if type(old) is type(new) and isinstance(old, Frozen):
        return difference(old, new)
    if type(old) is type(new) is tuple:
        return _list_change(old, new)
    if old == new:
        return None
    if isinstance(old, Mapping) and isinstance(new, Mapping) and _is_patchable(old, new):
        return _changes((key, old.get(key), new.get(key)) for key in {**old, **new})
    return _as_json([old, new])


def _is_patchable(old: Mapping[Any, Any], new: Mapping[Any, Any]) -> bool:
    """Whether it can be patched key by key, where null stands for a missing key."""
    return all(
        isinstance(key, str) and value is not None
        for mapping in (old, new)
        for key, value in mapping.items()
    )


def _list_change(old: tuple[Any, ...], new: tuple[Any, ...]) -> Any:
    if old and len(old) == len(new) and isinstance(old[0], Frozen):
        pairs = enumerate(zip(old, new, strict=True))
        return _changes((str(at), a, b) for at, (a, b) in pairs if a is not b)
    if old == new:
        return None
    shorter, start, tail = min(len(old), len(new)), 0, 0
    while start < shorter and not _differs(old[start], new[start]):
        start += 1
    while tail < shorter - start and not _differs(old[-1 - tail], new[-1 - tail]):
        tail += 1
    return _as_json([old[start : len(old) - tail], new[start : len(new) - tail], start])


def _as_json(value: Any) -> Any:
    """Each model dumps itself: before 2.14, pydantic's own walk fails at one not yet built."""
    if isinstance(value, Frozen):
        return value.model_dump(mode="json")
    if isinstance(value, Mapping):
        return {key: _as_json(item) for key, item in value.items()}
    return [*map(_as_json, value)] if isinstance(value, list | tuple) else value


def apply(model: M, change: Change, *, forward: bool) -> M:
    """Raises ValueError, LookupError or TypeError if the change was not made for this state."""
    changed: M = _apply(model, change, forward)
    return changed


def _apply(value: Any, change: Any, forward: bool) -> Any:
    if isinstance(change, list):
        was, becomes = (change[0], change[1]) if forward else (change[1], change[0])
        if len(change) == 2:
            return becomes
        at = change[2]
        return (*value[:at], *becomes, *value[at + len(was) :])
    if not isinstance(change, dict):
        raise TypeError("a change is an object or a list")
    if isinstance(value, Frozen):
        fields = vars(value)
        return value.change(**{n: _apply(fields[n], c, forward) for n, c in change.items()})
    if isinstance(value, tuple):
        items = list(value)
        for at, inner in change.items():
            items[int(at)] = _apply(items[int(at)], inner, forward)
        return tuple(items)
    if not isinstance(value, Mapping):
        raise TypeError("a plain value has no parts to change")
    patched = {key: _apply(value.get(key), inner, forward) for key, inner in change.items()}
    return {key: item for key, item in {**value, **patched}.items() if item is not None}
