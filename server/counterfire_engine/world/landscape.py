"""Draws a map's heights and ground from its description."""

from typing import Final

from librt.strings import BytesWriter, write_u16_le
from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.content.breathing import breathe
from counterfire_engine.content.fields import Point
from counterfire_engine.content.scenario_spec import MapSpec
from counterfire_engine.world.geometry import clamp, distance, scramble, square
from counterfire_engine.world.terrain import MAX_HEIGHT

_FULL: Final = 4096  # the scale of noise and of blending
_OCTAVES: Final = 3
_WOOD_CELLS: Final = 12


def draw_landscape(
    spec: MapSpec, grounds: list[str], given: list[int] | None = None, painted: bytes | None = None
) -> tuple[bytes, bytes]:
    """The two layers of a `Terrain`, over the heights and ground of the map's images, if any."""
    count = spec.width * spec.height
    levels = _hills(spec) if given is None else vec[i64](given)
    for ridge in spec.ridges:
        for cell, gap in _near(spec, [ridge.start, ridge.end], ridge.radius).items():
            levels[cell] += ridge.height * _ease(_FULL - gap * _FULL // ridge.radius) // _FULL

    ground = bytearray(painted or bytes([grounds.index("open")]) * count)
    if spec.woods_percent:
        growth = _noise(spec, spec.seed + 100, _WOOD_CELLS)
        _fill_lowest(growth, spec.woods_percent, ground, grounds.index("woods"))
    if spec.water_percent:
        _fill_lowest(levels, spec.water_percent, ground, grounds.index("water"))
    for strip in spec.strips:
        for cell in _near(spec, strip.points, strip.radius):
            twin = min(cell, count - 1 - cell) if spec.symmetric else cell
            if scramble(spec.seed, twin, 0) % 100 < strip.density:
                ground[cell] = grounds.index(strip.ground)

    heights = BytesWriter()
    for cell in range(count):
        level: int = clamp(levels[cell], 0, MAX_HEIGHT)
        write_u16_le(heights, level)
    return heights.getvalue(), bytes(ground)


def cell_visits(spec: MapSpec) -> int:
    """The work of drawing the ridges and strips, without doing it."""
    lines = [([ridge.start, ridge.end], ridge.radius) for ridge in spec.ridges]
    lines += [(strip.points, strip.radius) for strip in spec.strips]
    visits = 0
    for points, radius in lines:
        for (x0, y0), (x1, y1) in zip(points, points[1:] or points, strict=False):
            rows = _span(y0, y1, radius, spec.cell, spec.height)
            visits += len(rows) * len(_span(x0, x1, radius, spec.cell, spec.width))
    return visits


def _hills(spec: MapSpec) -> vec[i64]:
    count = spec.width * spec.height
    levels = _noise(spec, spec.seed, spec.hill_cells) if spec.relief else vec[i64]([0] * count)
    relief: i64 = spec.relief
    for cell in range(count):
        levels[cell] = levels[cell] * relief // _FULL
    return levels


def _fill_lowest(values: vec[i64], percent: int, ground: bytearray, kind: int) -> None:
    """Lay ground over the lowest cells, and level them as a lake would be."""
    line = _ranked(values, len(ground) * percent // 100)
    for cell in range(len(ground)):
        if values[cell] < line:
            values[cell] = line
            ground[cell] = kind


def _ranked(values: vec[i64], rank: i64) -> i64:
    """`sorted(values)[rank]`, by halving the range, since a sort cannot stop to breathe."""
    low: i64 = min(values)
    high: i64 = max(values)
    while low < high:
        breathe()
        middle = (low + high) // 2
        within: i64 = 0
        for value in values:
            if value <= middle:
                within += 1
        if within > rank:
            high = middle
        else:
            low = middle + 1
    return low


def _near(spec: MapSpec, points: list[Point], radius: int) -> dict[int, int]:
    """The cells within a radius of a line of points, each with its distance from the line."""
    size = spec.cell
    gaps: dict[int, int] = {}
    for (x0, y0), (x1, y1) in zip(points, points[1:] or points, strict=False):
        breathe()
        length = max(1, square(x1 - x0, y1 - y0))
        for row in _span(y0, y1, radius, size, spec.height):
            for column in _span(x0, x1, radius, size, spec.width):
                dx = column * size + size // 2 - x0
                dy = row * size + size // 2 - y0
                along = clamp((dx * (x1 - x0) + dy * (y1 - y0)) * _FULL // length, 0, _FULL)
                gap = distance(dx - (x1 - x0) * along // _FULL, dy - (y1 - y0) * along // _FULL)
                cell = row * spec.width + column
                if gap <= gaps.get(cell, radius):
                    gaps[cell] = gap
                    if spec.symmetric:
                        gaps[spec.width * spec.height - 1 - cell] = gap
    return gaps


def _span(a: int, b: int, radius: int, size: int, cells: int) -> range:
    return range(max(0, (min(a, b) - radius) // size), min(cells, (max(a, b) + radius) // size + 1))


def _noise(spec: MapSpec, seed: i64, period: i64) -> vec[i64]:
    """Smooth values from 0 to `_FULL`, with features about `period` cells across."""
    width: i64 = spec.width
    count: i64 = width * spec.height
    values = vec[i64]([0] * count)
    for octave in range(_OCTAVES):
        breathe()
        step = period >> octave
        across = width // step + 2
        corners = vec[i64](
            [
                scramble(seed, corner, octave) % _FULL
                for corner in range(across * (spec.height // step + 2))
            ]
        )
        eased = vec[i64]([_ease(i * _FULL // step) for i in range(step)])
        for cell in range(count):
            row = cell // width
            column = cell - row * width
            corner = row // step * across + column // step
            t = eased[column % step]
            south = corners[corner] * (_FULL - t) + corners[corner + 1] * t
            north = corners[corner + across] * (_FULL - t) + corners[corner + across + 1] * t
            t = eased[row % step]
            values[cell] += (south * (_FULL - t) + north * t) // (_FULL * _FULL) >> octave
    if spec.symmetric:
        for cell in range((count + 1) // 2):
            both = values[cell] + values[count - 1 - cell]
            values[cell] = both
            values[count - 1 - cell] = both
    low: i64 = min(values)
    span: i64 = max(values) - low + 1
    for cell in range(count):
        values[cell] = (values[cell] - low) * _FULL // span
    return values


def _ease(t: i64) -> i64:
    return t * t * (3 * _FULL - 2 * t) // (_FULL * _FULL)
