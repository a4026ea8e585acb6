"""Soldiers guard a place: posts and beats while all is quiet, and a search once it is not."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import skirting
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_POSTS: Final = (0, 110 * METRE)  # beyond the goal's edge
_FRONT: Final = math.radians(100)  # to either side of the enemy's start
_BEAT: Final = math.radians(45)
_LEG: Final = (15 * METRE, 40 * METRE)
_LEASH: Final = 220 * METRE  # beyond the goal's edge
_SEARCHERS: Final = 2
_SEARCH: Final = 40 * METRE
_FRESH_TURNS: Final = 6


async def post(now: Situation) -> list[Order]:
    """Soldiers and ground sensors go in a loose arc towards the enemy, if their zone allows."""
    goal = now.goal
    if now.game.window or now.errand != "defend" or goal is None:
        return []
    if not any(now.kind(unit)["soldier"] for unit in now.units):
        return []
    front = bearing(centre(goal), now.enemy_start)
    # Whoever goes round the minefields passes their corners.
    corners = [
        corner
        for patch in skirting.suspect(now)
        for corner in patch.corners()
        if math.dist(corner, now.enemy_start) < math.dist(centre(goal), now.enemy_start)
    ]
    planned: list[Order] = []
    for unit in now.units:
        if now.kind(unit)["minefield"]:
            continue
        if now.kind(unit)["seismic_range"] and corners:
            corner = corners.pop(now.dice.randrange(len(corners)))
            places = [now.somewhere(corner, (0, 2 * _SEARCH)) for _ in range(4)]
        else:
            places = [_on_the_arc(now, goal, front, _FRONT) for _ in range(6)]
        places.sort(key=lambda p: -min((math.dist(p, q) for q in now.placed.values()), default=0))
        planned += await now.deploy(unit, [*places, now.anywhere(now.zone(unit))])
    return planned


def _on_the_arc(now: Situation, goal: Objective, way: float, spread: float) -> Point:
    turn = way + now.dice.uniform(-spread, spread)
    return now.on_map(step(centre(goal), turn, goal["radius"] + now.dice.uniform(*_POSTS)))


async def guard(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    home = centre(goal)
    out = math.dist(now.place(unit), home)
    trouble = lead(now, goal)
    if trouble is None and not now.memory.roused:
        in_reserve = out > goal["radius"] + _LEASH
        if unit.plan or in_reserve:
            return []
        # Short beats that never repeat, so that a sniper cannot wait for it at the turn.
        towards = _on_the_arc(now, goal, bearing(home, now.place(unit)), _BEAT)
        end = step(now.place(unit), bearing(now.place(unit), towards), now.dice.uniform(*_LEG))
        return await now.game.allowed([orders.move(unit, end, speed=now.briefing["walk"])])
    if trouble and unit.id in _searchers(now, trouble):
        far = min(math.dist(home, trouble), goal["radius"] + _LEASH)
        return await now.go(unit, step(home, bearing(home, trouble), far), (0, _SEARCH))
    if out < goal["radius"] * 2 // 3:
        return [orders.hold(unit), orders.face(unit, now.on_map(trouble or now.enemy_start))]
    return await now.go(unit, home, (0, goal["radius"] // 2))


def lead(now: Situation, goal: Objective) -> Point | None:
    seen = [at(c) for c in now.known if c.z == 0 and now.age(c) < _FRESH_TURNS]
    return min(seen, key=lambda place: math.dist(place, centre(goal)), default=now.memory.lead)


def _searchers(now: Situation, trouble: Point) -> list[int]:
    """The nearest few, but never everyone."""
    soldiers = [unit for unit in now.units if now.kind(unit)["soldier"]]
    soldiers.sort(key=lambda unit: math.dist(at(unit), trouble))
    return [unit.id for unit in soldiers[: min(_SEARCHERS, len(soldiers) // 2)]]
