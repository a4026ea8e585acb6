"""Soldiers steal up on a guarded place. The longest rifle clears the way while the rest wait."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots import firearms, sapping
from counterfire.bots.situation import Situation, at, bearing, centre, gap, step
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_APART: Final = (20 * METRE, 90 * METRE)
_BERTH: Final = 80 * METRE  # kept beyond the range at which a sentry would see it
_SPARE_TURNS: Final = 26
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
    if _should_wait(now, unit, goal):
        return [orders.hold(unit)] if unit.plan else []
    if unit.plan:
        return []
    left = math.dist(at(unit), centre(goal))
    near = 0 if sapping.mounts(now, unit, "charge") else firearms.reach(now, unit) * _COVERING
    if left > near + goal["radius"]:
        stop = step(centre(goal), bearing(centre(goal), now.place(unit)), near)
        return await now.go(unit, stop, (0, goal["radius"] // 3))
    return await now.go(unit, centre(goal), (round(near), round(near) + goal["radius"] // 2))


def _should_wait(now: Situation, unit: Unit, goal: Objective) -> bool:
    walk = math.dist(at(unit), centre(goal)) / now.kind(unit)["speed"]
    if not now.stealthy or now.view.turn + walk + _SPARE_TURNS > now.briefing["turn_limit"]:
        return False
    if firearms.reach(now, unit) == max(firearms.reach(now, other) for other in now.units):
        return False
    berth = firearms.threat_range(now) + _BERTH
    return any(c.nature == "person" and gap(unit, c) < berth for c in now.held)
