"""Ways along the map's roads. The server's routes take the short way, which is often slower."""

import math
import zlib
from collections.abc import Callable
from functools import cached_property
from heapq import heappop, heappush
from typing import Final

from counterfire.orders import Point
from counterfire_protocol.briefing import Chart, GroundLook

Cell = tuple[int, int]

_AROUND: Final = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
_MOST_CELLS: Final = 20_000  # on a map with more road than this, roads hardly matter
_STRIDE: Final = 3


class Roads:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._towards: dict[Cell, dict[Cell, Cell]] = {}

    @cached_property
    def _ground(self) -> bytes:
        return zlib.decompress(self._chart["ground"])

    def look(self, point: Point) -> GroundLook:
        x, y = self._under(point)
        return self._chart["looks"][self._ground[y * self._chart["width"] + x]]

    @cached_property
    def cells(self) -> dict[Cell, Point]:
        """Each cell of road, with its middle."""
        chart = self._chart
        width, size = chart["width"], chart["cell"]
        roads = {index for index, look in enumerate(chart["looks"]) if look == "road"}
        found = [(i % width, i // width) for i, kind in enumerate(self._ground) if kind in roads]
        if len(found) > _MOST_CELLS:
            return {}
        return {(x, y): ((x + 0.5) * size, (y + 0.5) * size) for x, y in found}

    def way(
        self, start: Point, end: Point, toll: Callable[[Point], float] | None = None
    ) -> list[Point]:
        """Every cell from the road nearest `start` to that nearest `end`; none if they do not join.

        `toll` scales the length of the road at each place.
        """
        if not self.cells:
            return []
        cell, last = self._nearest(start), self._nearest(end)
        if toll is None and last not in self._towards:
            self._towards[last] = self._spread(last, lambda _: 1)
        onward = self._towards[last] if toll is None else self._spread(last, toll)
        if cell not in onward:
            return []
        way = [self.cells[cell]]
        while cell != last:
            cell = onward[cell]
            way.append(self.cells[cell])
        return way

    def corners(self, way: list[Point]) -> list[Point]:
        """The few places after its first at which a driver must steer to stay on a way."""
        corners = way[:1]
        for before, point in zip(way[::_STRIDE], way[_STRIDE::_STRIDE], strict=False):
            if not self._paved(corners[-1], point) and before != corners[-1]:
                corners.append(before)
        return corners[1:] + way[-1:]

    def _nearest(self, point: Point) -> Cell:
        if (under := self._under(point)) in self.cells:
            return under
        return min(self.cells, key=lambda cell: math.dist(point, self.cells[cell]))

    def _under(self, point: Point) -> Cell:
        return int(point[0] // self._chart["cell"]), int(point[1] // self._chart["cell"])

    def _paved(self, a: Point, b: Point) -> bool:
        """Nearly all of the line: clipping a verge costs less than a corner does."""
        steps = int(math.dist(a, b) // self._chart["cell"]) + 1
        line = (
            (a[0] + (b[0] - a[0]) * i / steps, a[1] + (b[1] - a[1]) * i / steps)
            for i in range(steps)
        )
        return sum(self._under(point) not in self.cells for point in line) <= 1

    def _spread(self, goal: Cell, toll: Callable[[Point], float]) -> dict[Cell, Cell]:
        """The next cell from each towards the goal. The crown of a road is the cheapest."""
        onward: dict[Cell, Cell] = {}
        queue = [(0.0, goal, goal)]
        while queue:
            cost, cell, parent = heappop(queue)
            if cell in onward:
                continue
            onward[cell] = parent
            beside = [n for dx, dy in _AROUND if (n := (cell[0] + dx, cell[1] + dy)) in self.cells]
            rate = toll(self.cells[cell]) * (2 - len(beside) / len(_AROUND))
            for other in beside:
                if other not in onward:
                    heappush(queue, (cost + rate * math.dist(cell, other), other, cell))
        return onward
