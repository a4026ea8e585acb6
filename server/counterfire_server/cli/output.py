"""How commands report and refuse."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from counterfire_server.terminal import inert

if TYPE_CHECKING:  # rich is slow to import, and most commands print no table
    from rich.console import Console

_WIDEST: Final = 10_000


class CommandError(Exception):
    """One clear message on standard error, and exit status 2."""


class Page(NamedTuple):
    rows: Sequence[Mapping[str, Any]]
    next: str | None = None


def moment(ms: int | None) -> str | None:
    return None if ms is None else f"{datetime.fromtimestamp(ms // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}"


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def report(figures: Mapping[str, Any], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(figures))
        return
    from rich.table import Table

    table = Table(show_header=False, box=None, pad_edge=False)
    table.add_column(style="bold")
    table.add_column(overflow="fold")
    for name, value in figures.items():
        table.add_row(name.replace("_", " "), _inert(_words(value)))
    console().print(table)


def report_page(name: str, page: Page, *, as_json: bool) -> None:
    """Each row is one line, however narrow the terminal, so that an id can be copied or piped."""
    rows, after = page
    if as_json:
        print(json.dumps({name: rows, "next": after}))
        return
    if not rows:
        print(f"No {name}.")
        return
    from rich.table import Table

    table = Table(*(column.replace("_", " ") for column in rows[0]), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*("-" if cell is None else _inert(_words(cell)) for cell in row.values()))
    wide = console()
    wide.width = _WIDEST
    wide.print(table)
    if after is not None:
        print(f"For more, add --after {after}")


def _inert(text: str) -> str:
    return "\n".join(map(inert, text.split("\n")))


def _words(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {count}" for name, count in value.items())
    if isinstance(value, list) and value and isinstance(value[0], Mapping):
        return "\n".join(map(_words, value))
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "not measured" if value is None else str(value)
