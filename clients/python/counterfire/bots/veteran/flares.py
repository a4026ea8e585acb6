"""A garrison's mortar lights the night when there is reason to, and shells what that shows."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import rockets, sentries
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, centre, gap
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_FLARE: Final = "illumination"
_CLEAR_OF_FRIENDS: Final = 45 * METRE
_SHARP: Final = 30 * METRE
_ON_A_HUNCH: Final = 0.1  # of the quiet windows in which raiders could be near
_RUNNING: Final = 25 * METRE  # a turn


def serves_sentries(now: Situation, unit: Unit) -> bool:
    guarded = now.errand == "defend" and any(now.kind(other)["soldier"] for other in now.units)
    return guarded and now.night and now.kind(unit)["role"] == "mortar"


async def support(now: Situation, mortar: Unit) -> list[Order]:
    if now.goal is None or not now.game.window:
        return []
    munitions, stock = now.kind(mortar)["weapons"][0]["munitions"], mortar.mounts[0].stock
    flares = stock[munitions.index(_FLARE)] if _FLARE in munitions else 0
    if flares and not now.flares and (place := _to_light(now, now.goal, flares)):
        now.flares.append(place)
        light = orders.fire(mortar, place, munition=_FLARE)
        return [] if mortar.plan else await now.game.allowed([light])
    targets = [
        contact
        for contact in now.held
        if contact.z == 0
        and contact.error.major <= _SHARP
        and all(gap(contact, unit) > _CLEAR_OF_FRIENDS for unit in now.units if unit.stamina)
    ]
    targets.sort(key=lambda contact: (not now.still(contact), -_company(now, at(contact))))
    for target in targets[:TRIES] if stock[0] else []:
        shell = orders.fire(mortar, target, danger_close=True)
        (told,) = await now.game.preview([shell])
        if "fire" in told and now.still(target):
            return [shell]
        if "fire" in told and target.id in now.memory.velocities:
            ahead = rockets.ahead(now, target, told["fire"]["impact_turn"])
            if all(math.dist(ahead, at(unit)) > _CLEAR_OF_FRIENDS for unit in now.units):
                return await now.game.allowed([orders.fire(mortar, ahead, danger_close=True)])
    return []


def _company(now: Situation, place: Point) -> int:
    return sum(math.dist(at(contact), place) < _SHARP for contact in now.held)


def _to_light(now: Situation, goal: Objective, flares: int) -> Point | None:
    """The last flare is never spent on a hunch."""
    if lead := sentries.lead(now, goal):
        return now.on_map(lead)
    due = now.view.turn * _RUNNING > math.dist(now.enemy_start, centre(goal))
    return centre(goal) if due and flares > 1 and now.dice.random() < _ON_A_HUNCH else None
