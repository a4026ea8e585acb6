"""Keeping a blockade: pickets watch the lanes, and the rest go together for the likeliest cargo."""

import math
from typing import Final

from counterfire.bots.veteran import broadsides, helm, lanes, space_mines
from counterfire.bots.veteran.lanes import Lane
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, centre, gap, inside
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_POST: Final = 4000 * METRE  # beyond the narrows
_UPON_IT: Final = 3000 * METRE
_CROSSED: Final = 0.7  # of the way to a station, by when a fleet that nobody has seen is through


def picket(now: Situation, ship: Unit) -> bool:
    """A ship that can hide."""
    return bool({"cloak", "stealth"} & set(now.kind(ship)["devices"]))


async def bar(now: Situation, ship: Unit, lane: Lane) -> list[Order]:
    ways = helm.survey(now)
    quarry = _quarry(now, ship)
    if quarry is None:
        return await _wait(now, ship, lane)
    for station in helm.stations(now):
        if inside(at(quarry), station) and "cloak" not in ship.running:  # seen there, it denies it
            return await helm.berth(now, ship, station)
    if mining := await space_mines.lay(now, ship, ways, at(quarry)):
        return mining
    if lane.along(at(quarry)) < 0 and gap(ship, quarry) > _UPON_IT:
        post = lane if picket(now, ship) else lanes.nearest(ways, at(quarry))
        return await now.go(ship, now.on_map(post.at(_POST)), (0, _POST // 4))
    return await helm.close(now, ship, quarry)


def _quarry(now: Situation, ship: Unit) -> Contact | None:
    def cost(contact: Contact) -> float:
        to_go = min(math.dist(at(contact), centre(station)) for station in helm.stations(now))
        stale = 1 + now.age(contact) / 2
        return (to_go + gap(ship, contact)) * stale / broadsides.worth(now, contact)

    return min(helm.fresh(now), key=cost, default=None)


async def _wait(now: Situation, ship: Unit, lane: Lane) -> list[Order]:
    """Behind its lane, until the enemy may have slipped by. Then it looks in at the stations."""
    stations = sorted(helm.stations(now), key=lambda place: math.dist(at(ship), centre(place)))
    crossing = math.dist(now.enemy_start, centre(stations[0])) / ship.top_speed * _CROSSED
    if now.view.turn >= crossing:
        return await _inspect(now, ship, stations)
    post = now.on_map(lane.at(0 if picket(now, ship) else _POST))
    if ship.plan or math.dist(now.place(ship), post) < _POST / 2:
        return []
    return await now.go(ship, post, (0, _POST // 4))


async def _inspect(now: Situation, ship: Unit, stations: list[Objective]) -> list[Order]:
    """The weakest ship in each stays as its guard, and the rest go on to one that has none."""
    for station in stations:
        there = [u for u in now.units if u.top_speed and inside(at(u), station)]
        if not there or ship is min(there, key=lambda unit: unit.structure):
            return await helm.berth(now, ship, station)
    return await helm.berth(now, ship, stations[0])
