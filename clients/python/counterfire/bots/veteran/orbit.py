"""A ship over a ground battle, and the guns that answer it."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import artillery, broadsides
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, centre, gap, middle
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_OVER: Final = (0, 600 * METRE)
_OUT_OF_THE_AIR: Final = 4000 * METRE  # until it is identified, only its height tells a ship
_FRESH_TURNS: Final = 10
_PLACES_TRIED: Final = 40
_BATTERED: Final = 0.5
_LEAST_CHANCE: Final = 10


async def support(now: Situation, ship: Unit) -> list[Order]:
    """It keeps over the best target, or else over the ground that its side must take.

    Once it is battered, it draws off to where it is harder to hit.
    """
    shots = await broadsides.fire(now, ship)
    fresh = [contact for contact in now.known if now.age(contact) < _FRESH_TURNS]
    objective = now.objective(ship)
    place = centre(objective) if objective else now.enemy_start
    if fresh:
        place = at(max(fresh, key=lambda c: (broadsides.worth(now, c), -gap(ship, c))))
    if ship.structure < now.kind(ship)["structure"] * _BATTERED:
        place = middle(now.zone(ship))
    if ship.plan or not ship.top_speed or math.dist(at(ship), place) < _OVER[1]:
        return shots
    return shots + await now.go(ship, place, _OVER)


async def hide(now: Situation) -> list[Order]:
    """Where there are ships, guns deploy among trees."""
    fielded = any(kind["ship"] and kind["forms"] for kind in now.types.values())
    if now.game.window or now.briefing["space"] or not fielded:
        return []
    planned: list[Order] = []
    for unit in now.units:
        if now.kind(unit)["role"] in ("artillery", "anti-air"):
            places = [now.anywhere(now.zone(unit)) for _ in range(_PLACES_TRIED)]
            planned += await now.deploy(unit, [p for p in places if now.roads.look(p) == "woods"])
    return planned


async def beneath(now: Situation, unit: Unit) -> list[Order] | None:
    """A gun answers a ship if it can, and keeps to its trees. None leaves it to its usual job."""
    ships = [c for c in now.known if c.z > _OUT_OF_THE_AIR and now.age(c) < _FRESH_TURNS]
    if not ships or artillery.indirect_mount(now.kind(unit), unit) is None:
        return None
    if answer := await _answer(now, unit, ships):
        return answer + _share_the_watch(now, unit)
    if now.roads.look(at(unit)) != "woods" or now.under_fire(unit):
        return None
    stay = [reaction for reaction in unit.reactions if reaction != "displace"]
    told: list[Order] = [orders.react(unit, *stay)] if stay != unit.reactions else []
    return told + _share_the_watch(now, unit) + await artillery.stand_fast(now, unit)


def _share_the_watch(now: Situation, gun: Unit) -> list[Order]:
    """One radar serves all the guns, and only that one can be located."""
    guns = [
        unit.id
        for unit in now.units
        if now.kind(unit)["role"] == "anti-air" and now.kind(unit)["radar_range"] and unit.power
    ]
    on = guns[:1] == [gun.id] or not any(c.z > _OUT_OF_THE_AIR for c in now.held)
    return [orders.radar(gun, on=on)] if gun.id in guns and on != gun.radar else []


async def _answer(now: Situation, gun: Unit, ships: list[Contact]) -> list[Order]:
    """Previews tell which guns can be laid high enough."""
    turns = now.briefing["window_turns"]
    options = [
        orders.fire(gun, ship, mount=index, direct=True, rounds=min(turns, mount.stock[0]))
        for index, (weapon, mount) in enumerate(
            zip(now.kind(gun)["weapons"], gun.mounts, strict=True)
        )
        if weapon["anti_air"] and weapon["max_range"] and mount.stock[0]
        for ship in sorted(ships, key=lambda contact: gap(gun, contact))[:2]
    ]
    for option, told in zip(options, await now.game.preview(options), strict=True):
        if "fire" in told and told["fire"]["chance"] >= _LEAST_CHANCE:
            return [option]
    return []
