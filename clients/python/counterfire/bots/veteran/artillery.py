"""Guns fire a mission and then move. While they wait, they stand ready to answer other guns."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import illumination, missions
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, centre, gap
from counterfire_protocol import METRE
from counterfire_protocol.briefing import TypeBrief
from counterfire_protocol.orders import Order
from counterfire_protocol.views import EmplaceTask, FireTask, MoveTask, Unit

DISPLACE: Final = (170 * METRE, 320 * METRE)
_SIDESTEP: Final = (130 * METRE, 190 * METRE)  # clear of an answer, and soon in action again
_LAST_STRETCH: Final = 90 * METRE
_ROUNDS_TO_SPARE: Final = 10
_ALONGSIDE: Final = (20 * METRE, 70 * METRE)


def indirect_mount(kind: TypeBrief, unit: Unit) -> int | None:
    """The first that has shells left."""
    for index, (weapon, mount) in enumerate(zip(kind["weapons"], unit.mounts, strict=True)):
        if weapon["max_range"] and mount.stock[0] and not mount.wrecked:
            return index
    return None


async def gun(now: Situation, gun: Unit) -> list[Order]:
    if now.errand == "defend":
        return await stand_fast(now, gun)
    return _stand_to(now, gun) + await _serve(now, gun)


async def _serve(now: Situation, gun: Unit) -> list[Order]:
    kind = now.kind(gun)
    if gun.plan and not _nearly_ready(gun):
        caught = isinstance(gun.plan[0], FireTask) and now.under_fire(gun)
        return await displace(now, gun) if caught else []
    if now.under_fire(gun) and not gun.plan:
        return await displace(now, gun)
    if flare := await illumination.light(now, gun):
        return flare
    if mission := await missions.choose(now, gun, indirect_mount(kind, gun)):
        return [*mission, *await displace(now, gun, then=True)]
    if gun.plan:
        return []
    weapon = kind["weapons"][indirect_mount(kind, gun) or 0]
    reach = weapon["max_range"] or weapon["direct_range"] // 4
    emplace = [orders.emplace(gun, then=True)] if "emplace" in kind["orders"] else []
    objective = now.objective(gun)
    x, y = now.place(gun)
    if objective and math.dist((x, y), centre(objective)) > reach * 0.9:
        nearer = (x + objective["x"]) / 2, (y + objective["y"]) / 2
        return [*await now.go(gun, nearer, DISPLACE), *emplace]
    return [] if gun.stance == "emplaced" else [*emplace]


def _nearly_ready(gun: Unit) -> bool:
    """It is setting up, or has come far enough from where it fired to do so now."""
    task = gun.plan[0]
    if isinstance(task, MoveTask):
        return gun.stance == "mobile" and math.dist(at(gun), task.route[-2:]) < _LAST_STRETCH
    return isinstance(task, EmplaceTask)


async def towed_gun(now: Situation, gun: Unit) -> list[Order]:
    tractors = [unit for unit in now.units if now.kind(unit)["role"] == "tractor"]
    if gun.plan or any(unit.plan for unit in tractors if unit.id == gun.towed_by):
        return []
    if not gun.towed_by and (gun.id in now.fired or now.under_fire(gun)):
        for tractor in tractors:
            if gap(tractor, gun) < DISPLACE[0] and (
                hitch := await now.game.allowed([orders.tow(tractor, gun)])
            ):
                return [*hitch, *await now.go(tractor, at(gun), DISPLACE)]
    return await _fire_from_here(now, gun)


async def tractor(now: Situation, unit: Unit) -> list[Order]:
    """It waits beside the towed gun that has the longest reach."""
    towed = heaviest_towed(now)
    if towed is None or unit.plan or towed.towed_by:
        return []
    if math.dist(now.place(unit), now.place(towed)) <= _ALONGSIDE[1]:
        return []
    return await now.go(unit, now.place(towed), _ALONGSIDE)


def heaviest_towed(now: Situation) -> Unit | None:
    return max(
        (unit for unit in now.units if now.kind(unit)["towed"]),
        key=lambda unit: max((w["max_range"] for w in now.kind(unit)["weapons"]), default=0),
        default=None,
    )


async def displace(now: Situation, gun: Unit, *, then: bool = False) -> list[Order]:
    move = await now.go(gun, now.place(gun), _SIDESTEP, then=then)
    if move and "emplace" in now.kind(gun)["orders"]:
        move.append(orders.emplace(gun, then=True))
    return move


async def stand_fast(now: Situation, gun: Unit) -> list[Order]:
    """To score, or to stay hidden. Anti-aircraft guns need empty plans to react."""
    if gun.plan or now.kind(gun)["role"] == "anti-air":
        return []
    return await _fire_from_here(now, gun)


async def _fire_from_here(now: Situation, gun: Unit) -> list[Order]:
    mount = indirect_mount(now.kind(gun), gun)
    if fire := await illumination.light(now, gun) or await missions.choose(now, gun, mount):
        return fire
    needed = gun.stance != "emplaced" and "emplace" in now.kind(gun)["orders"]
    return [orders.emplace(gun)] if needed else []


def _stand_to(now: Situation, gun: Unit) -> list[Order]:
    """Only a reaction answers before a gun that fired early in a window has packed and gone."""
    kind = now.kind(gun)
    if "answer_guns" not in kind["reactions"] or kind["role"] != "artillery":
        return []
    spare = any(mount.stock[0] > _ROUNDS_TO_SPARE for mount in gun.mounts)
    if spare == ("answer_guns" in gun.reactions):
        return []
    others = [reaction for reaction in gun.reactions if reaction != "answer_guns"]
    return [orders.react(gun, *others, "answer_guns") if spare else orders.react(gun, *others)]
