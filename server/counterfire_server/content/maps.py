"""Reads a map, and bounds the work of drawing it."""

from pathlib import Path
from typing import NamedTuple

from counterfire_engine.content.fields import Point
from counterfire_engine.content.library import Table
from counterfire_engine.content.scenario_spec import MapSpec
from counterfire_engine.world.landscape import cell_visits
from counterfire_engine.world.terrain import MAX_HEIGHT
from counterfire_protocol import METRE
from counterfire_server.content import images, limits
from counterfire_server.content.errors import ContentError, Field
from counterfire_server.content.faults import require_name, validate
from counterfire_server.content.files import entries, find


class Chart(NamedTuple):
    table: Table
    spec: MapSpec
    levels: list[int] | None
    ground: bytes | None


def read_map(file: Path, table: Table, grounds: list[str]) -> Chart:
    paths = {
        key: _beside(file, key, table[key])
        for key in ("image", "ground_image")
        if isinstance(table.get(key), str)
    }
    opened = {key: images.read_image(path) for key, path in paths.items()}
    if opened and "width" not in table and "height" not in table:
        width, height = next(iter(opened.values())).size
        if max(width, height) > 1024:
            text = "A map is at most 1,024 cells across. Set `width` and `height` to scale it down."
            raise ContentError(file, (next(iter(opened)),), text)
        table = table | {"width": width, "height": height}
    spec = validate(file, MapSpec, table)
    _check(file, spec, grounds)
    size = spec.width, spec.height
    levels = ground = None
    if spec.image is not None:
        levels = images.heights(paths["image"], opened["image"], size, spec.relief)
    if spec.ground_image is not None:
        legend = {grounds.index(name): bytes.fromhex(c[1:]) for name, c in spec.legend.items()}
        ground = images.ground(paths["ground_image"], opened["ground_image"], size, legend)
    return Chart(table, spec, levels, ground)


def require_on_map(file: Path, field: Field, point: Point, spec: MapSpec, *, edge: bool) -> None:
    """A line or a zone may end on the north or east `edge`, where nothing can stand."""
    east, north = spec.width * spec.cell, spec.height * spec.cell
    if point[0] >= east + edge or point[1] >= north + edge:
        text = f"This is off the map. Stay within [{east / METRE:g}, {north / METRE:g}]."
        raise ContentError(file, field, text)


def _beside(file: Path, key: str, name: str) -> Path:
    if not name or len(name) > 200 or not name.isprintable():
        raise ContentError(file, (key,), "Give the name of an image beside this file.")
    path = find(file.parent, name.replace("\\", "/"))
    if not path.exists():
        require_name(file, (key,), name, [other.name for other in entries(file.parent)])
    return path


def _check(file: Path, spec: MapSpec, grounds: list[str]) -> None:
    if spec.relief > MAX_HEIGHT:
        raise ContentError(file, ("relief",), f"Keep to {MAX_HEIGHT // METRE:,} metres.")
    if spec.image is not None and spec.relief == 0:
        raise ContentError(file, ("relief",), "Give the height of white in the image, in metres.")
    if (spec.ground_image is None) != (not spec.legend):
        text = 'Give `ground_image` and a legend like { open = "#ffffff" } together.'
        raise ContentError(file, ("legend",), text)
    if len(set(spec.legend.values())) < len(spec.legend):
        raise ContentError(file, ("legend",), "Give each ground a colour of its own.")
    for name in spec.legend:
        require_name(file, ("legend", name), name, grounds)
    for i, ridge in enumerate(spec.ridges):
        require_on_map(file, ("ridges", i, "start"), ridge.start, spec, edge=True)
        require_on_map(file, ("ridges", i, "end"), ridge.end, spec, edge=True)
    for i, strip in enumerate(spec.strips):
        require_name(file, ("strips", i, "ground"), strip.ground, grounds)
        for j, point in enumerate(strip.points):
            require_on_map(file, ("strips", i, "points", j), point, spec, edge=True)
    if (visits := cell_visits(spec)) > limits.CELL_VISITS:
        raise ContentError(
            file,
            ("strips" if spec.strips else "ridges",),
            f"Drawing the ridges and strips visits {visits:,} cells. Keep to "
            f"{limits.CELL_VISITS:,}: use fewer or narrower ones, or an image.",
        )
