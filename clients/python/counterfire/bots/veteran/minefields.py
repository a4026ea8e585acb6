"""Own minefields go across the enemy's likely ways, and own vehicles slow down for such places."""

import math
from itertools import pairwise
from typing import Final

from counterfire import orders
from counterfire.bots.veteran.situation import Situation
from counterfire.bots.veteran.skirting import along
from counterfire.geometry import centre, middle, step, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_WAYS_TRIED: Final = 6
_SAMPLES: Final = 100
_NARROWS: Final = 150 * METRE
_WARY_FROM: Final = 3  # strides short of a ford
_STRIDE: Final = 100 * METRE
_SEEN_IN_TIME: Final = 200 * METRE  # the most to drive in a window where there may be mines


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
        places = now.dice.sample(places, min(len(places), 4 * _WAYS_TRIED))
        places.sort(key=lambda place: -_water_near(now, place))
        planned += await now.deploy(unit, places)
        laid.append(now.place(unit))
    return planned


def _likely_way(now: Situation) -> list[Point]:
    """Those who steal up on a place keep off the roads."""
    start = now.anywhere(now.enemy_zone)
    goals = [centre(place) for place in now.briefing["objectives"]]
    end = now.dice.choice(goals) if goals else middle(now.zone(now.units[0]))
    by_road = [] if now.errand == "defend" else now.roads.way(start, end)
    return by_road or along(start, end, math.dist(start, end) / _SAMPLES + 1)


def _water_near(now: Situation, place: Point) -> int:
    around = (step(place, i * math.pi / 4, _NARROWS * (1 + i % 2) / 2) for i in range(8))
    return sum(now.roads.look(now.on_map(point)) == "water" for point in around)


async def feel_the_way(now: Situation, unit: Unit, move: list[Order]) -> list[Order]:
    """The same move, but slow enough at a ford to see a minefield and stop."""
    mined = any(kind["minefield"] and kind["forms"] for kind in now.types.values())
    if not (move and mined and now.kind(unit)["brake"]):
        return move
    (told,) = await now.game.preview(move)
    flat = told["move"]["route"] if "move" in told else []
    route = [now.place(unit), *zip(flat[::2], flat[1::2], strict=True)]
    way = [point for leg in pairwise(route) for point in along(*leg, _STRIDE)]
    wet = [index for index, point in enumerate(way) if _water_near(now, point)]
    if not wet:
        return move
    first, last = wet[0] - _WARY_FROM, min(wet[-1] + 1, len(way) - 1)
    pace = _SEEN_IN_TIME / now.briefing["window_turns"]
    legs = [(way[first], None)] if first > 0 else []
    return [
        orders.move(unit, end, near=True, speed=speed, then=index > 0)
        for index, (end, speed) in enumerate([*legs, (way[last], pace), (way[-1], None)])
    ]
