"""The clear ways through a star map's asteroids, which both fleets can read off the chart."""

import math
from itertools import groupby
from typing import Final, NamedTuple

from counterfire.bots.veteran.roads import Roads
from counterfire.orders import Point
from counterfire_protocol.briefing import Chart

_CUTS: Final = 24
_BELT_SHARE: Final = 0.3  # of a line across the way; fewer asteroids than this are no belt
_LEAST_SQUARES: Final = 3


class Lane(NamedTuple):
    middle: Point
    heading: float
    width: float

    def at(self, along: float, across: float = 0) -> Point:
        east, north = math.sin(self.heading), math.cos(self.heading)
        x, y = self.middle
        return x + along * east + across * north, y + along * north - across * east

    def along(self, point: Point) -> float:
        """Negative short of its narrows."""
        dx, dy = point[0] - self.middle[0], point[1] - self.middle[1]
        return dx * math.sin(self.heading) + dy * math.cos(self.heading)

    def aside(self, point: Point) -> float:
        return math.dist(point, self.at(self.along(point)))


def find(chart: Chart, roads: Roads, start: Point, end: Point) -> list[Lane]:
    """The gaps in the most obstructed line across the way; with no belt, the straight way."""
    cell, heading = chart["cell"], math.atan2(end[0] - start[0], end[1] - start[1])
    axis = Lane(start, heading, 0)
    span = max(chart["width"], chart["height"])

    def cut(along: float) -> list[tuple[Point, bool]]:
        line = (axis.at(along, cell * i) for i in range(-span, span))
        east, north = chart["width"] * cell, chart["height"] * cell
        return [
            (p, roads.look(p) == "woods") for p in line if 0 <= p[0] < east and 0 <= p[1] < north
        ]

    length = math.dist(start, end)
    cuts = [cut(length * i / _CUTS) for i in range(1, _CUTS)]
    belt = max(cuts, key=lambda line: sum(rock for _, rock in line))
    gaps = [[p for p, _ in run] for rock, run in groupby(belt, lambda pair: pair[1]) if not rock]
    lanes = [
        Lane(gap[len(gap) // 2], heading, len(gap) * cell)
        for gap in gaps
        if len(gap) >= _LEAST_SQUARES
    ]
    if lanes and sum(rock for _, rock in belt) > _BELT_SHARE * len(belt):
        return lanes
    return [Lane(axis.at(length / 2), heading, 4 * _LEAST_SQUARES * cell)]


def nearest(lanes: list[Lane], point: Point) -> Lane:
    return min(lanes, key=lambda lane: math.dist(lane.middle, point))
