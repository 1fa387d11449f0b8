"""Models of another tool's JSON, in which a fault costs as little as it can.

A field that no model names is never looked at. One that cannot be read takes its default. If it
has none, or is `NEEDED`, what holds it is lost instead, up to the nearest entry of some `Rows`.
"""

from typing import Annotated, Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticUseDefault

from tracker.engine.state.model import explain
from tracker.engine.text import one_line

T = TypeVar("T")

_NAMING_KEYS = ("name", "description", "usage", "attr_id")


class Loss(Struct, frozen=True):
    fault: str
    """What was wrong, such as "calc.level should be a number"."""
    row: str = ""
    """Where it was, such as "Thrust in Spear". Empty outside any row."""
    whole_row: bool = False

    @property
    def sentence(self) -> str:
        """For a warning that goes on to list the rows."""
        cause = self.fault.replace("valid tuple", "list").partition(", unable to")[0]
        return f"{'Left out' if self.whole_row else 'Read in part'}, as {cause}"

    def under(self, key: str) -> "Loss":
        return self if self.row else replace(self, fault=f"{key}.{self.fault}")

    def within(self, row: str) -> "Loss":
        return replace(self, row=f"{self.row} in {row}" if self.row else row)


class Foreign(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    NEEDED: ClassVar[tuple[str, ...]] = ()
    """Fields that may be absent, but whose default would be a wrong guess at a faulty value."""

    @classmethod
    def read(cls, data: object) -> tuple[Self, list[Loss]]:
        """Raises ValidationError, only for want of a field that this model itself needs."""
        losses: list[Loss] = []
        return cls.model_validate(data, context=losses), losses

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: object) -> object:
        if not isinstance(data, dict):
            raise ValueError("should be an object, in braces")
        return {key: value for key, value in data.items() if value not in (None, "")}

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(
        cls, value: object, handler: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        name, losses = info.field_name or "", _losses(info)
        field, earlier = cls.model_fields[name], len(losses)
        key = field.alias or name
        try:
            read = handler(value)
        except ValidationError as error:
            if field.is_required() or name in cls.NEEDED:
                raise
            losses[earlier:] = [Loss(explain(error, key))]
            raise PydanticUseDefault from error
        losses[earlier:] = [loss.under(key) for loss in losses[earlier:]]
        return read


def _losses(info: ValidationInfo) -> list[Loss]:
    return [] if info.context is None else info.context


def _readable(rows: object, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    if not isinstance(rows, list):
        return handler(rows)
    kept, losses = [], _losses(info)
    for at, row in enumerate(rows, 1):
        earlier = len(losses)
        try:
            kept += handler([row])
        except ValidationError as error:
            fault = explain(error).replace("[0]", "it", 1).removeprefix("it.")
            losses[earlier:] = [Loss(fault, whole_row=True)]
        if losses[earlier:]:
            name = name_of(row) or f"entry {at} of {info.field_name}"
            losses[earlier:] = [loss.within(name) for loss in losses[earlier:]]
    return tuple(kept)


Rows = Annotated[tuple[T, ...], WrapValidator(_readable)]
"""A list whose entries stand or fall one by one."""


def name_of(row: object) -> str:
    """What a row that may be faulty calls itself, if anything."""
    names = map(row.get, _NAMING_KEYS) if isinstance(row, dict) else ()
    return next((one_line(name[:60]) for name in names if name and isinstance(name, str)), "")
