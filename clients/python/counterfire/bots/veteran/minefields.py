"""Own minefields go across the enemy's likely ways."""

import math
from typing import Final

from counterfire.bots.veteran.situation import Situation
from counterfire.bots.veteran.skirting import along
from counterfire.geometry import centre, middle, step, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order

_WAYS_TRIED: Final = 6
_SAMPLES: Final = 100
_NARROWS: Final = 250 * METRE


async def lay(now: Situation) -> list[Order]:
    """Narrows between waters first, and never one field on another."""
    planned: list[Order] = []
    laid: list[Point] = []
    for unit in now.units if now.game.window == 0 else []:
        side = now.kind(unit)["minefield"]
        if not side or now.kind(unit)["ship"]:
            continue
        places = [
            place
            for _ in range(_WAYS_TRIED)
            for place in _likely_way(now)
            if within(place, now.zone(unit)) and all(math.dist(place, p) > side for p in laid)
        ]
        places = now.dice.sample(places, min(len(places), 2 * _WAYS_TRIED))
        places.sort(key=lambda place: not _narrow(now, place))
        planned += await now.deploy(unit, places)
        laid.append(now.place(unit))
    return planned


def _likely_way(now: Situation) -> list[Point]:
    """Those who steal up on a place keep off the roads."""
    start = now.anywhere(now.enemy_zone)
    goals = [centre(place) for place in now.briefing["objectives"]]
    end = min(
        goals, key=lambda goal: math.dist(goal, start), default=middle(now.zone(now.units[0]))
    )
    by_road = [] if now.errand == "defend" else now.roads.way(start, end)
    return by_road or along(start, end, math.dist(start, end) / _SAMPLES + 1)


def _narrow(now: Situation, place: Point) -> bool:
    around = (step(place, i * math.pi / 6, _NARROWS) for i in range(12))
    return any(now.roads.look(now.on_map(point)) == "water" for point in around)
