"""Lays a host's catalogue files over the built-in catalogue."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, NamedTuple

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import Table, builtin_catalogue
from counterfire_engine.content.workshop.appraisal import BadDesign
from counterfire_engine.content.workshop.stock import stocked, undesigned
from counterfire_server.content import limits
from counterfire_server.content.designs import field_of, read_design, require_sound
from counterfire_server.content.errors import ContentError, Field
from counterfire_server.content.faults import validate
from counterfire_server.content.files import read_table

# In an entry these are given whole, since their order and what they leave out both matter.
_WHOLE: Final = {"bands", "direct", "pace"}


class Rules(NamedTuple):
    table: Table
    spec: Catalogue


def read_catalogue(files: list[Path], designs: dict[str, Path] | None = None) -> Rules:
    """The files are checked together, so that one can name what another adds."""
    designs = designs or {}
    layers = {file: read_table(file) for file in files}
    table, parts = _parts(layers, designs)
    added = {}
    for key, file in designs.items():
        if key in undesigned(builtin_catalogue())["units"] or key in table["workshop"]["chassis"]:
            raise ContentError(file, (), f"There is a unit type {key!r} already. Rename this file.")
        added[key] = read_design(file)
        require_sound(file, added[key], parts)
    table["designs"] = table["designs"] | added
    parts = parts.model_copy(update={"designs": parts.designs | added})
    with _blaming(layers):
        try:
            spec = validate(Path(), Catalogue, stocked(table, parts))
        except BadDesign as error:
            first = error.breaches[0]
            raise ContentError(Path(), field_of(first), first["text"]) from None
        _check(spec)
    return Rules(table, spec)


def read_parts(files: list[Path], designs: Iterable[str]) -> Catalogue:
    """What a design is checked against, whatever is wrong with the `designs` beside it."""
    return _parts({file: read_table(file) for file in files}, designs)[1]


def _parts(layers: dict[Path, Table], designs: Iterable[str]) -> tuple[Table, Catalogue]:
    table = builtin_catalogue()
    whole = list(undesigned(table)["units"])
    for layer in layers.values():
        table = _laid_over(table, layer, 0)
    with _blaming(layers):
        parts = validate(Path(), Catalogue, undesigned(table, designs))
        if taken := [key for key in parts.designs if key in whole]:
            text = "There is a unit type of this name already. Pick another."
            raise ContentError(Path(), ("designs", taken[0]), text)
    return table, parts


@contextmanager
def _blaming(layers: dict[Path, Table]) -> Iterator[None]:
    try:
        yield
    except ContentError as error:
        field = error.field
        culprit = max(reversed(layers), key=lambda f: _depth(layers[f], field), default=Path())
        raise ContentError(culprit, field, error.text) from None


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
