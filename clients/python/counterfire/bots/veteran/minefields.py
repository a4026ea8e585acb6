"""Own minefields go across the enemy's likely ways. Own units go round those that are known."""

import math
from heapq import heappop, heappush
from itertools import pairwise
from typing import Final, NamedTuple

from counterfire import orders
from counterfire.bots.veteran import sapping
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, gap, middle, step, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, MoveTask, Unit

_WAYS_TRIED: Final = 6
_SAMPLES: Final = 100
_NARROWS: Final = 250 * METRE
_BERTH: Final = 35 * METRE
_LOOK_AHEAD: Final = 700 * METRE
_MOST_CORNERS: Final = 6
_SOLDIERS_GUESS: Final = 90 * METRE  # half the side of a field that is known only by a burst


class _Square(NamedTuple):
    middle: Point
    half: float
    field: Contact | None

    def holds(self, point: Point) -> bool:
        return max(abs(point[0] - self.middle[0]), abs(point[1] - self.middle[1])) < self.half

    def crossing(self, a: Point, b: Point) -> tuple[float, float] | None:
        """The shares of the way from `a` to `b` at which a line enters it and leaves it."""
        enters, leaves = 0.0, 1.0
        for start, end, mid in zip(a, b, self.middle, strict=True):
            run = (end - start) or 1e-9
            near, far = (mid - self.half - start) / run, (mid + self.half - start) / run
            enters, leaves = max(enters, min(near, far)), min(leaves, max(near, far))
            if enters >= leaves:
                return None
        return enters, leaves

    def corners(self) -> list[Point]:
        out = (self.half + _BERTH) * math.sqrt(2)
        return [step(self.middle, math.pi * (i / 2 + 0.25), out) for i in range(4)]


async def lay(now: Situation) -> list[Order]:
    """Narrows between waters first, and never one field on another."""
    planned: list[Order] = []
    laid: list[Point] = []
    for unit in now.units if now.game.window == 0 else []:
        side = now.kind(unit)["minefield"]
        if not side or now.kind(unit)["ship"]:
            continue
        places = [
            place
            for _ in range(_WAYS_TRIED)
            for place in _likely_way(now)
            if within(place, now.zone(unit)) and all(math.dist(place, p) > side for p in laid)
        ]
        places = now.dice.sample(places, min(len(places), 2 * _WAYS_TRIED))
        places.sort(key=lambda place: not _narrow(now, place))
        planned += await now.deploy(unit, places)
        laid.append(now.place(unit))
    return planned


def _likely_way(now: Situation) -> list[Point]:
    """Those who steal up on a place keep off the roads."""
    start = now.anywhere(now.enemy_zone)
    goals = [centre(place) for place in now.briefing["objectives"]]
    end = min(
        goals, key=lambda goal: math.dist(goal, start), default=middle(now.zone(now.units[0]))
    )
    by_road = [] if now.errand == "defend" else now.roads.way(start, end)
    return by_road or _along(start, end, math.dist(start, end) / _SAMPLES + 1)


def _narrow(now: Situation, place: Point) -> bool:
    around = (step(place, i * math.pi / 6, _NARROWS) for i in range(12))
    return any(now.roads.look(now.on_map(point)) == "water" for point in around)


async def skirt(now: Situation, unit: Unit, planned: list[Order]) -> list[Order]:
    """The unit's orders, with a way round. With none, it waits for sappers or takes its chance."""
    squares = [square for square in _squares(now, unit) if not square.holds(at(unit))]
    if not squares or now.kind(unit)["ceiling"] or now.game.window == 0:
        return planned
    route = await _route(now, unit, planned)
    crossed = _first_crossed(route, squares)
    if crossed is None:
        return planned
    beyond = _beyond(route, crossed, squares)
    others = [order for order in planned if order["kind"] != "move"]
    if beyond is None:
        return [orders.hold(unit), *others]
    way = _way_round(now, unit, beyond, squares)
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
        if any(gap(other, crossed.field) < sapping.LIFTS_WITHIN for other in lifters):
            return [orders.hold(unit), *others]
    return planned


def _first_crossed(route: list[Point], squares: list[_Square]) -> _Square | None:
    gone = 0.0
    for a, b in pairwise(route):
        length = math.dist(a, b)
        met = [(cut[0], i) for i, square in enumerate(squares) if (cut := square.crossing(a, b))]
        if met:
            share, index = min(met)
            return squares[index] if gone + share * length < _LOOK_AHEAD else None
        gone += length
    return None


def _beyond(route: list[Point], crossed: _Square, squares: list[_Square]) -> Point | None:
    """The first safe place on a route after it has left a field for good."""
    last = max(i for i, leg in enumerate(pairwise(route)) if crossed.crossing(*leg))
    a, b = route[last : last + 2]
    _, leaves = crossed.crossing(a, b) or (0, 0)
    edge = step(a, bearing(a, b), leaves * math.dist(a, b))
    onward = (p for leg in pairwise([edge, *route[last + 1 :]]) for p in _along(*leg, _BERTH))
    return next((p for p in onward if not any(square.holds(p) for square in squares)), None)


def _squares(now: Situation, unit: Unit) -> list[_Square]:
    lifting = sapping.tools(now, unit) and now.errand != "strike"
    squares = [
        _Square(at(field), now.field_side(field) / 2 + (0 if lifting else field.error.major), field)
        for field in now.fields
    ]
    objective = now.objective(unit)
    if now.kind(unit)["soldier"] and objective and not squares:
        for burst in now.memory.blown_up:  # it was on the way in, so the field lies beyond
            guess = step(burst, bearing(burst, centre(objective)), _SOLDIERS_GUESS * 2 / 3)
            if math.dist(guess, centre(objective)) > _SOLDIERS_GUESS + objective["radius"]:
                squares.append(_Square(guess, _SOLDIERS_GUESS, None))
    return squares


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


def _way_round(now: Situation, unit: Unit, end: Point, squares: list[_Square]) -> list[Point]:
    """The shortest by the squares' corners, or nothing."""
    barred = ("water",) if now.kind(unit)["soldier"] else ("water", "woods", "buildings")

    stride = now.briefing["chart"]["cell"] / 2

    def clear(a: Point, b: Point) -> bool:
        if any(square.crossing(a, b) for square in squares):
            return False
        return not any(now.roads.look(point) in barred for point in _along(a, b, stride))

    near = [s for s in squares if math.dist(s.middle, end) < _LOOK_AHEAD]
    unvisited = {end, *(now.on_map(corner) for square in near for corner in square.corners())}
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


def _along(a: Point, b: Point, stride: float) -> list[Point]:
    count = int(math.dist(a, b) // stride) + 1
    return [
        (a[0] + (b[0] - a[0]) * i / count, a[1] + (b[1] - a[1]) * i / count)
        for i in range(1, count + 1)
    ]
