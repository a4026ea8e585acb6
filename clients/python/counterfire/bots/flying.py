"""Armed aircraft come in low, keep moving, and make one pass after another."""

from typing import Final

from counterfire import orders
from counterfire.bots.driving import can_fight
from counterfire.bots.gunnery import worth
from counterfire.bots.situation import Situation, at, bearing, centre, gap, middle, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_APPROACH_HEIGHT: Final = 40 * METRE  # above the trees, and below the ridges
_BOMBING_HEIGHT: Final = 25 * METRE
_RUN_IN: Final = 2000 * METRE
_RUN_ON: Final = 700 * METRE
_PASS_SPEED: Final = 300 * METRE
_SEARCH_SPEED: Final = 500 * METRE
_SEARCH: Final = 1200 * METRE
_FRESH_TURNS: Final = 12
_SHARP: Final = 60 * METRE  # the most error worth a bomb
_STICK: Final = 2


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
        home = middle(now.briefing["sides"][now.game.side]["zones"][unit.zone])
        return [] if unit.plan else [orders.move(unit, home, patrol=True)]
    target = _target(now, unit)
    if target is None:
        return await _height(now, unit, _APPROACH_HEIGHT) + _search(now, unit)
    if bays and target.z == 0 and target.error.major <= _SHARP and gap(unit, target) < _RUN_IN:
        now.claimed.add(target.id)
        rounds = min(_STICK, unit.mounts[bays[0]].ammo) if weapons[bays[0]]["salvo"] else 1
        run = [orders.fire(unit, target, mount=bay, rounds=rounds) for bay in bays]
        if bombs := await now.allowed(run):
            return await _height(now, unit, _BOMBING_HEIGHT) + bombs
    speed = _PASS_SPEED if gap(unit, target) < _RUN_IN else _SEARCH_SPEED
    return await _height(now, unit, _APPROACH_HEIGHT) + _pass_over(now, unit, at(target), speed)


def _target(now: Situation, unit: Unit) -> Contact | None:
    """A gun that scores by standing still is worth a visit however long ago it was seen."""
    targets = [
        contact
        for contact in now.known
        if now.age(contact) < _FRESH_TURNS
        or (now.errand == "strike" and now.role(contact) == "artillery")
    ]

    def cost(contact: Contact) -> float:
        stale = 1 + now.age(contact) / _FRESH_TURNS + (contact.id in now.claimed)
        return (gap(unit, contact) + _RUN_IN) * stale / worth(now, contact)

    return min(targets, key=cost, default=None)


def _search(now: Situation, unit: Unit) -> list[Order]:
    if len(unit.plan) > 1:
        return []
    area = centre(now.goal) if now.goal and now.errand != "intercept" else now.enemy_start
    return _pass_over(now, unit, now.somewhere(area, (0, _SEARCH)), _SEARCH_SPEED)


def _pass_over(now: Situation, unit: Unit, place: Point, speed: float) -> list[Order]:
    beyond = step(place, bearing(at(unit), place), _RUN_ON)
    return [
        orders.move(unit, now.on_map(place), speed=speed),
        orders.move(unit, now.on_map(beyond), speed=speed, then=True),
    ]


async def _height(now: Situation, unit: Unit, height: int) -> list[Order]:
    return [] if unit.climbing_to == height else await now.allowed([orders.climb(unit, height)])
