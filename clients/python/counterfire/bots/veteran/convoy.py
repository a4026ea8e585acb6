"""Driving a column to a place, by a road that the enemy cannot foresee."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import gunnery, stronghold
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.bots.veteran.targets import intrudes
from counterfire.geometry import at, centre, inside, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, MoveTask, Unit

_WAYPOINTS: Final = 11  # a plan holds twelve steps
_LOOK_AHEAD: Final = 4
_LONGEST_WAY_ROUND: Final = 1.2
_SCOUT_STATION: Final = 550 * METRE  # ahead of the column
_VAN_STATION: Final = 300 * METRE
_REAR_STATION: Final = -150 * METRE
_INTERVAL: Final = 120 * METRE  # so that one patch of mines takes one vehicle
_BUMPERS: Final = 60 * METRE
_DRAWS: Final = 12
_CATCH_UP_TURNS: Final = 3
_PASSED: Final = 100 * METRE


async def deliver(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    """Vital units are the cargo, and whatever looks like them keeps in line with them."""
    cargo = [u for u in now.units if u.vital]
    rolling = [u for u in cargo if u.top_speed and not inside(at(u), goal)]
    looks = {now.kind(u)["looks_like"] or u.type for u in cargo}
    escorts = [
        u
        for u in now.units
        if now.kind(u)["brake"] and (now.kind(u)["looks_like"] or u.type) not in looks
    ]
    if (
        not unit.vital
        and not rolling
        and gunnery.can_fight(now, unit)
        and any(intrudes(now, c) for c in now.held)
    ):
        return await stronghold.sweep(now, unit, goal)
    if not rolling or unit not in escorts:
        if unit.plan or inside(at(unit), goal):
            return []
        return await follow(now, unit, _road(now, unit, rolling, goal), goal)
    left = sorted(to_go(u, goal) for u in rolling)
    lead = _station(now, unit)
    fellows = [u for u in escorts if _station(now, u) == lead and u.id < unit.id]
    station = left[0 if lead > 0 else -1] - lead - math.copysign(len(fellows) * _INTERVAL, lead)
    pace = max(u.speed for u in rolling) + (to_go(unit, goal) - station) / _CATCH_UP_TURNS
    road = _road(now, unit, rolling, goal)[:_LOOK_AHEAD]
    return await follow(now, unit, road, goal, max(pace, 20 * METRE))


def _station(now: Situation, unit: Unit) -> int:
    """How far ahead of the column it drives. Whatever lays traps must come last."""
    kind = now.kind(unit)
    if "drop" in kind["orders"]:
        return _REAR_STATION
    return _SCOUT_STATION if kind["role"] == "cycle" else _VAN_STATION


async def form_column(now: Situation) -> list[Order]:
    """The cargo starts in any order, on the road if there is one. Its scouts start ahead of it."""
    if now.game.window or now.errand != "deliver" or now.goal is None:
        return []
    planned: list[Order] = []
    column = [unit for unit in now.units if now.kind(unit)["brake"] and not unit.z]
    road = _road(now, column[0], [u for u in column if u.vital], now.goal) if column else []
    for unit in column:
        spots = [spot for spot in now.roads.cells.values() if within(spot, now.zone(unit))]
        spots = now.dice.sample(spots, min(len(spots), _DRAWS))
        if unit.mounts and _station(now, unit) > 0:
            spots.sort(key=lambda spot: math.dist(spot, road[min(1, len(road) - 1)]))
        spots.sort(key=lambda p: any(math.dist(p, q) < _BUMPERS for q in now.placed.values()))
        planned += await now.deploy(unit, spots[:TRIES])
    return planned


def to_go(thing: Unit | Contact, goal: Objective) -> float:
    return math.dist(at(thing), centre(goal))


def way_in(now: Situation, start: Point, goal: Objective) -> list[Point]:
    return now.roads.corners(now.roads.way(start, centre(goal))) or [centre(goal)]


def _road(now: Situation, unit: Unit, column: list[Unit], goal: Objective) -> list[Point]:
    """What lies ahead of the unit on the road that the column has taken, or now chooses."""
    if not column:
        return way_in(now, at(unit), goal)
    if now.road is None:
        last = max(column, key=lambda u: to_go(u, goal))
        routes = [task.route for task in last.plan if isinstance(task, MoveTask)]
        now.road = [(route[-2], route[-1]) for route in routes] or _choose(now, at(last), goal)
    left = to_go(unit, goal) - _PASSED
    return [point for point in now.road if math.dist(point, centre(goal)) < left] or now.road[-1:]


def _choose(now: Situation, start: Point, goal: Objective) -> list[Point]:
    """Shunning a stretch of the best road keeps an ambush guessing, if the way round is short."""
    way = now.roads.way(start, centre(goal))
    if way and now.game.window == 0 and now.dice.random() < 0.5:
        shunned = way[int(len(way) * now.dice.uniform(0.3, 0.7))]
        reach = math.dist(start, centre(goal)) / 4
        other = now.roads.way(
            start, centre(goal), lambda p: 1 + 2 * (math.dist(p, shunned) < reach)
        )
        way = other if len(other) < _LONGEST_WAY_ROUND * len(way) else way
    return now.roads.corners(way) or [centre(goal)]


async def follow(
    now: Situation, unit: Unit, road: list[Point], goal: Objective, speed: float | None = None
) -> list[Order]:
    """Each stops at a place of its own in the goal, so that one burst does not catch them all."""
    if inside(road[-1], goal):
        road = [point for point in road[:-1] if not inside(point, goal)][: _WAYPOINTS - 1]
        road.append(now.somewhere(centre(goal), (0, goal["radius"] * 2 // 3)))
    moves = await now.game.allowed([orders.move(unit, point, speed=speed) for point in road])
    for move in moves[1:]:
        if move["kind"] == "move":
            move["then"] = True
    return moves
