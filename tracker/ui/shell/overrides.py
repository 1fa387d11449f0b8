"""Keeps an exception from ever leaving a method that Qt calls.

PySide leaves such an exception pending while Qt carries on, and the next override that Qt calls
then crashes the process. So each is wrapped as its class is made, and no widget can forget to.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject


def guard_overrides() -> None:
    """For the classes of `tracker.ui` that are defined from now on."""

    def on_subclass(made: type[QObject]) -> None:
        super(QObject, made).__init_subclass__()
        if made.__module__.startswith("tracker.ui."):
            for name, method in list(vars(made).items()):
                if isinstance(method, FunctionType) and _is_qts(name):
                    setattr(made, name, _guarded(method))

    setattr(QObject, "__init_subclass__", classmethod(on_subclass))  # noqa: B010 (for mypy)


def _is_qts(name: str) -> bool:
    """Only Qt's methods are camelCase."""
    return name == "event" or not name.islower()


def _guarded(method: FunctionType) -> Callable[..., Any]:
    returns = method.__annotations__.get("return")

    @wraps(method)
    def guarded(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return returns() if isinstance(returns, type) else None  # False, 0 or no size.

    return guarded
