"""A fleet's mines go in the lanes and before a station. The other fleet can only suspect them."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran.lanes import Lane
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, bearing, centre
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order, ShipSize
from counterfire_protocol.views import Unit

_DEPTH: Final = 1200 * METRE  # to either side of a lane's narrows
_SWEEP_FROM: Final = 5000 * METRE
_PATIENT: Final = 0.7  # the share that let small ships by, and wait for a big one
_CREEP: Final = 450 * METRE


async def sow(now: Situation, lanes: list[Lane]) -> list[Order]:
    """At deployment. Each lane gets its share."""
    planned: list[Order] = []
    for index, mine in enumerate(unit for unit in now.units if now.kind(unit)["minefield"]):
        lane = lanes[index % len(lanes)]
        places = [_somewhere_in(now, lane) for _ in range(TRIES)] + [now.anywhere(now.zone(mine))]
        planned += [*await now.deploy(mine, places), orders.fuse(mine, size=_prey(now))]
    return planned


def rack(now: Situation, ship: Unit) -> tuple[int, str, int] | None:
    """A mount that has mines left, which kind, and how many. The last kind listed is the best."""
    for index, weapon in enumerate(now.kind(ship)["weapons"]):
        mount = ship.mounts[index]
        if weapon["delivery"] == "mines" and mount.ammo and not mount.wrecked:
            loaded = [
                pair for pair in zip(weapon["munitions"], mount.stock, strict=True) if pair[1]
            ]
            return index, *loaded[-1]
    return None


async def lay(now: Situation, ship: Unit, station: Objective) -> list[Order]:
    """To and fro across the way in to a station."""
    loaded = rack(now, ship)
    if loaded is None:
        return []
    door = Lane(centre(station), bearing(now.enemy_start, centre(station)), 2 * station["radius"])
    across = (-1) ** now.game.window * door.width * now.dice.uniform(0.2, 0.45)
    end = now.on_map(door.at(-door.width * now.dice.uniform(0.4, 0.8), across))
    planned: list[Order] = [orders.move(ship, end)]
    if math.dist(at(ship), centre(station)) < door.width:
        mount, munition, left = loaded
        rounds = min(left, now.briefing["window_turns"])
        planned.append(orders.drop(ship, munition, rounds=rounds, mount=mount, size=_prey(now)))
    return await now.game.allowed(planned)


def suspect(now: Situation, ship: Unit, lane: Lane) -> list[Point]:
    """Squares of the lane ahead, clear of own ships. Cargo holds its fire, to stay unseen."""
    along = lane.along(now.place(ship))
    if now.errand != "deliver" or ship.vital or not -_SWEEP_FROM < along < _DEPTH:
        return []
    places = [_somewhere_in(now, lane) for _ in range(2 * TRIES)]
    return [place for place in places if lane.along(place) > along + _CREEP]


def _somewhere_in(now: Situation, lane: Lane) -> Point:
    across = now.dice.uniform(-lane.width, lane.width) * 0.4
    return now.on_map(lane.at(now.dice.uniform(-_DEPTH, _DEPTH), across))


def _prey(now: Situation) -> ShipSize:
    return "colossal" if now.dice.random() < _PATIENT else "huge"
