"""Units go round the minefields that are known, and raiders round the ground that may hold one."""

import math
from heapq import heappop, heappush
from itertools import pairwise
from typing import Final, NamedTuple

from counterfire import orders
from counterfire.bots.veteran import sapping
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, gap, middle, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, MoveTask, Unit

_BERTH: Final = 35 * METRE
_FILES: Final = 4  # side by side, so that one shell does not catch everyone at a corner
_FILES_APART: Final = 20 * METRE
_LOOK_AHEAD: Final = 700 * METRE
_PATIENCE_TURNS: Final = 12
_MOST_CORNERS: Final = 6


class _Patch(NamedTuple):
    """A rectangle to keep out of. `halves` are half its width and its depth."""

    middle: Point
    halves: Point
    field: Contact | None = None

    def holds(self, point: Point) -> bool:
        (x, y), (across, up) = self.middle, self.halves
        return abs(point[0] - x) < across and abs(point[1] - y) < up

    def crossing(self, a: Point, b: Point) -> tuple[float, float] | None:
        """The shares of the way from `a` to `b` at which a line enters it and leaves it."""
        enters, leaves = 0.0, 1.0
        for start, end, mid, half in zip(a, b, self.middle, self.halves, strict=True):
            run = (end - start) or 1e-9
            near, far = (mid - half - start) / run, (mid + half - start) / run
            enters, leaves = max(enters, min(near, far)), min(leaves, max(near, far))
            if enters >= leaves:
                return None
        return enters, leaves

    def corners(self, berth: float = _BERTH) -> list[Point]:
        (x, y), across, up = self.middle, self.halves[0] + berth, self.halves[1] + berth
        return [(x + dx, y + dy) for dx in (-across, across) for dy in (-up, up)]


def suspect(now: Situation) -> list[_Patch]:
    """The briefing tells whether there are minefields, and they are not laid around the goal."""
    side = max(kind["minefield"] for kind in now.types.values() if kind["forms"])
    if not side or now.goal is None or now.errand not in ("strike", "defend"):
        return []
    keeper = now.game.side if now.errand == "defend" else now.goal["side"] or 0
    home = centre(now.goal)
    patches = []
    for zone in now.briefing["sides"][keeper]["zones"]:
        across, up = zone["east"] - zone["west"] + side, zone["north"] - zone["south"] + side
        patches.append(_Patch(middle(zone), (across / 2, up / 2)))
    return [patch for patch in patches if not patch.holds(home)]


async def skirt(now: Situation, unit: Unit, planned: list[Order]) -> list[Order]:
    """The unit's orders, with a way round. With none, it waits for sappers or takes its chance."""
    patches = [patch for patch in _patches(now, unit) if not patch.holds(now.place(unit))]
    if not patches or now.kind(unit)["ceiling"] or now.game.window == 0:
        return planned
    route = await _route(now, unit, planned)
    crossed = _first_crossed(route, patches)
    if crossed is None:
        return planned
    beyond = _beyond(route, crossed, patches)
    others = [order for order in planned if order["kind"] != "move"]
    if beyond is None:
        return [orders.hold(unit), *others]
    way = _way_round(now, unit, beyond, patches)
    if way and len(way) <= _MOST_CORNERS:
        moves = await now.game.allowed([orders.move(unit, p) for p in [*way, route[-1]]])
        return others + [
            orders.move(unit, (move["x"], move["y"]), then=index > 0)
            for index, move in enumerate(moves)
            if move["kind"] == "move"
        ]
    if crossed.field:
        now.memory.obstacles.add(crossed.field.id)
        lifters = [other for other in now.units if sapping.tools(now, other)]
        waited = now.view.turn - now.memory.blocked.setdefault(crossed.field.id, now.view.turn)
        lifting = any(gap(other, crossed.field) < sapping.LIFTS_WITHIN for other in lifters)
        if lifting and waited < _PATIENCE_TURNS:
            return [orders.hold(unit), *others]
    return planned


