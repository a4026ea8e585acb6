"""A host's content at the largest size that is allowed, and at a tenth of that."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, NamedTuple

from PIL import Image, ImageDraw

from counterfire_protocol import METRE

CELL_M: Final = 50
_CORNER: Final = 40  # cells across a zone, and across the island
_LANE: Final = 4  # cells from one wall of the maze to the next


class Size(NamedTuple):
    cells: int
    units: int

    def __str__(self) -> str:
        return f"{self.cells:,} cells across, {self.units:,} units"

    def far_corner(self) -> tuple[int, int]:
        return (_middle(self.cells - _CORNER // 2),) * 2

    def island(self) -> tuple[int, int]:
        return _middle(self.cells - _CORNER // 2), _middle(_CORNER // 2)


SIZES: Final = Size(324, 100), Size(1024, 1000)

_HILLS: Final = "seed = 6\nrelief = 170\nhill_cells = 24\nwoods_percent = 10\nwater_percent = 5\n"
_LEGEND: Final = 'legend = { open = "#ffffff", water = "#000000" }\n'
_FORCES: Final = {"howitzer": 2, "gun-car": 3, "scout-car": 3, "spotter": 2}  # in ten


@contextmanager
def own_content(kind: str) -> Iterator[Path]:
    """A scenario of `hills`, or of a `maze`, for each size: `hills-324`, say."""
    with tempfile.TemporaryDirectory() as name:
        maps, scenarios = Path(name, "maps"), Path(name, "scenarios")
        maps.mkdir()
        scenarios.mkdir()
        for size in SIZES:
            stem = f"{kind}-{size.cells}"
            chart = f"width = {size.cells}\nheight = {size.cells}\ncell = {CELL_M}\n"
            if kind == "maze":
                _maze(size.cells).save(maps / f"{stem}.png")
            chart += f'ground_image = "{stem}.png"\n{_LEGEND}' if kind == "maze" else _HILLS
            (maps / f"{stem}.toml").write_text(chart)
            (scenarios / f"{stem}.toml").write_text(_scenario(stem, size, kind == "maze"))
        yield Path(name)


def _middle(cell: int) -> int:
    return (cell * CELL_M + CELL_M // 2) * METRE


def _scenario(chart: str, size: Size, far_apart: bool) -> str:
    text = f'title = "Timed"\ntext = "Timed"\nmap = "{chart}"\nwindow_turns = 1\nturn_limit = 99\n'
    for side, first in ("West", 0), ("East", size.cells - _CORNER if far_apart else _CORNER):
        low, high = [first * CELL_M] * 2, [(first + _CORNER) * CELL_M] * 2
        text += f'[[sides]]\nname = "{side}"\n'
        text += f"zones.Corner = {{ south_west = {low}, north_east = {high} }}\n"
        for kind, share in _FORCES.items():
            text += f'[[sides.forces]]\ntype = "{kind}"\ncallsign = "{kind}"\nzone = "Corner"\n'
            text += f"count = {size.units * share // 10}\n"
    return text


def _maze(cells: int) -> Image.Image:
    """Lanes in water, dug depth first. Two corners are cleared, and a third has an island."""
    image = Image.new("RGB", (cells, cells), "black")
    pen, dice = ImageDraw.Draw(image), random.Random(0)
    undug = {(x, y) for x in range(0, cells, _LANE) for y in range(0, cells, _LANE)}
    undug -= {(x, y) for x, y in undug if min(x, y) >= cells - _CORNER - _LANE}
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        beside = (x + _LANE, y), (x - _LANE, y), (x, y + _LANE), (x, y - _LANE)
        if ways := [way for way in beside if way in undug]:
            trail.append(way := dice.choice(ways))
            undug.remove(way)
            (west, east), (north, south) = sorted((x, way[0])), sorted((y, way[1]))
            pen.rectangle((west, north, east + _LANE - 2, south + _LANE - 2), "white")
        else:
            trail.pop()
    far = cells - _CORNER
    for west, north in (0, far), (far, 0), (far, far):
        pen.rectangle((west, north, west + _CORNER - 1, north + _CORNER - 1), "white")
    return image
