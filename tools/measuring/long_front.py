"""Host content for the reference battle ten times over, along one front on ten times the area.

Each sector has the reference's forces, zones and objective, on a copy of the ground around them.
Every other copy is mirrored, so that the hills meet without a cliff.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from counterfire_engine.content.library import Table, builtin_catalogue, pin_builtin, tables
from counterfire_protocol import METRE
from counterfire_protocol.codec import unpack

NAME = "long-front"
SECTORS = 10

_ROWS = 102  # to a sector: the tallest map has 1,024
_WHITE = 0xFFFF


def write_long_front(folder: Path) -> None:
    reference = tables("scenarios")["reference"]
    width, height, cell, heights, ground = unpack(pin_builtin("reference"))["terrain"]
    first_row, metres = (height - _ROWS) // 2, cell // METRE
    size = -(-width * height // _ROWS), _ROWS * SECTORS
    cells = [
        (first_row + _folded(row, _ROWS)) * width + _folded(column, width)
        for row in range(size[1])
        for column in range(size[0])
    ]
    grounds = list(builtin_catalogue()["grounds"])
    relief = tables("maps")[reference["map"]]["relief"]
    levels = [level * _WHITE // (relief * METRE) for level in memoryview(heights).cast("H")]

    def northing(y: int, sector: int) -> int:
        into = y - first_row * metres
        return sector * _ROWS * metres + (_ROWS * metres - into if sector % 2 else into)

    for part in "maps", "scenarios":
        (folder / part).mkdir()
    _draw(folder / "maps" / "heights.png", "I;16", size, [levels[cell] for cell in cells])
    _draw(folder / "maps" / "ground.png", "L", size, [ground[cell] for cell in cells])
    chart = {"cell": metres, "relief": relief, "image": "heights.png", "ground_image": "ground.png"}
    chart["legend"] = {name: "#" + f"{grey:02x}" * 3 for grey, name in enumerate(grounds)}
    _write(folder / "maps" / f"{NAME}.toml", chart)
    _write(folder / "scenarios" / f"{NAME}.toml", _in_sectors(reference, northing))


def _in_sectors(reference: Table, northing: Callable[[int, int], int]) -> Table:
    sectors = range(SECTORS)

    def moved(zone: Table, sector: int) -> Table:
        (west, low), (east, high) = zone["south_west"], zone["north_east"]
        south, north = sorted([northing(low, sector), northing(high, sector)])
        return {"south_west": [west, south], "north_east": [east, north]}

    sides = [
        {
            "name": side["name"],
            "zones": {f"{k} {n}": moved(z, n) for n in sectors for k, z in side["zones"].items()},
            "forces": [f | {"zone": f"{f['zone']} {n}"} for n in sectors for f in side["forces"]],
        }
        for side in reference["sides"]
    ]
    objectives = [
        place | {"name": f"{place['name']} {n}", "at": [x, northing(y, n)]}
        for n in sectors
        for place in reference["objectives"]
        for x, y in [place["at"]]
    ]
    return reference | {"map": NAME, "sides": sides, "objectives": objectives}


def _folded(place: int, length: int) -> int:
    copy, into = divmod(place, length)
    return length - 1 - into if copy % 2 else into


def _draw(file: Path, mode: str, size: tuple[int, int], values: list[int]) -> None:
    image = Image.new(mode, size)
    image.putdata(values)
    ImageOps.flip(image).save(file)  # cells are numbered from the south


def _write(file: Path, table: Table) -> None:
    file.write_text("".join(f"{key} = {_toml(value)}\n" for key, value in table.items()))


def _toml(value: Any) -> str:
    """Apart from its tables, this much of TOML is JSON."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)
