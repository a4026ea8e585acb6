"""Finds a way: the straight line if it will do, otherwise a search of the region graph."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.movement.going import Going
from counterfire_engine.movement.regions import NO_REGION, Region
from counterfire_engine.world.geometry import clamp, distance, square

# Leaning on the distance still to go gives slightly longer routes for far less searching.
_HASTE_PERCENT: Final = 150
_INDEX_BITS: Final = 20
_LANES_ACROSS: Final = 64
LANES: Final = _LANES_ACROSS * _LANES_ACROSS
_NEAR_CELLS: Final = 16
_CELLS_A_NODE: Final = 32  # checking this many cells of a line costs about as much as one node


@mypyc_attr(acyclic=True)
class Budget:
    """The nodes that one message may still search. Work is bounded by this, never by time."""

    def __init__(self, nodes: i64) -> None:
        self.nodes = nodes


def connected(going: Going, x0: i64, y0: i64, x1: i64, y1: i64) -> bool:
    start = going.regions.at(going.terrain.cell_at(x0, y0))
    goal = going.regions.at(going.terrain.cell_at(x1, y1))
    return start is not None and goal is not None and start.component == goal.component


def nearest_reachable(
    going: Going, x0: i64, y0: i64, x1: i64, y1: i64, budget: Budget
) -> tuple[i64, i64]:
    """The goal, shifted by whole cells until there is a way to it; or as it is, if none is near."""
    if going.allows(x1, y1) and connected(going, x0, y0, x1, y1):
        return x1, y1
    terrain = going.terrain
    size = terrain.cell
    best: tuple[i64, i64] = (x1, y1)
    least: i64 = 2 * _NEAR_CELLS * _NEAR_CELLS + 1
    budget.nodes -= (2 * _NEAR_CELLS) ** 2 // _CELLS_A_NODE
    start = going.regions.at(terrain.cell_at(x0, y0))
    if start is None:
        return best
    east = x1 // size
    north = y1 // size
    for row in range(max(-north, -_NEAR_CELLS), min(terrain.height - north, _NEAR_CELLS + 1)):
        for column in range(max(-east, -_NEAR_CELLS), min(terrain.width - east, _NEAR_CELLS + 1)):
            if square(column, row) < least:
                region = going.regions.at((north + row) * terrain.width + east + column)
                if region is not None and region.component == start.component:
                    best = (x1 + column * size, y1 + row * size)
                    least = square(column, row)
    return best


def find_route(
    going: Going, x0: i64, y0: i64, x1: i64, y1: i64, lane: i64, budget: Budget
) -> vec[i64]:
    """The corners of a route as x, y pairs; none if there is no way, or the budget runs out.

    A unit's secret `lane` sets where in its cell each corner lies. Were that the middle, an enemy
    who watched the unit turn could work out the error of its contact.
    """
    if going.straight(x0, y0, x1, y1):
        return vec[i64]([x0, y0, x1, y1])
    if not connected(going, x0, y0, x1, y1):
        return vec[i64]()
    region = _search(going, x0, y0, x1, y1, budget)
    if region is None:
        return vec[i64]()
    terrain = going.terrain
    points = vec[i64]([x1, y1], capacity=48)
    while region.before != NO_REGION:
        # The cell by which the region was entered, then the one beside it in the region before.
        x = region.x
        y = region.y
        region = going.regions.all[region.before]
        points = append(append(points, x), y)
        points = append(points, clamp(x, terrain.middle(region.west), terrain.middle(region.east)))
        points = append(
            points, clamp(y, terrain.middle(region.south), terrain.middle(region.north))
        )
    size = terrain.cell
    for i in range(2, len(points)):
        across = lane % _LANES_ACROSS if i % 2 else lane // _LANES_ACROSS
        points[i] = points[i] // size * size + across * size // _LANES_ACROSS
    points = append(append(points, x0), y0)
    # Each pass also reverses the points, and the second cuts the corners that the first left.
    return reverse(_tighten(going, _tighten(going, points, budget), budget))


def reverse(route: vec[i64]) -> vec[i64]:
    turned = vec[i64](capacity=len(route))
    i = len(route) - 2
    while i >= 0:
        turned = append(append(turned, route[i]), route[i + 1])
        i -= 2
    return turned


def _search(going: Going, x0: i64, y0: i64, x1: i64, y1: i64, budget: Budget) -> Region | None:
    """A*. It leaves its marks on the regions, from which the caller reads the way back."""
    terrain = going.terrain
    regions = going.regions
    start = regions.at(terrain.cell_at(x0, y0))
    goal = regions.at(terrain.cell_at(x1, y1))
    assert start is not None
    regions.searches += 1
    search = regions.searches
    start.enter(search, x0, y0, 0, NO_REGION)
    frontier = regions.frontier
    frontier.size = 0
    frontier.push(start.index)
    while frontier.size > 0 and budget.nodes > 0:
        here = regions.all[frontier.pop() & ((1 << _INDEX_BITS) - 1)]
        if here is goal:
            return here
        if here.closed:
            continue
        here.closed = True
        budget.nodes -= 1
        for index in here.neighbours:
            there = regions.all[index]
            if there.search == search and (there.closed or there.cost <= here.cost + terrain.cell):
                continue
            # Cross the shared edge at its nearest cell.
            x = clamp(here.x, terrain.middle(there.west), terrain.middle(there.east))
            y = clamp(here.y, terrain.middle(there.south), terrain.middle(there.north))
            cost = here.cost + distance(x - here.x, y - here.y)
            if there.search != search or cost + terrain.cell < there.cost:
                there.enter(search, x, y, cost, here.index)
                estimate = cost + distance(x1 - x, y1 - y) * _HASTE_PERCENT // 100
                frontier.push(estimate << _INDEX_BITS | index)
    return None


def _tighten(going: Going, points: vec[i64], budget: Budget) -> vec[i64]:
    """The points in reverse, without those that a straight line can skip."""
    i = len(points) - 2
    x = points[i]
    y = points[i + 1]
    taut = vec[i64]([x, y], capacity=16)
    while i > 2:
        i -= 2
        next_x = points[i - 2]
        next_y = points[i - 1]
        budget.nodes -= distance(next_x - x, next_y - y) // (going.terrain.cell * _CELLS_A_NODE)
        if not going.straight(x, y, next_x, next_y):
            x = points[i]
            y = points[i + 1]
            taut = append(append(taut, x), y)
    return append(append(taut, points[0]), points[1])
