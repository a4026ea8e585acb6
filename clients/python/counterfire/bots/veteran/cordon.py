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
_STOUT: Final = 0.3  # of a ship's own hit points, in one that it would leave a station to
_UPON_IT: Final = 3000 * METRE
_CROSSED: Final = 0.7  # of the way to a station, by when a fleet that nobody has seen is through


def picket(now: Situation, ship: Unit) -> bool:
    """A ship that can hide."""
    return bool({"cloak", "stealth"} & set(now.kind(ship)["devices"]))


async def bar(now: Situation, ship: Unit, lane: Lane) -> list[Order]:
    if any(weapon["delivery"] == "mines" for weapon in now.kind(ship)["weapons"]):
        home = _stations(now, ship)[0]
        return await space_mines.lay(now, ship, home) or await helm.berth(now, ship, home)
    quarry = _quarry(now, ship)
    if quarry is None:
        return await _wait(now, ship, lane)
    for station in helm.stations(now):
        if inside(at(quarry), station) and "cloak" not in ship.running:  # seen there, it denies it
            return await helm.berth(now, ship, station)
    if lane.along(at(quarry)) < 0 and gap(ship, quarry) > _UPON_IT:
        post = lane if picket(now, ship) else lanes.nearest(helm.survey(now), at(quarry))
        return await now.go(ship, now.on_map(post.at(_POST)), (0, _POST // 4))
    return await helm.close(now, ship, quarry)


def _stations(now: Situation, ship: Unit) -> list[Objective]:
    return sorted(helm.stations(now), key=lambda place: math.dist(now.place(ship), centre(place)))


def _quarry(now: Situation, ship: Unit) -> Contact | None:
    """What is making for a station with a stout guard can wait."""
    guards = [
        at(u)
        for u in now.units
        if u is not ship and u.top_speed and u.structure > _STOUT * ship.structure
    ]
    goals = [
        (centre(station), helm.HUNT * any(inside(guard, station) for guard in guards))
        for station in helm.stations(now)
    ]

    def cost(contact: Contact) -> float:
        to_go = min(math.dist(at(contact), place) + barred for place, barred in goals)
        stale = 1 + now.age(contact) / 2
        return (to_go + gap(ship, contact)) * stale / broadsides.worth(now, contact)

    return min(helm.fresh(now), key=cost, default=None)


async def _wait(now: Situation, ship: Unit, lane: Lane) -> list[Order]:
    """Behind its lane, until the enemy may have slipped by. Then it looks in at the stations."""
    stations = _stations(now, ship)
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
