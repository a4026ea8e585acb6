"""Says what is wrong with a file: which field, and the likely fix."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from counterfire_engine.content.library import Table
from counterfire_server.content.errors import ContentError, Field

Model = TypeVar("Model", bound=BaseModel)


def suggest(word: str, known: Iterable[str]) -> str:
    choices = list(known)
    if close := get_close_matches(word, choices, 1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from {', '.join(choices)}."


def require_name(file: Path, field: Field, name: str, known: Iterable[str]) -> None:
    choices = list(known)
    if name not in choices:
        raise ContentError(file, field, f"There is no {name!r}. {suggest(name, choices)}")


def validate(file: Path, model: type[Model], table: Table) -> Model:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is the cause.
        first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise ContentError(file, *explain(model, first)) from None


def explain(model: type, problem: ErrorDetails) -> tuple[Field, str]:
    field = [part for part in problem["loc"] if part != "[key]"]
    context = problem.get("ctx", {})
    match problem["type"]:
        case "extra_forbidden":
            keys = _fields(_declared(model, field[:-1]))
            return field, f"There is no such key. {suggest(str(field[-1]), keys)}"
        case "missing" if isinstance(field[-1], int):
            return field[:-1], "Write a point as [east, north], in metres."
        case "missing":
            return field, f"This is missing. Add `{field[-1]} = ...`."
        case "literal_error":
            choices = re.findall(r"[\w-]+", context["expected"].replace(" or ", ", "))
            given = problem["input"]
            return field, f"There is no {given!r}. {suggest(str(given), choices)}"
        case "too_long":
            return field, f"This has too many entries. Keep to {context['max_length']}."
        case "too_short":
            return field, f"This has too few entries. Give at least {context['min_length']}."
        case "model_type" | "dict_type":
            return field, "Write a table here: { key = value, ... }."
        case "list_type" | "tuple_type":
            return field, "Write a list here: [..., ...]."
        case "string_pattern_mismatch":
            return field, "Leave out control characters."
        case "value_error":
            return _own_words(field, str(context["error"]))
    return field, f"{problem['msg']}."


def _own_words(field: Field, text: str) -> tuple[Field, str]:
    """A spec's own checks begin with the dotted name of the field."""
    if named := re.fullmatch(r"(\w+\.[^\s:]+|scars|grounds):? (.+)", text):
        field = [*field, *named[1].split(".")]
        text = named[2]
    if unknown := re.fullmatch(r"names '(.*)'; choose from (.*)", text):
        return field, f"There is no {unknown[1]!r}. {suggest(unknown[1], unknown[2].split(', '))}"
    return field, f"{text[0].upper()}{text[1:]}."


def _fields(kind: Any) -> dict[Any, Any]:
    if issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    return get_type_hints(kind)


def _declared(kind: Any, field: Field) -> Any:
    """The type that a spec declares for a field within it."""
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = next(arg for arg in get_args(kind) if arg is not NoneType)
    if not field:
        return kind
    inner = get_args(kind)[-1] if get_origin(kind) else _fields(kind)[field[0]]
    return _declared(inner, field[1:])
