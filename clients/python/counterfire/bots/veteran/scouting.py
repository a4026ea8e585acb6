"""Unarmed units take the objective, watch over it, or look for the enemy's guns."""

import math
from typing import Final

from counterfire.bots.veteran.artillery import DISPLACE, SAFE_FROM_OWN_FIRE
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, gap, step
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

OVERWATCH: Final = (600 * METRE, 1000 * METRE)


async def scout(now: Situation, unit: Unit) -> list[Order]:
    """Every other one holds the objective."""
    holder = now.scouts % 2 == 0
    now.scouts += 1
    objective = now.objective(unit)
    if objective is None or unit.plan:
        return []
    for enemy in now.held:
        if gap(unit, enemy) < SAFE_FROM_OWN_FIRE:  # give the guns room
            far = step(at(enemy), bearing(at(enemy), at(unit)), 3 * SAFE_FROM_OWN_FIRE)
            return await now.go(unit, far, (0, SAFE_FROM_OWN_FIRE))
    radius = objective["radius"]
    ring = (0, radius * 9 // 10) if holder else OVERWATCH
    if now.errand == "strike":
        ring = (radius + OVERWATCH[0], radius + OVERWATCH[1])
    if ring[0] <= math.dist(at(unit), centre(objective)) <= ring[1] and not now.under_fire(unit):
        return []
    return await now.go(unit, centre(objective), ring)


async def overfly(now: Situation, unit: Unit) -> list[Order]:
    """Look where the enemy last fired from, or else where it deployed."""
    if unit.plan:
        return []
    origins = [c for c in now.view.contacts.values() if c.nature == "firing-position"]
    if origins:
        latest = max(origins, key=lambda contact: contact.last_turn or 0)
        return await now.go(unit, at(latest), DISPLACE)
    return await now.go(unit, now.enemy_start, OVERWATCH)
