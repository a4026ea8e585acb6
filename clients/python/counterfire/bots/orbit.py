"""A ship over a ground battle, and the guns that answer it."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots import broadsides
from counterfire.bots.situation import Situation, at, centre, gap, middle
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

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


async def answer(now: Situation, gun: Unit) -> list[Order]:
    """Previews tell which guns can be laid high enough."""
    ships = [contact for contact in now.held if contact.z > _OUT_OF_THE_AIR]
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
