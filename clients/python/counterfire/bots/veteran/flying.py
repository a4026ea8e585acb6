"""Armed aircraft come in low. Bombers make one pass after another, and gunships hover to fire."""

from typing import Final

from counterfire import orders
from counterfire.bots.veteran import hunting, rockets
from counterfire.bots.veteran.gunnery import can_fight
from counterfire.bots.veteran.situation import Situation
from counterfire.bots.veteran.targets import SUSPECT, worth
from counterfire.geometry import at, bearing, centre, gap, middle, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_APPROACH_HEIGHT: Final = 40 * METRE  # above the trees, and below the ridges
_BOMBING_HEIGHT: Final = 25 * METRE
_RACK_HEIGHT: Final = 120 * METRE  # above its own blast
_RUN_IN: Final = 2000 * METRE
_RUN_ON: Final = 700 * METRE
_PASS_SPEED: Final = 300 * METRE
_SEARCH_SPEED: Final = 500 * METRE
_SEARCH: Final = 1200 * METRE
_FRESH_TURNS: Final = 12
_SHARP: Final = 60 * METRE  # the most error worth a bomb
_OVERHEAD: Final = 250 * METRE
_STAND_OFF: Final = 350 * METRE
_STICK: Final = 2
_LINE: Final = 8


async def attack(now: Situation, unit: Unit) -> list[Order]:
    weapons = now.kind(unit)["weapons"]
    bays = [
        index
        for index, weapon in enumerate(weapons)
        if weapon["delivery"] == "bomb"
        and unit.mounts[index].ammo
        and not unit.mounts[index].wrecked
    ]
    if unit.plan and any(unit.mounts[bay].task for bay in bays):
        return []
    if not can_fight(now, unit):
        home = middle(now.zone(unit))
        return [] if unit.plan else [orders.move(unit, home, patrol=True)]
    target = _target(now, unit)
    if target is None:
        return await _height(now, unit, _APPROACH_HEIGHT) + _search(now, unit)
    racks = [bay for bay in bays if weapons[bay]["volley"]]
    if racks and target.z == 0 and gap(unit, target) < _RUN_IN:
        if bombs := await now.game.allowed([_rack(now, unit, racks, target)]):
            now.claimed.add(target.id)
            return await _height(now, unit, _RACK_HEIGHT) + bombs
    elif bays and target.z == 0 and target.error.major <= _SHARP and gap(unit, target) < _RUN_IN:
        now.claimed.add(target.id)
        rounds = min(_STICK, unit.mounts[bays[0]].ammo) if weapons[bays[0]]["salvo"] else 1
        run = [orders.fire(unit, target, mount=bay, rounds=rounds) for bay in bays]
        if bombs := await now.game.allowed(run):
            return await _height(now, unit, _BOMBING_HEIGHT) + bombs
    if not bays and target.z == 0 and not now.under_fire(unit):
        return await _height(now, unit, _APPROACH_HEIGHT) + _stand_off(now, unit, target)
    speed = _PASS_SPEED if gap(unit, target) < _RUN_IN else _SEARCH_SPEED
    height = _RACK_HEIGHT if racks else _APPROACH_HEIGHT
    return await _height(now, unit, height) + _pass_over(now, unit, at(target), speed)


def _stand_off(now: Situation, unit: Unit, target: Contact) -> list[Order]:
    """Rockets fly true only from a hover. What it cannot see from there, it goes up to."""
    in_sight = target.last_turn is None and target.quality != "blip"
    if in_sight and gap(unit, target) < _STAND_OFF + _OVERHEAD / 2:
        return [orders.hold(unit)] if unit.plan else []
    reach = _STAND_OFF if target.last_turn is None else _OVERHEAD / 2
    place = step(at(target), bearing(at(target), at(unit)), min(reach, gap(unit, target) / 2))
    return [orders.move(unit, now.on_map(place))]


def _rack(now: Situation, unit: Unit, racks: list[int], target: Contact) -> Order:
    """Aimed bombs for a vehicle in sight, saturation for a mass or a guess, or else a line."""
    weapons = now.kind(unit)["weapons"]
    spread = len(rockets.mass(now, target)) != 1 or target.error.major > _SHARP
    aimed = not spread and target.nature == "vehicle" and now.still(target)
    bay = min(racks, key=lambda rack: (weapons[rack]["volley"] == "barrage") == aimed)
    most = min(unit.mounts[bay].ammo, weapons[bay]["rate"])
    if weapons[bay]["volley"] != "barrage":
        return orders.fire(unit, target, mount=bay, rounds=most)
    if spread:
        return orders.fire(unit, target, mount=bay, rounds=rockets.square(most), pattern="area")
    return orders.fire(unit, target, mount=bay, rounds=min(most, _LINE), pattern="line")


def _target(now: Situation, unit: Unit) -> Contact | None:
    """A gun that scores by standing still is worth a visit however long ago it was seen."""
    targets = [
        contact
        for contact in now.known
        if now.age(contact) < _FRESH_TURNS or (now.errand == "strike" and _lingers(now, contact))
    ]
    if now.errand == "strike":
        targets = [c for c in targets if worth(now, c) >= SUSPECT and not _gone(now, c)]
    if not any(weapon["anti_air"] for weapon in now.kind(unit)["weapons"]):
        targets = [contact for contact in targets if contact.z == 0]

    def cost(contact: Contact) -> float:
        stale = 1 + now.age(contact) / _FRESH_TURNS + (contact.id in now.claimed)
        return (gap(unit, contact) + _RUN_IN) * stale / worth(now, contact)

    return min(targets, key=cost, default=None)


def _lingers(now: Situation, contact: Contact) -> bool:
    return contact.nature not in ("emitter", "firing-position")


def _gone(now: Situation, contact: Contact) -> bool:
    """A ghost is given up once an aircraft has been over it, and seen nothing."""
    if contact.last_turn is None:
        return False
    ghost = contact.id, contact.last_turn
    if any(u.z and gap(u, contact) < _OVERHEAD for u in now.units):
        now.memory.overflown.add(ghost)
    return ghost in now.memory.overflown


def _search(now: Situation, unit: Unit) -> list[Order]:
    if len(unit.plan) > 1:
        return []
    area = centre(now.goal) if now.goal and now.errand != "intercept" else now.enemy_start
    if not now.briefing["objectives"]:
        area = hunting.suspect(now)
    return _pass_over(now, unit, now.somewhere(area, (0, _SEARCH)), _SEARCH_SPEED)


def _pass_over(now: Situation, unit: Unit, place: Point, speed: float) -> list[Order]:
    beyond = step(place, bearing(at(unit), place), _RUN_ON)
    return [
        orders.move(unit, now.on_map(place), speed=speed),
        orders.move(unit, now.on_map(beyond), speed=speed, then=True),
    ]


async def _height(now: Situation, unit: Unit, height: int) -> list[Order]:
    return (
        [] if unit.climbing_to == height else await now.game.allowed([orders.climb(unit, height)])
    )
