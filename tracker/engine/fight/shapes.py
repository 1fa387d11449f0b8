"""Checking JSON against plain records without building them, which takes twice as long."""

from dataclasses import MISSING, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from pydantic_core import CoreSchema, core_schema

_SCALARS: dict[Any, CoreSchema] = {
    str: core_schema.str_schema(),
    int: core_schema.int_schema(),
    bool: core_schema.bool_schema(),
    NoneType: core_schema.none_schema(),
}


def shape_of(kind: Any) -> CoreSchema:
    """Raises TypeError for a type with any check that the shape would miss."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _SCALARS:
        return _SCALARS[kind]
    if origin is Literal:
        return core_schema.literal_schema(list(parts))
    if origin is UnionType:
        return core_schema.union_schema([shape_of(part) for part in parts], mode="left_to_right")
    if origin is tuple and parts[1:] == (...,):
        return core_schema.list_schema(shape_of(parts[0]))
    if is_dataclass(kind) and not hasattr(kind, "__post_init__"):
        shapes = {each.name: shape_of(each.type) for each in fields(kind)}
        return object_of(shapes, {each.name for each in fields(kind) if each.default is MISSING})
    raise TypeError(f"{kind} is more than a shape.")


def object_of(shapes: dict[str, CoreSchema], required: set[str]) -> CoreSchema:
    known = {
        name: core_schema.typed_dict_field(shape, required=name in required)
        for name, shape in shapes.items()
    }
    return core_schema.typed_dict_schema(known, extra_behavior="forbid")


ANY_OBJECT = core_schema.typed_dict_schema({}, extra_behavior="ignore")
"""It must be sound JSON, but its contents are not read out."""
