"""How commands report and refuse."""

import json
from collections.abc import Mapping
from typing import Any

from rich.console import Console
from rich.table import Table


class CommandError(Exception):
    """One clear message on standard error, and exit status 2."""


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def report(figures: Mapping[str, Any], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(figures))
        return
    table = Table(show_header=False, box=None, pad_edge=False)
    table.add_column(style="bold")
    table.add_column(overflow="fold")
    for name, value in figures.items():
        table.add_row(name.replace("_", " "), _words(value))
    console().print(table)


def _words(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {count}" for name, count in value.items())
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "not measured" if value is None else str(value)
