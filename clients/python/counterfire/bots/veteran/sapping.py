"""Charges and mine tools. Where a function returns None, the soldier is free for other work."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, gap, inside, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.events import Shot
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

LIFTS_WITHIN: Final = 500 * METRE

_DASH: Final = 200 * METRE
_TOO_NEAR: Final = 45 * METRE
_CLEAR: Final = 80 * METRE
_ON_IT: Final = 15 * METRE
_VERGE: Final = 15 * METRE
_PROBES: Final = 3


def charges(now: Situation, unit: Unit) -> list[int]:
    weapons = enumerate(now.kind(unit)["weapons"])
    return [i for i, weapon in weapons if weapon["delivery"] == "charge" and unit.mounts[i].ammo]


def tools(now: Situation, unit: Unit) -> list[int]:
    weapons = enumerate(now.kind(unit)["weapons"])
    return [i for i, weapon in weapons if weapon["disarms"] and unit.mounts[i].ammo]


async def get_clear(now: Situation, unit: Unit) -> list[Order] | None:
    for charge in _ticking(now):
        if math.dist(at(unit), charge) < _TOO_NEAR:
            away = step(charge, bearing(charge, at(unit)), _CLEAR)
            return await now.go(unit, away, (0, _ON_IT))
    return None


async def work(now: Situation, unit: Unit) -> list[Order] | None:
    for index in charges(now, unit):
        if task := unit.mounts[index].task:
            now.mined.add(task.contact or 0)
            return []
        for target in _to_demolish(now, unit):
            if charge := await now.game.allowed([orders.fire(unit, target, mount=index)]):
                now.mined.add(target.id)
                back = step(at(target), bearing(at(target), at(unit)), _CLEAR)
                return [*charge, orders.move(unit, now.on_map(back), then=True)]
    fields = [field for field in now.fields if gap(unit, field) < LIFTS_WITHIN]
    for index in tools(now, unit) if fields and now.errand != "strike" else []:
        return await _lift(now, unit, index, min(fields, key=lambda field: gap(unit, field)))
    return None


def _ticking(now: Situation) -> list[Point]:
    """A fuse outlasts any shell's flight, and a lost sapper's charge still bursts."""
    return [
        (shot.x, shot.y)
        for shot in now.view.flying
        if isinstance(shot, Shot)
        and (
            (layer := now.view.units.get(shot.unit)) is None
            or now.kind(layer)["weapons"][shot.mount]["delivery"] == "charge"
        )
    ]


def _to_demolish(now: Situation, unit: Unit) -> list[Contact]:
    """Vehicles that stand still, nearest first, but for those that another sapper is making for."""
    ticking = _ticking(now)
    targets = [
        contact
        for contact in now.known
        if contact.nature == "vehicle"
        and contact.z == 0
        and gap(unit, contact) < _DASH
        and (now.still(contact) or (now.goal is not None and inside(at(contact), now.goal)))
        and all(math.dist(at(contact), charge) > _ON_IT for charge in ticking)
    ]
    return sorted(targets, key=lambda contact: (contact.id in now.mined, gap(unit, contact)))


async def _lift(now: Situation, unit: Unit, index: int, field: Contact) -> list[Order] | None:
    """From the middle of the nearest edge, where the tools reach."""
    if unit.mounts[index].task:
        return []
    probe = orders.fire(unit, field, mount=index, rounds=min(_PROBES, unit.mounts[index].ammo))
    if not unit.plan and await now.game.allowed([probe]):
        return [probe]
    edges = [step(at(field), i * math.pi / 2, now.field_side(field) / 2 + _VERGE) for i in range(4)]
    edge = min(edges, key=lambda place: math.dist(place, at(unit)))
    return await now.game.allowed([orders.move(unit, edge)]) or None