def _first_crossed(route: list[Point], patches: list[_Patch]) -> _Patch | None:
    gone = 0.0
    for a, b in pairwise(route):
        length = math.dist(a, b)
        met = [(cut[0], i) for i, patch in enumerate(patches) if (cut := patch.crossing(a, b))]
        if met:
            share, index = min(met)
            return patches[index] if gone + share * length < _LOOK_AHEAD else None
        gone += length
    return None


def _beyond(route: list[Point], crossed: _Patch, patches: list[_Patch]) -> Point | None:
    """The first safe place on a route after it has left a field for good."""
    last = max(i for i, leg in enumerate(pairwise(route)) if crossed.crossing(*leg))
    a, b = route[last : last + 2]
    _, leaves = crossed.crossing(a, b) or (0, 0)
    edge = step(a, bearing(a, b), leaves * math.dist(a, b))
    onward = (p for leg in pairwise([edge, *route[last + 1 :]]) for p in along(*leg, _BERTH))
    return next((p for p in onward if not any(patch.holds(p) for patch in patches)), None)


def _patches(now: Situation, unit: Unit) -> list[_Patch]:
    lifting = sapping.tools(now, unit) and now.errand != "strike"
    patches = []
    for field in now.fields:
        half = now.field_side(field) / 2 + (0 if lifting else field.error.major)
        patches.append(_Patch(at(field), (half, half), field))
    if now.errand == "strike" and now.kind(unit)["soldier"]:
        patches += suspect(now)
    return patches


async def _route(now: Situation, unit: Unit, planned: list[Order]) -> list[Point]:
    """Where its orders, or else its plan, would take it."""
    moves = [order for order in planned if order["kind"] == "move"]
    if moves and not moves[0].get("then"):
        (told,) = await now.game.preview(moves[:1])
        flat = told["move"]["route"] if "move" in told else []
        flat += [figure for move in moves[1:] for figure in (move["x"], move["y"])]
    elif moves or any(order["kind"] == "hold" for order in planned):
        flat = []
    else:
        flat = [n for task in unit.plan if isinstance(task, MoveTask) for n in task.route]
    return [at(unit), *zip(flat[::2], flat[1::2], strict=True)]


def _way_round(now: Situation, unit: Unit, end: Point, patches: list[_Patch]) -> list[Point]:
    """The shortest by the patches' corners, or nothing."""
    barred = ("water",) if now.kind(unit)["soldier"] else ("water", "woods", "buildings")

    stride = now.briefing["chart"]["cell"] / 2

    def clear(a: Point, b: Point) -> bool:
        if any(patch.crossing(a, b) for patch in patches):
            return False
        return not any(now.roads.look(point) in barred for point in along(a, b, stride))

    near = [s for s in patches if math.dist(s.middle, end) < _LOOK_AHEAD]
    berth = _BERTH + unit.id % _FILES * _FILES_APART
    unvisited = {end, *(now.on_map(corner) for patch in near for corner in patch.corners(berth))}
    # A leg is looked at only once it is part of the most promising way.
    queue: list[tuple[float, float, list[Point]]] = [(0, 0, [at(unit)])]
    while queue:
        _, length, way = heappop(queue)
        if len(way) > 1 and not (way[-1] in unvisited and clear(way[-2], way[-1])):
            continue
        if way[-1] == end:
            return way[1:]
        unvisited.discard(way[-1])
        for point in unvisited:
            further = length + math.dist(way[-1], point)
            heappush(queue, (further + math.dist(point, end), further, [*way, point]))
    return []


def along(a: Point, b: Point, stride: float) -> list[Point]:
    count = int(math.dist(a, b) // stride) + 1
    return [
        (a[0] + (b[0] - a[0]) * i / count, a[1] + (b[1] - a[1]) * i / count)
        for i in range(1, count + 1)
    ]
