"""A ship over a ground battle, and the guns that answer it."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import artillery, beachhead, broadsides, garrison, gunnery
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, centre, gap
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_ASSAULT: Final = 1200 * METRE  # troops this near the objective need the ship
_THERE: Final = 300 * METRE
_OUT_OF_THE_AIR: Final = 4000 * METRE  # until it is identified, only its height tells a ship
_FRESH_TURNS: Final = 10
_PLACES_TRIED: Final = 40
_BATTERED: Final = 0.3
_LEAST_CHANCE: Final = 10
_KEPT_BACK: Final = 10  # rounds, for the ground


async def support(now: Situation, ship: Unit) -> list[Order]:
    """It is over a target or else out of reach: half-way, it is hit as often and hits less."""
    shots = await broadsides.fire(now, ship, beachhead.suspect(now, ship))
    targets = [c for c in now.held if c.nature != "person" and now.role(c) != "transport"]
    targets += broadsides.traces(now)
    objective = now.objective(ship)
    place = _haven(now)
    if ship.structure > now.kind(ship)["structure"] * _BATTERED:
        if targets:
            place = at(max(targets, key=lambda c: (broadsides.worth(now, c), -gap(ship, c))))
        elif objective and any(
            not unit.z and math.dist(at(unit), centre(objective)) < _ASSAULT for unit in now.units
        ):
            place = centre(objective)
    if not ship.top_speed or math.dist(at(ship), place) < _THERE:
        return shots
    return shots + await now.game.allowed([orders.move(ship, place)])


def _haven(now: Situation) -> Point:
    """The corner of the map that is farthest from the enemy. Its radar tracks shells from there."""
    corners = [now.on_map((x, y)) for x in (0, math.inf) for y in (0, math.inf)]
    guns = [at(c) for c in now.known if c.nature == "emitter"] or [now.enemy_start]
    return max(corners, key=lambda corner: min(math.dist(corner, gun) for gun in guns))


def _fielded(now: Situation) -> bool:
    ships = any(kind["ship"] and kind["forms"] for kind in now.types.values())
    return ships and not now.briefing["space"]


async def hide(now: Situation) -> list[Order]:
    """Where there are ships, guns deploy among trees, and the rest to take or deny a place."""
    if now.game.window or not _fielded(now):
        return []
    place = garrison.ward(now)
    planned = await garrison.post(now, place) if place else []
    if prize := beachhead.prize(now):
        planned += await beachhead.form_up(now, prize)
    for unit in now.units:
        if now.kind(unit)["role"] in ("artillery", "anti-air"):
            places = [now.anywhere(now.zone(unit)) for _ in range(_PLACES_TRIED)]
            planned += await now.deploy(unit, [p for p in places if now.roads.look(p) == "woods"])
    return planned


async def beneath(now: Situation, unit: Unit) -> list[Order] | None:
    """What a ship changes for a unit on the ground. None leaves it to its usual job."""
    if not _fielded(now):
        return None
    kind, ward = now.kind(unit), garrison.ward(now)
    if artillery.indirect_mount(kind, unit) is not None:
        return await _gun(now, unit, ward)
    if ward and (kind["role"] == "observer" or unit.id in now.placed):
        return []
    if (prize := beachhead.prize(now)) and kind["brake"] and not kind["ceiling"]:
        return await gunnery.engage(now, unit) + await beachhead.storm(now, unit, prize)
    return None


async def _gun(now: Situation, gun: Unit, ward: Objective | None) -> list[Order] | None:
    """It keeps to its trees. The ship tracks shells, so a garrison's are kept for intruders."""
    ships = [c for c in now.known if c.z > _OUT_OF_THE_AIR and now.age(c) < _FRESH_TURNS]
    if not (ships or ward):
        return None
    shot = await garrison.sweep(now, gun, ward) if ward else []
    if shot := shot or await _answer(now, gun, ships, _KEPT_BACK if ward else 0):
        return shot + _share_the_watch(now, gun)
    if now.roads.look(now.place(gun)) != "woods" or now.under_fire(gun):
        return None
    stay = [reaction for reaction in gun.reactions if reaction != "displace"]
    told: list[Order] = [orders.react(gun, *stay)] if stay != gun.reactions else []
    told += _share_the_watch(now, gun)
    if not ward:
        return told + await artillery.stand_fast(now, gun)
    ready = gun.plan or gun.stance == "emplaced" or "emplace" not in now.kind(gun)["orders"]
    return told if ready else [*told, orders.emplace(gun)]


def _share_the_watch(now: Situation, gun: Unit) -> list[Order]:
    """One radar serves all the guns, and only that one can be located."""
    guns = [
        unit.id
        for unit in now.units
        if now.kind(unit)["role"] == "anti-air" and now.kind(unit)["radar_range"] and unit.power
    ]
    on = guns[:1] == [gun.id] or not any(c.z > _OUT_OF_THE_AIR for c in now.held)
    return [orders.radar(gun, on=on)] if gun.id in guns and on != gun.radar else []


async def _answer(now: Situation, gun: Unit, ships: list[Contact], kept: int) -> list[Order]:
    """Previews tell which guns can be laid high enough."""
    turns = now.briefing["window_turns"]
    options = [
        orders.fire(gun, ship, mount=index, direct=True, rounds=min(turns, mount.stock[0]))
        for index, (weapon, mount) in enumerate(
            zip(now.kind(gun)["weapons"], gun.mounts, strict=True)
        )
        if weapon["anti_air"] and weapon["max_range"] and mount.stock[0] > kept
        for ship in sorted(ships, key=lambda contact: gap(gun, contact))[:2]
    ]
    for option, told in zip(options, await now.game.preview(options), strict=True):
        if "fire" in told and told["fire"]["chance"] >= _LEAST_CHANCE:
            return [option]
    return []
