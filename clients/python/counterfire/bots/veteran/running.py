"""Running a blockade: through a lane, and on to whichever station is least guarded."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import broadsides, helm
from counterfire.bots.veteran.lanes import Lane
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, gap, inside, step
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_MOUTH: Final = 2600 * METRE  # from a lane's narrows to open space
_ASTERN: Final = 2500 * METRE
_SLACK: Final = 1.8  # times the turns that the straight run would take
_GUARDED: Final = 5000 * METRE
_DETOUR: Final = 2000 * METRE  # that is worth making to avoid a ship
_RIM: Final = 0.8


async def run(now: Situation, ship: Unit, lane: Lane) -> list[Order]:
    """While there is time, cargo lets the warships go first."""
    here = now.place(ship)
    station = _station(now, ship)
    if inside(here, station):
        return await helm.berth(now, ship, station)
    needed = _SLACK * math.dist(here, centre(station)) / ship.top_speed
    escorts = [u for u in now.units if not u.vital and broadsides.weapons(now, u) and u.top_speed]
    if escorts and now.view.turn + needed < now.briefing["turn_limit"]:
        van = max(escorts, key=lambda unit: unit.structure)
        if lane.along(here) < 0 and lane.along(now.place(van)) - lane.along(here) < _ASTERN:
            return [orders.hold(ship)] if ship.plan else []
    return _through(now, ship, lane, station)


async def escort(now: Situation, ship: Unit, lane: Lane) -> list[Order]:
    """It fights what it meets beyond the belt, but never lets the cargo leave it behind."""
    here = now.place(ship)
    cargo = max((u for u in now.units if u.vital), key=lambda u: u.structure, default=ship)
    station = _station(now, cargo)
    if lane.along(here) > _MOUTH / 2 and broadsides.weapons(now, ship):
        leading = lane.along(here) > lane.along(at(cargo))
        ward = ship if leading and gap(ship, cargo) > _GUARDED else cargo
        threats = [c for c in now.held if gap(ward, c) < helm.HUNT]
        if threats:
            return await helm.close(
                now, ship, min(threats, key=lambda c: gap(ward, c) / broadsides.worth(now, c))
            )
    return _through(now, ship, lane, station)


def _station(now: Situation, ship: Unit) -> Objective:
    """While the stations lie open, cargo parts company: one warship can bar only one of them."""
    here, stations = now.place(ship), helm.stations(now)
    guards = [sum(inside(at(contact), place) for contact in now.known) for place in stations]
    if not any(guards):
        guards[ship.id % len(guards)] = -1

    def cost(index: int) -> float:
        if inside(here, stations[index]):
            return -math.inf
        return math.dist(here, centre(stations[index])) + _DETOUR * guards[index]

    return stations[min(range(len(stations)), key=cost)]


def _through(now: Situation, ship: Unit, lane: Lane, station: Objective) -> list[Order]:
    """Small ships go abreast, to draw the mines. Big ones follow in one another's wake."""
    here = now.place(ship)
    if inside(here, station):
        return []
    hull = now.kind(ship)["ship"]
    across = 0 if hull and hull["size"] == "colossal" else (ship.id % 3 - 1) * lane.width / 4
    points = [
        lane.at(along, across)
        for along in (-_MOUTH, _MOUTH)
        if along > lane.along(here) + _MOUTH / 8
    ]
    side = bearing(centre(station), here) + now.dice.uniform(-1, 1)
    points.append(step(centre(station), side, station["radius"] * _RIM))
    return [orders.move(ship, now.on_map(p), then=index > 0) for index, p in enumerate(points)]
