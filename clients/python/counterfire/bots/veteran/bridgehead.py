"""Ground that only one side scores for, with rocket batteries in reach of it.

Whatever halts there in sight is barraged. So one side hides watchers around it and keeps its
launchers back, and the other shifts its ground when it sees rockets coming.
"""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import minefields, rockets
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, centre, inside, off_heading, step, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_WATCH_FROM: Final = (400 * METRE, 1200 * METRE)  # beyond the objective's edge
_PLACES_TRIED: Final = 40
_SPOTS: Final = 6
_IN_COVER: Final = 1.5
_HOP: Final = (90 * METRE, 140 * METRE)
_IN_COURSE: Final = 12  # degrees
_NEARING: Final = 2200 * METRE
_WORTH_A_DETOUR: Final = 700 * METRE
_MASS: Final = 120 * METRE


def objectives(now: Situation, *, own: bool) -> list[Objective]:
    """None, unless the scenario fields batteries."""
    if now.errand != "contest" or not any(
        kind["forms"] and kind["role"] == "rockets" and rockets.stands_off(kind)
        for kind in now.types.values()
    ):
        return []
    owned = [place for place in now.briefing["objectives"] if place["side"] is not None]
    return [place for place in owned if (place["side"] == now.game.side) == own]


async def post_watchers(now: Situation) -> list[Order]:
    """Each where it sees most of what the others miss of an objective, in cover if it can be."""
    theirs = [] if now.game.window else objectives(now, own=False)
    watchers = [unit for unit in now.units if _watches(now, unit)]
    planned: list[Order] = []
    for index, place in enumerate(theirs if watchers else []):
        ring = place["radius"] + _WATCH_FROM[0], place["radius"] + _WATCH_FROM[1]
        spots = [
            step(centre(place), i * math.tau / _SPOTS, place["radius"] * 0.7) for i in range(_SPOTS)
        ]
        # A line that is clear one way is clear the other.
        sights = [await now.game.look(watchers[-1], now.on_map(spot)) for spot in spots]
        worth = [1.0] * _SPOTS
        for unit in watchers[index :: len(theirs)]:
            posts = [now.on_map(now.somewhere(centre(place), ring)) for _ in range(_PLACES_TRIED)]
            merit = {
                post: sum(w for w, sees in zip(worth, sights, strict=True) if sees(post))
                * (_IN_COVER if now.roads.look(post) == "woods" else 1)
                for post in posts
                if within(post, now.zone(unit))
            }
            planned += await now.deploy(unit, sorted(merit, key=merit.__getitem__)[:-4:-1])
            seen = [sees(now.place(unit)) for sees in sights]
            worth = [w / 3 if watched else w for w, watched in zip(worth, seen, strict=True)]
    return planned


async def job(now: Situation, unit: Unit) -> list[Order] | None:
    """None for a unit that has no special part here."""
    kind = now.kind(unit)
    if kind["ceiling"] or rockets.stands_off(kind):
        return None
    if objectives(now, own=False):
        if _watches(now, unit):
            return [orders.cover(unit)] if "cover" in kind["orders"] and not unit.prone else []
        return await rockets.battery(now, unit) if rockets.loaded(now, unit) else None
    own = objectives(now, own=True)
    if own and unit.top_speed and unit.structure and (kind["brake"] or kind["role"] == "scout"):
        return await _storm(now, unit, own)
    return None


def _watches(now: Situation, unit: Unit) -> bool:
    return now.kind(unit)["role"] in ("remote-sensor", "observer") and not unit.structure


async def _storm(now: Situation, unit: Unit, own: list[Objective]) -> list[Order]:
    if unit.plan:
        return []
    place = next((objective for objective in own if inside(at(unit), objective)), None)
    if place is None:
        place = min(own, key=lambda objective: _trek(now, unit, objective))
        now.memory.making_for[unit.id] = place["name"]
        way = await now.go(unit, centre(place), (0, place["radius"] * 9 // 10))
        return await minefields.feel_the_way(now, unit, way)
    if not (now.under_fire(unit) or _aimed_at(now, unit)):
        return []
    hops = [now.somewhere(at(unit), _HOP) for _ in range(3 * TRIES)]
    hops = [hop for hop in hops if inside(hop, place)]
    hops.sort(key=lambda hop: _crowd(now, unit, hop))
    return (await now.game.allowed(orders.move(unit, hop) for hop in hops[:3]))[:1]


def _aimed_at(now: Situation, unit: Unit) -> bool:
    return any(
        missile.missile is None
        and math.dist(here := (missile.x, missile.y), at(unit)) < _NEARING
        and (missile.alarm or off_heading(missile.heading, here, at(unit)) < _IN_COURSE)
        for missile in now.view.missiles
    )


def _trek(now: Situation, unit: Unit, place: Objective) -> float:
    """Each objective scores once, however many are in it."""
    bound = now.memory.making_for
    company = sum(other is not unit and bound.get(other.id) == place["name"] for other in now.units)
    return math.dist(now.place(unit), centre(place)) + company * _WORTH_A_DETOUR


def _crowd(now: Situation, unit: Unit, place: Point) -> int:
    return sum(other is not unit and math.dist(at(other), place) < _MASS for other in now.units)
