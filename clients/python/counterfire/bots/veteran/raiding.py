"""Soldiers steal up on a guarded place. The longest rifle clears the way while the rest wait."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import firearms, sapping
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, gap, middle, step
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_APART: Final = (20 * METRE, 90 * METRE)
_BERTH: Final = 60 * METRE  # kept beyond the range at which a sentry would see it
_SPARE_TURNS: Final = 26
_FLANK: Final = 250 * METRE  # beyond the goal's edge
_ASIDE: Final = math.radians(15)
_WIDE: Final = (math.radians(55), math.radians(85))  # each takes its own, so that they do not bunch
_COVERING: Final = 0.3  # of its reach, from the goal


async def choose_the_way_in(now: Situation) -> list[Order]:
    """Near one another, and somewhere else each time."""
    if now.game.window or now.errand != "strike":
        return []
    starts: dict[int, tuple[float, float]] = {}
    planned: list[Order] = []
    for unit in now.units:
        if now.kind(unit)["soldier"]:
            start = starts.setdefault(unit.zone, now.anywhere(now.zone(unit)))
            planned += await now.deploy(unit, [now.somewhere(start, _APART) for _ in range(8)])
    return planned


async def advance(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    if should_wait(now, unit):
        return [orders.hold(unit)] if unit.plan else []
    if unit.plan:
        return []
    home = centre(goal)
    side = bearing(home, now.place(unit))
    left = math.dist(now.place(unit), home)
    if left > goal["radius"] + _FLANK + _BERTH and not _pressed(now, unit, goal):
        # Mines lie on the straight way, so a start to one side is followed up on that side.
        front = bearing(home, middle(now.zone(unit)))
        off = (side - front + math.pi) % math.tau - math.pi
        if abs(off) > _ASIDE:
            wide = math.copysign(now.dice.uniform(*_WIDE), off)
            flank = step(home, front + wide, goal["radius"] + _FLANK)
            if way := await now.go(unit, flank, (0, _APART[0])):
                return way
    near = 0 if sapping.charges(now, unit) else firearms.reach(now, unit) * _COVERING
    if left > near + goal["radius"]:
        return await now.go(unit, step(home, side, near), (0, goal["radius"] // 3))
    return await now.go(unit, home, (0, goal["radius"]))


def should_wait(now: Situation, unit: Unit) -> bool:
    """Sappers follow the others. All keep away from sentries, the longest rifle least."""
    goal = now.goal
    if now.errand != "strike" or goal is None or not now.game.window:
        return False
    if _pressed(now, unit, goal) or not (now.stealthy or sapping.charges(now, unit)):
        return False
    longest = firearms.reach(now, unit) == max(firearms.reach(now, other) for other in now.units)
    begun = now.memory.last_shot >= 0
    berth = firearms.threat_range(now) + now.stealthy * (_BERTH if longest else 2 * _BERTH)
    if any(c.nature == "person" and gap(unit, c) < berth for c in now.held):
        return True
    left = math.dist(at(unit), centre(goal))
    escort = [u for u in now.units if u.plan and not sapping.charges(now, u)]
    ahead = min((math.dist(at(other), centre(goal)) for other in escort), default=0)
    return bool(sapping.charges(now, unit)) and not begun and left < ahead + _APART[0]


def _pressed(now: Situation, unit: Unit, goal: Objective) -> bool:
    walk = math.dist(at(unit), centre(goal)) / now.kind(unit)["speed"]
    return now.view.turn + walk + _SPARE_TURNS > now.briefing["turn_limit"]
