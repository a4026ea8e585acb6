"""Waylaying a column: wait where either road can be reached, then get ahead of it."""

import math
import statistics
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import gunnery
from counterfire.bots.veteran.convoy import follow, to_go, way_in
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, centre, gap, inside, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_TRAIL_TURNS: Final = 12
_WINDING: Final = 1.3  # how much longer a route is than the straight line
_GUESSED_SPEED: Final = 120 * METRE
_MINE_LEAD: Final = 1200 * METRE
_LEAD: Final = 200 * METRE
_TOO_LATE: Final = 700 * METRE  # to fall back to the others
_WAIT_SHARE: Final = 0.4  # of the battle; an ambush that nothing has reached by then was avoided
_ON_ITS_WAY: Final = 100 * METRE
_KEEP_AWAY: Final = 900 * METRE
_VERGE: Final = (30 * METRE, 60 * METRE)
_STAGE: Final = 12  # cells of road
_LOOK_AHEAD: Final = 3
_DRAWS: Final = 12
_TOGETHER: Final = 500 * METRE


async def lie_in_wait(now: Situation) -> list[Order]:
    """The ambush gathers at a depth of its own choosing. Cameras watch different roads."""
    if now.game.window or now.errand != "intercept" or now.goal is None:
        return []
    goal, depth = centre(now.goal), now.dice.random()
    planned: list[Order] = []
    cameras: list[Point] = []
    for unit in now.units:
        kind = now.kind(unit)
        spots = [spot for spot in now.roads.cells.values() if within(spot, now.zone(unit))]
        if not spots or not (kind["brake"] or kind["role"] == "remote-sensor"):
            continue
        if kind["brake"]:
            spots.sort(key=lambda spot: math.dist(spot, goal))
            band = math.dist(spots[int(depth * len(spots))], goal)
            spots = [spot for spot in spots if abs(math.dist(spot, goal) - band) < _TOGETHER]
        spots = now.dice.sample(spots, min(len(spots), _DRAWS))
        if not kind["brake"]:
            spots.sort(key=lambda p: -min((math.dist(p, q) for q in cameras), default=0))
            spots = [now.somewhere(spot, _VERGE) for spot in spots]
            cameras.append(spots[0])
        planned += await now.deploy(unit, spots[:TRIES])
    return planned


async def intercept(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    quarry = _quarry(now, goal)
    if quarry and now.role(quarry) != "transport" and inside(at(unit), goal):
        return []  # the cargo has still to come here
    if quarry is None:
        trailing = to_go(unit, goal) > math.dist(now.enemy_start, centre(goal))
        late = now.view.turn > now.briefing["turn_limit"] * _WAIT_SHARE
        if unit.plan or inside(at(unit), goal) or not (trailing or late):
            return []
        return await follow(now, unit, way_in(now, at(unit), goal), goal)
    if inside(at(quarry), goal):
        if inside(at(unit), goal) and quarry.last_turn is None:
            return []
        return await now.go(unit, centre(goal), (0, goal["radius"] * 2 // 3))
    way = now.roads.way(at(quarry), centre(goal)) or [centre(goal)]
    ahead = to_go(unit, goal) < to_go(quarry, goal)
    on_its_way = min(math.dist(at(unit), point) for point in way) < _ON_ITS_WAY
    meeting = _meeting(now, unit, quarry, way)
    if ahead and on_its_way:
        mines = gunnery.drop(now, unit, "mines")
        if mines and gap(unit, quarry) < _MINE_LEAD:
            return mines + await follow(now, unit, way_in(now, at(unit), goal), goal)
        if _has_missiles(now, unit) and any(gap(unit, c) < _KEEP_AWAY for c in now.held):
            return await follow(now, unit, way_in(now, at(unit), goal), goal)
        if gap(unit, quarry) < _TOO_LATE or to_go(unit, goal) < math.dist(meeting, centre(goal)):
            return [orders.hold(unit)] if unit.plan else []
    if not ahead and (on_its_way or gap(unit, quarry) < _MINE_LEAD):
        meeting = next((point for point in way if math.dist(point, at(quarry)) > _LEAD), way[-1])
    return await follow(now, unit, _by_road(now, unit, meeting, way), goal)


def _by_road(now: Situation, unit: Unit, meeting: Point, way: list[Point]) -> list[Point]:
    """The server's route would cut through the woods. Only a few places need a way worked out."""
    if math.dist(at(unit), meeting) < _TOO_LATE:
        return [meeting]
    stage = min(way[::-_STAGE], key=lambda point: math.dist(point, meeting))
    return now.roads.corners(now.roads.way(at(unit), stage))[:_LOOK_AHEAD] or [meeting]


def _has_missiles(now: Situation, unit: Unit) -> bool:
    weapons = zip(now.kind(unit)["weapons"], unit.mounts, strict=True)
    return any(weapon["delivery"] == "missile" and mount.ammo for weapon, mount in weapons)


def _quarry(now: Situation, goal: Objective) -> Contact | None:
    """The leading transport that is still being followed, or failing that any vehicle."""
    fresh = [c for c in now.known if c.nature == "vehicle" and now.age(c) < _TRAIL_TURNS]
    return min(
        fresh,
        key=lambda c: (now.role(c) != "transport", c.last_turn is not None, to_go(c, goal)),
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
