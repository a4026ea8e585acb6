"""Design files, and the lines of a force to buy."""

import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from counterfire_protocol.designs import Design, Purchase


def read_design(file: str | PathLike[str]) -> Design:
    """Raises `ValueError` if it is not in the form of a design. The server checks the rules."""
    table = tomllib.loads(Path(file).read_text("utf-8-sig"))
    return TypeAdapter(Design).validate_python(_in_lower_case(table))


def buy(what: str | Design, count: int = 1, zone: int = 0) -> Purchase:
    """Some units of a stock type or a design, for `Game.muster`."""
    if isinstance(what, str):
        return {"type": what, "count": count, "zone": zone}
    return {"design": what, "count": count, "zone": zone}


def _in_lower_case(value: Any) -> Any:
    """All but the design's name, as `counterfire check` reads it."""
    if isinstance(value, dict):
        return {
            k.lower(): v if k.lower() == "name" else _in_lower_case(v) for k, v in value.items()
        }
    if isinstance(value, list):
        return [_in_lower_case(inner) for inner in value]
    return value.lower() if isinstance(value, str) else value
