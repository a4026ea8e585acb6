"""Lays a host's catalogue files over the built-in catalogue."""

from pathlib import Path
from typing import Any, Final, NamedTuple

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import Table, builtin_catalogue
from counterfire_engine.content.workshop.stock import stocked, undesigned
from counterfire_server.content import limits
from counterfire_server.content.errors import ContentError, Field
from counterfire_server.content.faults import validate
from counterfire_server.content.files import read_table

# In an entry these are given whole, since their order and what they leave out both matter.
_WHOLE: Final = {"bands", "direct", "pace", "stock"}


class Rules(NamedTuple):
    table: Table
    spec: Catalogue


def read_catalogue(files: list[Path]) -> Rules:
    """The files are checked together, so that one can name what another adds."""
    layers = {file: read_table(file) for file in files}
    table = builtin_catalogue()
    for layer in layers.values():
        table = _laid_over(table, layer, 0)
    try:
        spec = validate(Path(), Catalogue, undesigned(table))
        spec = validate(Path(), Catalogue, stocked(table, spec))
        _check(spec)
    except ContentError as error:
        field = error.field
        culprit = max(reversed(files), key=lambda file: _depth(layers[file], field))
        raise ContentError(culprit, field, error.text) from None
    return Rules(table, spec)


def _laid_over(base: Table, layer: Table, depth: int) -> Table:
    table = dict(base)
    for key, value in layer.items():
        whole = depth == 2 and key in _WHOLE
        merges = isinstance(value, dict) and isinstance(base.get(key), dict) and not whole
        table[key] = _laid_over(base[key], value, depth + 1) if merges else value
    return table


def _check(spec: Catalogue) -> None:
    for key, most in limits.ENTRIES.items():
        if len(getattr(spec, key)) > most:
            text = f"This has too many entries. Keep to {most}, counting the built-in ones."
            raise ContentError(Path(), (key,), text)
    for table, key in (("artillery", "shell_speed"), ("sound", "speed")):
        if getattr(getattr(spec, table), key) == 0:
            raise ContentError(Path(), (table, key), "Give a speed above 0.")


def _depth(table: Any, field: Field) -> int:
    """How much of the way to a field a file goes."""
    if field and isinstance(table, dict) and field[0] in table:
        return 1 + _depth(table[field[0]], field[1:])
    return 0
