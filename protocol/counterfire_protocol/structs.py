"""Turns a request's definition into msgspec's structs, which are checked as they are decoded."""

import operator
from functools import cache, reduce
from types import UnionType
from typing import Annotated, Any, Final, Literal, NotRequired, Union, get_args, get_origin

import msgspec
from pydantic.fields import FieldInfo
from typing_extensions import is_typeddict

_TAGS: Final = "type", "kind"
_BOUNDS: Final = {"Ge": "ge", "Le": "le", "MinLen": "min_length", "MaxLen": "max_length"}


@cache
def as_struct(shape: Any) -> Any:
    """It raises on anything that it does not know, so that no rule can be lost on the way."""
    origin, inside = get_origin(shape), get_args(shape)
    if shape is int or shape is str or shape is bool or origin is Literal:
        return shape
    if is_typeddict(shape):
        return _struct(shape)
    if origin is Union or origin is UnionType:
        return reduce(operator.or_, map(as_struct, inside))
    if origin is list:
        return list[as_struct(inside[0])]  # type: ignore[misc]
    if origin is Annotated:
        base, (field,) = as_struct(inside[0]), inside[1:]
        return Annotated[base, _bounds(field)] if field.metadata else base
    raise TypeError(f"There is no struct for {shape}.")


def _bounds(field: FieldInfo) -> msgspec.Meta:
    names = [(_BOUNDS[type(bound).__name__], bound) for bound in field.metadata]
    return msgspec.Meta(**{name: getattr(bound, name) for name, bound in names})


def _struct(shape: Any) -> type[msgspec.Struct]:
    hints = dict(shape.__annotations__)
    tag_field = next((name for name in _TAGS if name in hints), None)
    (tag,) = get_args(hints.pop(tag_field)) if tag_field else (None,)
    fields: list[Any] = [
        (name, as_struct(get_args(hint)[0]), msgspec.UNSET)
        if get_origin(hint) is NotRequired
        else (name, as_struct(hint))
        for name, hint in hints.items()
    ]
    return msgspec.defstruct(
        shape.__name__,
        fields,
        tag_field=tag_field,
        tag=tag,
        kw_only=True,
        forbid_unknown_fields=True,
        gc=False,
    )
