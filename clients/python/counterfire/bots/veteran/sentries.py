"""Soldiers guard a place: posts and beats while all is quiet, and a search once it is not."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_POSTS: Final = (30 * METRE, 130 * METRE)  # beyond the goal's edge
_FRONT: Final = math.radians(100)  # to either side of the enemy's start
_BEAT: Final = math.radians(45)
_LEASH: Final = 220 * METRE  # beyond the goal's edge
_SEARCHERS: Final = 2
_SEARCH: Final = 40 * METRE
_FRESH_TURNS: Final = 6


async def post(now: Situation) -> list[Order]:
    """Soldiers and ground sensors go in a loose arc towards the enemy, if their zone allows."""
    goal = now.goal
    if now.game.window or now.errand != "defend" or goal is None:
        return []
    watch = [u for u in now.units if now.kind(u)["soldier"] or now.kind(u)["seismic_range"]]
    front = bearing(centre(goal), now.enemy_start)
    planned: list[Order] = []
    for unit in watch:
        places = [
            step(
                centre(goal),
                front + now.dice.uniform(-_FRONT, _FRONT),
                goal["radius"] + now.dice.uniform(*_POSTS),
            )
            for _ in range(6)
        ]
        places.sort(key=lambda p: -min((math.dist(p, q) for q in now.placed.values()), default=0))
        planned += await now.deploy(unit, places)
    return planned


async def watch_objectives(now: Situation) -> list[Order]:
    """Cameras go where they can see an objective that only the enemy scores for."""
    theirs = [o for o in now.briefing["objectives"] if o["side"] not in (None, now.game.side)]
    if now.game.window or now.errand != "contest" or not theirs:
        return []
    cameras = [unit for unit in now.units if now.kind(unit)["role"] == "remote-sensor"]
    planned: list[Order] = []
    for index, unit in enumerate(cameras):
        place = theirs[index % len(theirs)]
        ring = place["radius"], 2 * place["radius"]
        planned += await now.deploy(unit, [now.somewhere(centre(place), ring) for _ in range(6)])
    return planned


async def guard(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    home = centre(goal)
    out = math.dist(now.place(unit), home)
    lead = _lead(now, goal)
    if lead is None and not now.memory.roused:
        in_reserve = out > goal["radius"] + _LEASH
        if unit.plan or in_reserve or unit.id % 2:
            return []
        turn = bearing(home, now.place(unit)) + now.dice.choice((-_BEAT, _BEAT))
        end = now.on_map(step(home, turn, out))
        beat = orders.move(unit, end, patrol=True, speed=now.briefing["walk"])
        return await now.game.allowed([beat])
    if lead and unit.id in _searchers(now, lead):
        far = min(math.dist(home, lead), goal["radius"] + _LEASH)
        return await now.go(unit, step(home, bearing(home, lead), far), (0, _SEARCH))
    if out < goal["radius"] * 2 // 3:
        return [orders.hold(unit), orders.face(unit, now.on_map(lead or now.enemy_start))]
    return await now.go(unit, home, (0, goal["radius"] // 2))


def _lead(now: Situation, goal: Objective) -> Point | None:
    seen = [at(c) for c in now.known if c.z == 0 and now.age(c) < _FRESH_TURNS]
    return min(seen, key=lambda place: math.dist(place, centre(goal)), default=now.memory.lead)


def _searchers(now: Situation, lead: Point) -> list[int]:
    """The nearest few, but never everyone."""
    soldiers = [unit for unit in now.units if now.kind(unit)["soldier"]]
    soldiers.sort(key=lambda unit: math.dist(at(unit), lead))
    return [unit.id for unit in soldiers[: min(_SEARCHERS, len(soldiers) // 2)]]
