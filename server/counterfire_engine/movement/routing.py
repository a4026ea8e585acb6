"""Finds a way: the straight line if it will do, otherwise a search of the region graph."""

from heapq import heappop, heappush
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.movement.going import Going
from counterfire_engine.movement.regions import Region
from counterfire_engine.world.geometry import clamp, distance

# Leaning on the distance still to go gives slightly longer routes for far less searching.
_HASTE_PERCENT: Final = 125
_VISIT_BITS: Final = 24
_CELLS_A_NODE: Final = 32  # checking this many cells of a line costs about as much as one node


@mypyc_attr(acyclic=True)
class Budget:
    """The nodes that one message may still search. Work is bounded by this, never by time."""

    def __init__(self, nodes: i64) -> None:
        self.nodes = nodes


@mypyc_attr(acyclic=True)
class _Visit:
    """A region entered at the middle of one cell, from the middle of the cell beside it."""

    def __init__(self, region: Region, x: i64, y: i64, cost: i64, before: "_Visit | None") -> None:
        self.region = region
        self.x = x
        self.y = y
        self.cost = cost
        self.before = before
        self.door_x = x
        self.door_y = y


def connected(going: Going, x0: i64, y0: i64, x1: i64, y1: i64) -> bool:
    start = going.regions.at(going.terrain.cell_at(x0, y0))
    goal = going.regions.at(going.terrain.cell_at(x1, y1))
    return start is not None and goal is not None and start.component == goal.component


def find_route(going: Going, x0: i64, y0: i64, x1: i64, y1: i64, budget: Budget) -> vec[i64]:
    """The corners between two connected points as x, y pairs; none if the budget runs out."""
    if going.straight(x0, y0, x1, y1):
        return vec[i64]([x0, y0, x1, y1])
    last = _search(going, x0, y0, x1, y1, budget)
    if last is None:
        return vec[i64]()
    points = vec[i64]([x1, y1])
    visit: _Visit | None = last
    while visit is not None:
        points = append(append(points, visit.x), visit.y)
        points = append(append(points, visit.door_x), visit.door_y)
        visit = visit.before
    # Each pass also reverses the points, and the second cuts the corners that the first left.
    return reverse(_tighten(going, _tighten(going, points, budget), budget))


def reverse(route: vec[i64]) -> vec[i64]:
    turned = vec[i64](capacity=len(route))
    i = len(route) - 2
    while i >= 0:
        turned = append(append(turned, route[i]), route[i + 1])
        i -= 2
    return turned


def _search(going: Going, x0: i64, y0: i64, x1: i64, y1: i64, budget: Budget) -> _Visit | None:
    terrain = going.terrain
    start = going.regions.at(terrain.cell_at(x0, y0))
    goal = going.regions.at(terrain.cell_at(x1, y1))
    assert start is not None
    visits = [_Visit(start, x0, y0, 0, None)]
    best: dict[Region, _Visit] = {start: visits[0]}
    frontier = [0]
    while frontier and budget.nodes > 0:
        visit = visits[heappop(frontier) & ((1 << _VISIT_BITS) - 1)]
        here = visit.region
        if here is goal:
            return visit
        if best[here] is not visit:
            continue
        budget.nodes -= 1
        for there in here.neighbours:
            # Cross the shared edge at its nearest cell.
            x = clamp(visit.x, terrain.middle(there.west), terrain.middle(there.east))
            y = clamp(visit.y, terrain.middle(there.south), terrain.middle(there.north))
            cost = visit.cost + distance(x - visit.x, y - visit.y)
            known = best.get(there)
            if known is not None and known.cost <= cost + terrain.cell:
                continue
            step = _Visit(there, x, y, cost, visit)
            step.door_x = clamp(x, terrain.middle(here.west), terrain.middle(here.east))
            step.door_y = clamp(y, terrain.middle(here.south), terrain.middle(here.north))
            best[there] = step
            estimate = cost + distance(x1 - x, y1 - y) * _HASTE_PERCENT // 100
            heappush(frontier, estimate << _VISIT_BITS | len(visits))
            visits.append(step)
    return None


def _tighten(going: Going, points: vec[i64], budget: Budget) -> vec[i64]:
    """The points in reverse, without those that a straight line can skip."""
    i = len(points) - 2
    x = points[i]
    y = points[i + 1]
    taut = vec[i64]([x, y])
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
