"""A running fight: one side drives a column to a place, and the other tries to get ahead of it."""

import math
import statistics
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import gunnery
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, centre, gap, inside, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, MoveTask, Unit

_WAYPOINTS: Final = 11  # a plan holds twelve steps
_LOOK_AHEAD: Final = 4
_SHUNNED: Final = 700 * METRE
_SCOUT_STATION: Final = 450 * METRE  # ahead of the column
_VAN_STATION: Final = 150 * METRE
_REAR_STATION: Final = -150 * METRE
_CATCH_UP_TURNS: Final = 3
_PASSED: Final = 100 * METRE
_TRAIL_TURNS: Final = 12
_WINDING: Final = 1.3  # how much longer a route is than the straight line
_GUESSED_SPEED: Final = 120 * METRE
_MINE_LEAD: Final = 1200 * METRE
_LEAD: Final = 200 * METRE
_TOO_LATE: Final = 700 * METRE  # to fall back to the others
_WAIT_SHARE: Final = 0.4  # of the battle; an ambush that nothing has reached by then was avoided


async def deliver(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    """Vital units are the cargo, and whatever looks like them keeps in line with them."""
    cargo = [u for u in now.units if u.vital]
    rolling = [u for u in cargo if u.top_speed and not inside(at(u), goal)]
    looks = {now.kind(u)["looks_like"] or u.type for u in cargo}
    if not rolling or (now.kind(unit)["looks_like"] or unit.type) in looks:
        if unit.plan or inside(at(unit), goal):
            return []
        return await _follow(now, unit, _road(now, unit, rolling, goal), goal)
    left = sorted(_left(u, goal) for u in rolling)
    station = left[0] - (_SCOUT_STATION if now.kind(unit)["role"] == "cycle" else _VAN_STATION)
    if "drop" in now.kind(unit)["orders"]:
        station = left[-1] - _REAR_STATION
    pace = max(u.speed for u in rolling) + (_left(unit, goal) - station) / _CATCH_UP_TURNS
    road = _road(now, unit, rolling, goal)[:_LOOK_AHEAD]
    return await _follow(now, unit, road, goal, max(pace, 20 * METRE))


async def line_the_roads(now: Situation) -> list[Order]:
    """Deploy the column, or the ambush, on the roads in each unit's zone."""
    if now.game.window or now.errand not in ("deliver", "intercept"):
        return []
    planned: list[Order] = []
    for unit in now.units:
        if now.kind(unit)["soldier"] or now.kind(unit)["minefield"]:
            continue
        zone = now.zone(unit)
        spots = [spot for spot in now.roads.cells.values() if within(spot, zone)]
        if spots and now.kind(unit)["role"] not in ("infantry", "mortar", "artillery"):
            spot = now.dice.choice(spots)
            if deploy := await now.game.allowed([orders.deploy(unit, spot)]):
                now.placed[unit.id] = spot
                planned += deploy
    return planned


async def intercept(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    quarry = _quarry(now, goal)
    if quarry is None:
        trailing = _left(unit, goal) > math.dist(now.enemy_start, centre(goal))
        late = now.view.turn > now.briefing["turn_limit"] * _WAIT_SHARE
        if unit.plan or inside(at(unit), goal) or not (trailing or late):
            return []
        return await _follow(now, unit, _corners(now, at(unit), goal), goal)
    if inside(at(quarry), goal):
        return await now.go(unit, centre(goal), (0, goal["radius"] * 2 // 3))
    way = now.roads.way(at(quarry), centre(goal)) or [centre(goal)]
    ahead = _left(unit, goal) < _left(quarry, goal)
    on_its_way = min(math.dist(at(unit), point) for point in way) < _PASSED
    meeting = _meeting(now, unit, quarry, way)
    if ahead and on_its_way:
        mines = gunnery.drop(now, unit, "mines")
        if mines and gap(unit, quarry) < _MINE_LEAD:
            return mines + await _follow(now, unit, _corners(now, at(unit), goal), goal)
        if gap(unit, quarry) < _TOO_LATE or _left(unit, goal) < math.dist(meeting, centre(goal)):
            return [orders.hold(unit)] if unit.plan else []
    if not ahead and (on_its_way or gap(unit, quarry) < _MINE_LEAD):
        meeting = next((point for point in way if math.dist(point, at(quarry)) > _LEAD), way[-1])
    return await now.game.allowed([orders.move(unit, meeting)])


def _quarry(now: Situation, goal: Objective) -> Contact | None:
    """The leading transport that is still being followed, or failing that any vehicle."""
    fresh = [c for c in now.known if c.nature == "vehicle" and now.age(c) < _TRAIL_TURNS]
    return min(
        fresh,
        key=lambda c: (now.role(c) != "transport", c.last_turn is not None, _left(c, goal)),
        default=None,
    )


def _meeting(now: Situation, unit: Unit, quarry: Contact, way: list[Point]) -> Point:
    """The first place on its way that the unit, and most of the others, can reach before it."""

    def first(hunter: Unit) -> int:
        for index, point in enumerate(way):
            theirs = math.dist(at(quarry), point) / _GUESSED_SPEED - now.age(quarry)
            if _WINDING * math.dist(at(hunter), point) / hunter.top_speed < theirs:
                return index
        return len(way) - 1

    firsts = [first(u) for u in now.units if u.top_speed and now.kind(u)["brake"]]
    return way[max(first(unit), statistics.median_low(firsts))]


def _left(thing: Unit | Contact, goal: Objective) -> float:
    return math.dist(at(thing), centre(goal))


def _corners(now: Situation, start: Point, goal: Objective) -> list[Point]:
    return now.roads.corners(now.roads.way(start, centre(goal))) or [centre(goal)]


def _road(now: Situation, unit: Unit, column: list[Unit], goal: Objective) -> list[Point]:
    """What lies ahead of the unit on the road that the column has taken, or now chooses."""
    if not column:
        return _corners(now, at(unit), goal)
    if now.road is None:
        last = max(column, key=lambda u: _left(u, goal))
        routes = [task.route for task in last.plan if isinstance(task, MoveTask)]
        now.road = [(route[-2], route[-1]) for route in routes] or _choose(now, at(last), goal)
    left = _left(unit, goal) - _PASSED
    return [point for point in now.road if math.dist(point, centre(goal)) < left] or now.road[-1:]


def _choose(now: Situation, start: Point, goal: Objective) -> list[Point]:
    """Shunning a stretch of the best road, half the time, keeps an ambush guessing."""
    way = now.roads.way(start, centre(goal))
    if way and now.game.window == 0 and now.dice.random() < 0.5:
        shunned = way[len(way) // 2]
        reach = max(_SHUNNED, math.dist(start, centre(goal)) / 4)
        way = now.roads.way(start, centre(goal), lambda p: 1 + 2 * (math.dist(p, shunned) < reach))
    return now.roads.corners(way) or [centre(goal)]


async def _follow(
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
