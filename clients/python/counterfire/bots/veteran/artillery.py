"""Guns shell what is found, and then move. At night they light it first."""

import math
from typing import Any, Final

from counterfire import orders
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, centre, gap, inside
from counterfire_protocol import METRE
from counterfire_protocol.briefing import TypeBrief
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, FireTask, Unit

SAFE_FROM_OWN_FIRE: Final = 120 * METRE
DISPLACE: Final = (170 * METRE, 320 * METRE)
_STILL_THERE_TURNS: Final = 5  # a gun that fired longer ago has probably left
_VAGUEST: Final = 150 * METRE
_LEAST_CHANCE: Final = 20
_FLARE: Final = "illumination"
_FLARES_APART: Final = 900 * METRE
_FLARE_CLEAR: Final = 700 * METRE  # of own units, which it would light too


def indirect_mount(kind: TypeBrief, unit: Unit) -> int | None:
    """The first that has shells left."""
    for index, (weapon, mount) in enumerate(zip(kind["weapons"], unit.mounts, strict=True)):
        if weapon["max_range"] and mount.stock[0] and not mount.wrecked:
            return index
    return None


async def gun(now: Situation, gun: Unit) -> list[Order]:
    kind = now.kind(gun)
    if now.errand == "defend":
        return await stand_fast(now, gun)
    if gun.plan:
        if isinstance(gun.plan[0], FireTask) and now.under_fire(gun):
            return await displace(now, gun)
        return []
    if now.under_fire(gun):
        return await displace(now, gun)
    if flare := await _flare(now, gun):
        return flare
    if mission := await _mission(now, gun):
        return [*mission, *await displace(now, gun, then=True)]
    weapon = kind["weapons"][indirect_mount(kind, gun) or 0]
    reach = weapon["max_range"] or weapon["direct_range"] // 4
    emplace = [orders.emplace(gun, then=True)] if "emplace" in kind["orders"] else []
    objective = now.objective(gun)
    if objective and math.dist(at(gun), centre(objective)) > reach * 0.9:
        nearer = (gun.x + objective["x"]) / 2, (gun.y + objective["y"]) / 2
        return [*await now.go(gun, nearer, DISPLACE), *emplace]
    return [] if gun.stance == "emplaced" else [*emplace]


async def towed_gun(now: Situation, gun: Unit) -> list[Order]:
    tractors = [unit for unit in now.units if now.kind(unit)["role"] == "tractor"]
    if gun.plan or any(unit.plan for unit in tractors if unit.id == gun.towed_by):
        return []
    if not gun.towed_by and (gun.id in now.fired or now.under_fire(gun)):
        for tractor in tractors:
            if hitch := await now.game.allowed([orders.tow(tractor, gun)]):
                return [*hitch, *await now.go(tractor, at(gun), DISPLACE)]
    return await _flare(now, gun) or await _mission(now, gun) or _emplace(now, gun)


async def displace(now: Situation, gun: Unit, *, then: bool = False) -> list[Order]:
    move = await now.go(gun, at(gun), DISPLACE, then=then)
    if move and "emplace" in now.kind(gun)["orders"]:
        move.append(orders.emplace(gun, then=True))
    return move


async def stand_fast(now: Situation, gun: Unit) -> list[Order]:
    """To score, or to stay hidden. Anti-aircraft guns need empty plans to react."""
    if gun.plan or now.kind(gun)["role"] == "anti-air":
        return []
    return await _flare(now, gun) or await _mission(now, gun) or _emplace(now, gun)


def _emplace(now: Situation, gun: Unit) -> list[Order]:
    needed = gun.stance != "emplaced" and "emplace" in now.kind(gun)["orders"]
    return [orders.emplace(gun)] if needed else []


async def _flare(now: Situation, gun: Unit) -> list[Order]:
    """Over something that the side cannot make out, or that has roused its sentries."""
    if not now.night:
        return []
    loaded = [
        index
        for index, weapon in enumerate(now.kind(gun)["weapons"])
        if _FLARE in weapon["munitions"]
        and gun.mounts[index].stock[weapon["munitions"].index(_FLARE)]
    ]
    dark = [
        at(contact)
        for contact in now.held
        if contact.type is None
        and all(math.dist(at(contact), flare) > _FLARES_APART for flare in now.flares)
        and all(gap(contact, unit) > _FLARE_CLEAR for unit in now.units if unit.z == 0)
    ]
    sentries = now.errand == "defend" and any(now.kind(unit)["soldier"] for unit in now.units)
    if sentries and now.memory.lead and not now.flares:
        dark.append(now.on_map(now.memory.lead))
    for place in dark[:TRIES] if loaded else []:
        if flare := await now.game.allowed(
            [orders.fire(gun, place, mount=loaded[0], munition=_FLARE)]
        ):
            now.flares.append(place)
            return flare
    return []


async def _mission(now: Situation, gun: Unit) -> list[Order]:
    mount = indirect_mount(now.kind(gun), gun)
    if mount is None and (now.kind(gun)["engages"] or not gun.mounts):
        return []
    mount = mount or 0
    targets = sorted((c for c in now.known if _worth(now, c)), key=lambda c: _worth(now, c))
    # A second round is twice as likely to kill, and keeps the gun in place for the answer.
    rounds = max(1, min(gun.mounts[mount].stock[0], now.dice.choice((1, 1, 2))))
    options = [
        orders.fire(gun, target, rounds=rounds, mount=mount, danger_close=True, **manner)
        for target in reversed(targets[-TRIES:])
        for manner in _manners(target)
    ]
    for option, forecast in zip(options, await now.game.preview(options), strict=True):
        if "fire" in forecast and forecast["fire"]["chance"] >= _LEAST_CHANCE:
            return [option]
    return []


def _manners(target: Contact) -> list[dict[str, Any]]:
    """Ways to fire at a target, the best first. Previews weed out those that cannot be done."""
    if target.nature == "person":
        return [{"munition": "high-explosive", "together": True}, {"together": True}, {}]
    return [{}]


def _worth(now: Situation, contact: Contact) -> int:
    if contact.error.major > _VAGUEST or (contact.z > 0 and now.errand == "defend"):
        return 0
    if any(gap(contact, unit) < SAFE_FROM_OWN_FIRE for unit in now.units):
        return 0
    if contact.last_turn is None:
        scoring = any(inside(at(contact), place) for place in now.briefing["objectives"])
        return 1 + scoring + (contact.quality != "blip") + 2 * (now.role(contact) == "artillery")
    fresh = now.age(contact) < _STILL_THERE_TURNS
    return max(1, 2 * contact.rounds) if fresh and contact.nature == "firing-position" else 0
