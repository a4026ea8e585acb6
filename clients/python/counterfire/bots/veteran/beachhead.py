"""Taking a place with a ship's help: vehicles go straight in, and never sit where shells fall."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran.garrison import COVER
from counterfire.bots.veteran.lanes import Lane
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, bearing, centre, inside
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_HOP: Final = (70 * METRE, 130 * METRE)
_OVER: Final = 1500 * METRE
_AROUND: Final = 200 * METRE
_CLEAR: Final = 400 * METRE  # of own units, which are on their way in
_APART: Final = 80 * METRE  # so that one shell cannot take two


def prize(now: Situation) -> Objective | None:
    """The place for which only this side scores."""
    return next((p for p in now.briefing["objectives"] if p["side"] == now.game.side), None)


async def form_up(now: Situation, place: Objective) -> list[Order]:
    """Vehicles start well forward, on a line of approach picked by chance."""
    planned: list[Order] = []
    lines: dict[int, Lane] = {}
    for unit in now.units:
        if now.kind(unit)["role"] in ("artillery", "anti-air") or unit.z or not unit.top_speed:
            continue
        zone = now.zone(unit)
        start = now.anywhere(zone)
        line = lines.setdefault(unit.zone, Lane(start, bearing(start, centre(place)), 0))
        places = [now.anywhere(zone) for _ in range(4 * TRIES)]
        places.sort(key=lambda p: math.dist(p, centre(place)) + line.aside(p))
        planned += await now.deploy(unit, places[:TRIES])
    return planned


def suspect(now: Situation, ship: Unit) -> list[Point]:
    """Cover in and around the place, for a ship that is over it with nothing better to shoot."""
    place = prize(now)
    if place is None or math.dist(at(ship), centre(place)) > _OVER:
        return []
    places = (
        now.somewhere(centre(place), (0, place["radius"] + _AROUND)) for _ in range(10 * TRIES)
    )
    return [
        point
        for point in map(now.on_map, places)
        if now.roads.look(point) in COVER
        and all(unit.z or math.dist(point, at(unit)) > _CLEAR for unit in now.units)
    ]


async def storm(now: Situation, unit: Unit, place: Objective) -> list[Order]:
    if not unit.top_speed:
        return []
    if not inside(at(unit), place):
        ring = place["radius"] // 2, place["radius"] * 9 // 10
        return [] if unit.plan else await now.go(unit, centre(place), ring)
    if not now.under_fire(unit):
        return []
    hops = [now.somewhere(at(unit), _HOP) for _ in range(2 * TRIES)]
    clear = [
        hop
        for hop in hops
        if inside(hop, place)
        and all(math.dist(hop, at(u)) > _APART for u in now.units if u is not unit)
    ]
    return (await now.game.allowed(orders.move(unit, hop) for hop in clear[:TRIES]))[:1]
