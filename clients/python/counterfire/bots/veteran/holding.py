"""Taking an objective, and staying alive in it."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import artillery, missions
from counterfire.bots.veteran.shells import SAFE_FROM_OWN_FIRE
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, centre, gap, inside
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import FireTask, Unit

SKIRMISHERS: Final = ("gun-vehicle", "anti-tank", "infantry")
_HOP: Final = (70 * METRE, 105 * METRE)  # out of a burst, at the cost of one turn's point
_WATCHED_FROM: Final = 2500 * METRE
_ELBOW_ROOM: Final = 2 * SAFE_FROM_OWN_FIRE
_PLACES: Final = 12


async def skirmish(now: Situation, unit: Unit) -> list[Order]:
    """A light gun does more over open sights at the objective than from the gun line."""
    objective = now.objective(unit)
    if objective is None or any(isinstance(task, FireTask) for task in unit.plan):
        return []
    planned: list[Order] = []
    if "displace" in unit.reactions:  # which would take it out of the objective
        planned.append(orders.react(unit, *(r for r in unit.reactions if r != "displace")))
    if shot := await missions.over_open_sights(now, unit):
        return planned + shot + await _shift(now, unit, objective, then=True)
    if not now.kind(unit)["structure"] and inside(at(unit), objective) and not unit.plan:
        mount = artillery.indirect_mount(now.kind(unit), unit)
        return planned + (await missions.choose(now, unit, mount) or _lie_low(unit))
    return planned + await hold(now, unit, objective)


async def hold(now: Situation, unit: Unit, objective: Objective) -> list[Order]:
    """Shells are aimed at where it was, so a vehicle that may have been seen keeps shifting."""
    if unit.plan:
        return []
    if not inside(now.place(unit), objective) or now.under_fire(unit):
        return await _shift(now, unit, objective)
    near = min((gap(unit, enemy) for enemy in now.held), default=math.inf)
    if near < SAFE_FROM_OWN_FIRE or (near < _WATCHED_FROM and now.kind(unit)["speed"] > _HOP[1]):
        return await _shift(now, unit, objective)
    return []


def _lie_low(unit: Unit) -> list[Order]:
    return [] if unit.prone else [orders.cover(unit)]


async def _shift(
    now: Situation, unit: Unit, objective: Objective, *, then: bool = False
) -> list[Order]:
    """To a place in it that leaves the guns room, and that one burst cannot share with a friend."""
    here, radius = now.place(unit), objective["radius"]
    around, ring = (here, _HOP) if inside(here, objective) else (centre(objective), (0, radius))
    others = [at(c) for c in now.held] + [at(u) for u in now.units if u is not unit and u.z == 0]

    def merit(place: Point) -> tuple[float, float]:
        room = min((math.dist(place, other) for other in others), default=_ELBOW_ROOM)
        return min(room, _ELBOW_ROOM), -math.dist(place, here)

    places = [now.somewhere(around, ring) for _ in range(_PLACES)]
    places = [place for place in places if math.dist(place, centre(objective)) < radius * 0.95]
    best = sorted(places, key=merit, reverse=True)[:TRIES]
    return await now.first_allowed(orders.move(unit, place, then=then) for place in best)
