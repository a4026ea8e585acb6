"""Denying a place under a ship: hidden eyes on it, and hidden guns for whoever enters it."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import artillery
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, centre, gap, inside, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

COVER: Final = ("woods", "buildings")
_WATCH_FROM: Final = 1000 * METRE  # beyond the place's edge
_PLACES_TRIED: Final = 200
_POSTS_TRIED: Final = 8
_SAMPLES: Final = 30
_LEAST_CHANCE: Final = 20
_CLEAR_OF_FRIENDS: Final = 60 * METRE


def ward(now: Situation) -> Objective | None:
    """The place for which only the enemy scores."""
    places = now.briefing["objectives"]
    return next((place for place in places if place["side"] not in (None, now.game.side)), None)


async def post(now: Situation, place: Objective) -> list[Order]:
    """Spotters go to cover from which they see most of it, and soldiers to cover inside it."""
    radius = place["radius"]
    spotters = [unit for unit in now.units if now.kind(unit)["role"] == "observer"]
    planned: list[Order] = []
    unseen = [now.somewhere(centre(place), (radius // 4, radius)) for _ in range(_SAMPLES)]
    for unit in spotters:
        posts = _cover(now, unit, place, (radius, radius + _WATCH_FROM))[:_POSTS_TRIED]
        sights = {spot: await now.game.look(unit, spot) for spot in posts}
        posts.sort(key=lambda spot: -sum(map(sights[spot], unseen)))
        planned += await now.deploy(unit, posts)
        if posts:
            unseen = [point for point in unseen if not sights[posts[0]](point)] or unseen
    for unit in now.units:
        if now.kind(unit)["soldier"]:
            planned += await now.deploy(unit, _cover(now, unit, place, (0, radius))[:2])
    return planned


def _cover(now: Situation, unit: Unit, place: Objective, ring: tuple[int, int]) -> list[Point]:
    places = (now.somewhere(centre(place), ring) for _ in range(_PLACES_TRIED))
    return [p for p in places if within(p, now.zone(unit)) and now.roads.look(p) in COVER]


async def sweep(now: Situation, gun: Unit, place: Objective) -> list[Order]:
    """Each gun takes a different intruder. Rounds are few, so they mass only on one that sits."""
    mount = artillery.indirect_mount(now.kind(gun), gun)
    intruders = [
        contact
        for contact in now.held
        if contact.z == 0
        and inside(at(contact), place)
        and (now.still(contact) or contact.id not in now.claimed)
        and all(gap(unit, contact) > _CLEAR_OF_FRIENDS for unit in now.units)
    ]
    if mount is None or not intruders:
        return []
    target = min(intruders, key=lambda c: (c.id in now.claimed, not now.still(c), gap(gun, c)))
    reload = now.kind(gun)["weapons"][mount]["reload_turns"]
    rounds = min(math.ceil(now.briefing["window_turns"] / reload), gun.mounts[mount].stock[0])
    shots = [
        orders.fire(gun, target, mount=mount, rounds=rounds, direct=direct, danger_close=True)
        for direct in (True, False)
    ]
    shot = await now.game.best_shot(shots, _LEAST_CHANCE)
    if shot:
        now.claimed.add(target.id)
    return [shot] if shot else []
