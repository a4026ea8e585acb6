"""Where a designed ground vehicle goes. Its mounts fire on the way."""

from typing import Final

from counterfire import orders
from counterfire.bots.veteran import ambush, convoy, hunting, scouting, stronghold
from counterfire.bots.veteran.gunnery import can_fight
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, centre, gap, inside
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_HUNT: Final = 2000 * METRE
_FIGHTING_RANGE: Final = (200 * METRE, 450 * METRE)
_FRESH_TURNS: Final = 10


async def drive(now: Situation, unit: Unit) -> list[Order]:
    if unit.top_speed == 0:
        return []
    painted = any(condition.name == "painted" for condition in unit.conditions)
    if painted and "infrared" not in unit.running:  # stop and scrub, or crawl for good
        return [orders.hold(unit)] if unit.plan else []
    if now.goal and now.kind(unit)["brake"]:
        if now.errand == "deliver":
            return await convoy.deliver(now, unit, now.goal)
        if now.errand == "intercept":
            return await ambush.intercept(now, unit, now.goal)
    if not can_fight(now, unit):
        return [] if now.errand == "defend" else await scouting.scout(now, unit)
    if now.errand == "defend" and now.goal:
        return await stronghold.sweep(now, unit, now.goal)
    return await _fight(now, unit)


async def _fight(now: Situation, unit: Unit) -> list[Order]:
    """Close on an enemy that is near; otherwise take the objective, or with none, go looking."""
    objective = now.objective(unit)
    prey = [c for c in now.known if c.z == 0 and now.age(c) < _FRESH_TURNS]
    if objective:
        holding = inside(at(unit), objective)
        prey = [
            c for c in prey if gap(unit, c) < _HUNT and (not holding or inside(at(c), objective))
        ]
    if prey:
        nearest = min(prey, key=lambda contact: gap(unit, contact))
        if unit.id in now.fired and gap(unit, nearest) < _FIGHTING_RANGE[1]:
            return []
        return await now.go(unit, at(nearest), _FIGHTING_RANGE)
    if unit.plan:
        return []
    if objective is None:
        return await now.go(unit, hunting.suspect(now), _FIGHTING_RANGE)
    if inside(at(unit), objective) and not now.under_fire(unit):
        return []
    return await now.go(unit, centre(objective), (0, objective["radius"] * 9 // 10))
