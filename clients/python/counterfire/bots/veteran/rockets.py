"""Launchers: a volley for what is in sight, and a barrage for where the enemy will be."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran.artillery import DISPLACE
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, centre, gap, inside
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import TypeBrief, WeaponBrief
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Mount, Unit

_LEAST_CHANCE: Final = 35
_SHOTS_KEPT: Final = 5  # one hit mostly kills, so a volley takes only what can be spared
_OVERHEAD: Final = 1500 * METRE
_SLOWING: Final = 60 * METRE  # a turn
_MASS: Final = 100 * METRE
_VAGUEST: Final = 150 * METRE
_STILL_THERE_TURNS: Final = 6
_HOMING_FIRST: Final = ("homing",)
_BLAST_FIRST: Final = ("cluster", "multiple")


def stands_off(kind: TypeBrief) -> bool:
    launchers = [w for w in kind["weapons"] if w["volley"] and w["delivery"] == "missile"]
    battery = kind["role"] == "anti-air" or any(w["volley"] == "barrage" for w in launchers)
    return bool(launchers) and battery and not (kind["soldier"] or kind["ceiling"])


def loaded(now: Situation, unit: Unit) -> bool:
    weapons = zip(now.kind(unit)["weapons"], unit.mounts, strict=True)
    return any(weapon["volley"] and mount.ammo and not mount.wrecked for weapon, mount in weapons)


def square(rounds: int) -> int:
    return math.isqrt(rounds) ** 2


async def battery(now: Situation, unit: Unit) -> list[Order]:
    """It keeps its distance, and moves once it has given itself away."""
    if unit.plan or now.errand == "defend":
        return []
    hunted = any(contact.z and gap(unit, contact) < _OVERHEAD for contact in now.held)
    if unit.id in now.launched or now.under_fire(unit) or hunted:
        return await now.go(unit, at(unit), DISPLACE)
    objective = now.objective(unit)
    reach = max(weapon["direct_range"] for weapon in now.kind(unit)["weapons"])
    if objective and math.dist(at(unit), centre(objective)) > reach * 0.8:
        nearer = (unit.x + objective["x"]) / 2, (unit.y + objective["y"]) / 2
        return await now.go(unit, nearer, DISPLACE)
    return []


async def launch(now: Situation, unit: Unit, index: int, weapon: WeaponBrief) -> list[Order]:
    mount = unit.mounts[index]
    if mount.task or mount.wrecked or not mount.ammo:
        return []
    if weapon["volley"] == "barrage":
        return await _barrage(now, unit, index, weapon)
    guards_sky = now.kind(unit)["role"] == "anti-air"
    targets = [
        contact
        for contact in now.held
        if weapon["min_range"] <= gap(unit, contact) <= weapon["direct_range"]
        and contact.id not in now.claimed
        and now.view.turn >= now.memory.awaited.get(contact.id, 0)
        and (contact.z > 0 if guards_sky else contact.z == 0 or gap(unit, contact) < _OVERHEAD)
        and (contact.nature != "person" or _on_objective(now, contact) or _storming(now))
    ]
    targets.sort(key=lambda contact: (contact.nature == "person", gap(unit, contact)))
    for target in targets[:TRIES]:
        liked = _HOMING_FIRST if target.z else _BLAST_FIRST if target.nature == "person" else ()
        munition, left = _load(weapon, mount, liked)
        spare = 1 if target.nature == "person" else max(1, mount.ammo // _SHOTS_KEPT)
        rounds = min(left, weapon["rate"], weapon["rate"] if target.z else spare)
        order = orders.fire(unit, target, mount=index, munition=munition, rounds=rounds)
        (told,) = await now.game.preview([order])
        if "fire" in told and told["fire"]["chance"] >= _LEAST_CHANCE:
            now.claimed.add(target.id)
            now.memory.awaited[target.id] = told["fire"]["impact_turn"]
            return [order]
    return []


async def _barrage(now: Situation, unit: Unit, index: int, weapon: WeaponBrief) -> list[Order]:
    munition, left = _load(weapon, unit.mounts[index], _BLAST_FIRST)
    rounds = square(min(left, weapon["rate"]))

    def barrage(place: Point) -> Order:
        return orders.fire(unit, now.on_map(place), mount=index, munition=munition, rounds=rounds)

    targets = [
        contact
        for contact in now.known + [f for f in now.fields if f.id in now.memory.obstacles]
        if gap(unit, contact) <= weapon["direct_range"]
        and now.view.turn >= now.memory.awaited.get(contact.id, 0)
        and _worth(now, contact) > 1
    ]
    for target in sorted(targets, key=lambda contact: -_worth(now, contact))[:TRIES]:
        (told,) = await now.game.preview([barrage(at(target))])
        if "fire" not in told:
            continue
        impact = told["fire"]["impact_turn"]
        aim = at(target) if _settling(now, target) else ahead(now, target, impact)
        if led := await now.game.allowed([barrage(aim)]):
            for contact in [target, *mass(now, target)]:
                now.memory.awaited[contact.id] = impact
            now.memory.obstacles.discard(target.id)
            return led
    return []


def ahead(now: Situation, target: Contact, turn: int) -> Point:
    """Where it will be by then, if it keeps on as it is going."""
    east, north = now.memory.velocities.get(target.id, (0, 0))
    wait = turn - now.view.turn
    return now.on_map((target.x + east * wait, target.y + north * wait))


def mass(now: Situation, around: Contact) -> list[Contact]:
    return [contact for contact in now.held if contact.z == 0 and gap(contact, around) < _MASS]


def _worth(now: Situation, contact: Contact) -> int:
    """A lone vehicle on the move, or a lone person, is not worth a barrage."""
    if contact.z or contact.error.major > _VAGUEST:
        return 0
    if contact.nature == "minefield":
        return 2
    if contact.last_turn is not None:
        fired = contact.nature in ("firing-position", "emitter")
        hiding = contact.nature == "vehicle" and _on_objective(now, contact)
        untried = hiding and now.memory.awaited.get(contact.id, 0) < contact.last_turn
        return 3 if fired and now.age(contact) < _STILL_THERE_TURNS else 2 * untried
    if contact.id not in now.memory.velocities:
        return 0
    if _settling(now, contact):
        return 3
    worthy = contact.nature != "person" or _storming(now)
    sitting = now.still(contact) * (worthy + _on_objective(now, contact))
    return len(mass(now, contact)) + sitting


def _settling(now: Situation, contact: Contact) -> bool:
    """A vehicle that has slowed inside an objective has come to score."""
    velocity = now.memory.velocities.get(contact.id)
    slow = velocity is not None and math.hypot(*velocity) < _SLOWING
    return slow and contact.nature == "vehicle" and _on_objective(now, contact)


def _storming(now: Situation) -> bool:
    """Then anyone on foot may be spotting for the enemy's batteries."""
    return any(place["side"] == now.game.side for place in now.briefing["objectives"])


def _on_objective(now: Situation, contact: Contact) -> bool:
    return any(inside(at(contact), place) for place in now.briefing["objectives"])


def _load(weapon: WeaponBrief, mount: Mount, liked: tuple[str, ...]) -> tuple[str, int]:
    loaded = [pair for pair in zip(weapon["munitions"], mount.stock, strict=True) if pair[1]]
    return min(loaded, key=lambda pair: pair[0] not in liked)
