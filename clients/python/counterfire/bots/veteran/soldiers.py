"""A soldier fights from a halt, low and with its sights up. Otherwise it has an errand."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import firearms, hunting, raiding, sapping, sentries
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, centre, gap, inside
from counterfire_protocol import METRE
from counterfire_protocol.orders import Device, Order, PostureName, Reaction
from counterfire_protocol.views import Unit

_ARMS_LENGTH: Final = 50 * METRE  # any nearer, and there is no time to lie down
_WORN: Final = 10  # rounds left in an insert
_IN_CLOSE: Final = 100 * METRE


async def act(now: Situation, unit: Unit) -> list[Order]:
    planned = _kit(now, unit)
    work = await sapping.get_clear(now, unit)
    if work is None and not raiding.should_wait(now, unit):
        work = await sapping.work(now, unit)
    if work is None and (shot := await firearms.choose(now, unit)):
        low: PostureName = "kneeling" if gap(unit, shot.target) < _ARMS_LENGTH else "prone"
        planned += [orders.hold(unit)] if unit.plan else []
        planned += _stance(unit, "prone" if unit.posture == "prone" else low, sighted=True)
        return [*planned, shot.order or orders.face(unit, at(shot.target))]
    if work is None:
        aiming = (i for i, w in enumerate(now.kind(unit)["weapons"]) if w["modes"])
        planned += [orders.cease(unit, index) for index in aiming if unit.mounts[index].task]
        work = await _errand(now, unit)
    kinds = {order["kind"] for order in work}
    if "move" in kinds or (unit.plan and "hold" not in kinds):
        return planned + _stance(unit, "standing", sighted=False) + work
    # A watcher keeps its weapon down, to notice what is to the side.
    watching = now.errand == "defend" and not now.memory.roused
    return planned + _stance(unit, "kneeling" if watching else "prone", sighted=not watching) + work


async def _errand(now: Situation, unit: Unit) -> list[Order]:
    if now.goal and now.errand == "defend":
        return await sentries.guard(now, unit, now.goal)
    if now.goal and now.errand == "strike":
        return await raiding.advance(now, unit, now.goal)
    objective = now.objective(unit)
    if unit.plan or (objective and inside(at(unit), objective)):
        return []
    if objective:
        return await now.go(unit, centre(objective), (0, objective["radius"] * 9 // 10))
    places = [at(contact) for contact in now.known if contact.z == 0] or [hunting.suspect(now)]
    return await now.go(unit, min(places, key=lambda p: math.dist(p, at(unit))), (0, _IN_CLOSE))


def _stance(unit: Unit, posture: PostureName, *, sighted: bool) -> list[Order]:
    planned: list[Order] = [] if unit.posture == posture else [orders.posture(unit, posture)]
    return planned + _switch(unit, "sights", sighted)


def _switch(unit: Unit, device: Device, on: bool) -> list[Order]:
    return [] if on == (device in unit.running) else [orders.switch(unit, device, on=on)]


def _kit(now: Situation, unit: Unit) -> list[Order]:
    """Quiet, and holding its fire, until the side has been noticed."""
    kind = now.kind(unit)
    planned: list[Order] = []
    if "low-gas" in kind["devices"]:
        dark = now.night and not now.flares  # a loud shot's flash would show it
        planned += _switch(unit, "low-gas", now.stealthy or dark)
        by_hand = now.stealthy and all(weapon["modes"] == ["single"] for weapon in kind["weapons"])
        planned += _switch(unit, "repeater", by_hand)
    if unit.drill and unit.drill.spares and unit.drill.insert < _WORN:
        planned.append(orders.refit(unit))
    alone = not any(contact.nature == "person" for contact in now.held)
    busy = (now.errand == "strike" and (now.stealthy or alone)) or sapping.charges(now, unit)
    wanted: list[Reaction] = [] if busy else ["fire_at_will"]
    if unit.reactions != wanted and set(wanted) <= set(kind["reactions"]):
        planned.append(orders.react(unit, *wanted))
    return planned
