"""Radars, lasers and anti-aircraft guns keep the battery alive."""

import math
from typing import Final

from counterfire.bots.veteran import artillery, missions
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, gap, step
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import FireTask, Unit

ESCORT: Final = (150 * METRE, 350 * METRE)
_BEHIND: Final = 1300 * METRE
_RESITE_WINDOWS: Final = 6


async def radar(now: Situation, unit: Unit) -> list[Order]:
    """Its emissions give it away, so it moves before the bearings on it can add up."""
    due = now.errand == "contest" and unit.radar and (now.game.window + 1) % _RESITE_WINDOWS == 0
    if unit.plan or "move" not in now.kind(unit)["orders"] or not (due or now.under_fire(unit)):
        return []
    return await now.go(unit, now.place(unit), artillery.DISPLACE)


async def laser(now: Situation, unit: Unit) -> list[Order]:
    """It keeps near a gun, which is where shells come from far enough off to be stopped."""
    if unit.plan:
        return []
    if now.under_fire(unit):
        return await artillery.displace(now, unit)
    guns = [u for u in now.units if now.kind(u)["role"] == "artillery"]
    ward = min(guns, key=lambda gun: (not gun.vital, gap(gun, unit)), default=None)
    if ward is None or now.errand != "contest" or now.game.window == 0:
        return []
    return await now.go(unit, at(ward), ESCORT) if gap(unit, ward) > ESCORT[1] else []


async def flak(now: Situation, unit: Unit) -> list[Order]:
    """It stands behind the objective, to keep the enemy's drones from spotting there."""
    if any(isinstance(task, FireTask) for task in unit.plan):
        return []
    if shot := await missions.over_open_sights(now, unit):
        return [shot, *await artillery.displace(now, unit, then=True)]
    objective = now.objective(unit)
    if unit.plan or objective is None:
        return []
    here, goal = now.place(unit), centre(objective)
    if math.dist(here, goal) > _BEHIND + ESCORT[1]:
        return await now.go(unit, step(goal, bearing(goal, here), _BEHIND), ESCORT)
    return await artillery.displace(now, unit) if now.under_fire(unit) else []
