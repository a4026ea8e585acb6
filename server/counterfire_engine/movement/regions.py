"""A map's passable ground cut into rectangles. Any straight line inside one is passable."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from counterfire_engine.content.breathing import breathe
from counterfire_engine.movement.frontier import Frontier

# Larger rectangles make a smaller graph but rougher routes.
_MOST_CELLS: Final = 12
NO_REGION: Final = -1


@mypyc_attr(acyclic=True)
class Region:
    """Columns `west` to `east` and rows `south` to `north`, inclusive."""

    def __init__(self, index: i64, west: i64, south: i64, east: i64, north: i64) -> None:
        # The marks of the latest search to reach it. They are kept here so that none allocates.
        self.search: i64 = 0
        self.closed = False
        self.cost: i64 = 0
        self.x: i64 = 0
        self.y: i64 = 0
        self.before: i64 = NO_REGION

        self.west = west
        self.south = south
        self.east = east
        self.north = north
        self.index = index
        self.component: i64 = NO_REGION
        self.neighbours = vec[i64]()

    def enter(self, search: i64, x: i64, y: i64, cost: i64, before: i64) -> None:
        self.search = search
        self.closed = False
        self.x = x
        self.y = y
        self.cost = cost
        self.before = before


class Regions:
    def __init__(self, width: i64, height: i64, pace: bytes) -> None:
        self._width = width
        self._pace = pace
        self.searches: i64 = 0
        self.frontier = Frontier()
        self._owner = vec[i32]([NO_REGION] * len(pace))
        self.all = vec[Region]()
        for south in range(height):
            breathe()
            for west in range(width):
                if self._free(south * width + west):
                    self._cut(west, south, height)
        for region in self.all:
            breathe()
            if region.east + 1 < width:
                for row in range(region.south, region.north + 1):
                    self._join(region, row * width + region.east + 1)
            if region.north + 1 < height:
                for column in range(region.west, region.east + 1):
                    self._join(region, (region.north + 1) * width + column)
        for region in self.all:
            if region.component == NO_REGION:
                self._flood(region)

    def at(self, cell: i64) -> Region | None:
        index = i64(self._owner[cell])
        return None if index == NO_REGION else self.all[index]

    def _free(self, cell: i64) -> bool:
        return self._pace[cell] > 0 and self._owner[cell] == NO_REGION

    def _row_free(self, row: i64, west: i64, east: i64) -> bool:
        return all(self._free(row * self._width + column) for column in range(west, east + 1))

    def _cut(self, west: i64, south: i64, height: i64) -> None:
        width = self._width
        east = west
        while east + 1 < width and east + 1 - west < _MOST_CELLS:
            if not self._free(south * width + east + 1):
                break
            east += 1
        north = south
        while north + 1 < height and north + 1 - south < _MOST_CELLS:
            if not self._row_free(north + 1, west, east):
                break
            north += 1
        region = Region(len(self.all), west, south, east, north)
        self.all = append(self.all, region)
        for row in range(south, north + 1):
            for column in range(west, east + 1):
                self._owner[row * width + column] = i32(region.index)

    def _join(self, region: Region, cell: i64) -> None:
        other = self.at(cell)
        if other is not None and other.index not in region.neighbours:
            region.neighbours = append(region.neighbours, other.index)
            other.neighbours = append(other.neighbours, region.index)

    def _flood(self, start: Region) -> None:
        start.component = start.index
        waiting = [start]
        while waiting:
            breathe()
            for index in waiting.pop().neighbours:
                region = self.all[index]
                if region.component == NO_REGION:
                    region.component = start.index
                    waiting.append(region)
