"""Where a battery and its sensors start. Each unit takes the best of a few random places."""

import math
from collections.abc import Callable
from typing import Final

from counterfire.bots.veteran import artillery, holding, scouting, support
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import centre, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_PLACES: Final = 16
_APART: Final = 500 * METRE  # so that a scout who finds one gun has not found the next
_HITCH: Final = (30 * METRE, 60 * METRE)
_BATTERY: Final = ("artillery", "rockets", "radar")
_FORWARD: Final = (
    "scout",
    "observer",
    "mortar",
    "anti-air",
    "drone",
    "seismic-post",
    *holding.SKIRMISHERS,
)
_FOLLOWERS: Final = ("tractor", "point-defence")


async def deploy(now: Situation) -> list[Order]:
    """Those that no other job has placed."""
    if now.game.window or now.errand != "contest":
        return []
    planned: list[Order] = []
    for unit in sorted(now.units, key=lambda unit: now.kind(unit)["role"] in _FOLLOWERS):
        kind = now.kind(unit)
        if unit.id not in now.placed and not (kind["engages"] or kind["soldier"] or kind["ship"]):
            planned += await now.deploy(unit, (await _places(now, unit))[:TRIES])
    return planned


async def _places(now: Situation, unit: Unit) -> list[Point]:
    role, zone = now.kind(unit)["role"], now.zone(unit)
    objective = now.objective(unit)
    goal = centre(objective) if objective else now.enemy_start
    places = [now.anywhere(zone) for _ in range(_PLACES)]
    towed = artillery.heaviest_towed(now)

    def room(place: Point, among: Callable[[str], bool]) -> float:
        others = (p for key, p in now.placed.items() if among(_role(now, key)))
        return min((math.dist(place, other) for other in others), default=math.inf)

    if role in _FOLLOWERS:
        guns = [u for u in now.units if now.kind(u)["role"] == "artillery"]
        guns = [gun for gun in guns if within(now.place(gun), zone)]
        ward = towed if role == "tractor" else now.dice.choice(guns) if guns else None
        ring = _HITCH if role == "tractor" else support.ESCORT
        return [now.somewhere(now.place(ward), ring) for _ in range(TRIES)] if ward else []
    if role == "sound-post":  # bearings cross best from far apart
        return sorted(places, key=lambda place: -room(place, lambda other: other == role))
    if role == "remote-sensor":
        places += [now.anywhere(zone) for _ in range(4 * _PLACES)]
        places.sort(key=lambda place: math.dist(place, goal))
        return await scouting.vantages(now, unit, goal, places[:TRIES])
    if role in _FORWARD or (now.kind(unit)["towed"] and not unit.vital and unit is not towed):
        return sorted(places, key=lambda place: math.dist(place, goal))
    if role in _BATTERY:
        exposed = await now.game.look(None, goal)
        return sorted(
            places,
            key=lambda place: (
                exposed(place),
                now.roads.look(place) not in ("open", "road"),  # trees would slow its escape
                room(place, lambda other: other in _BATTERY) < _APART,
            ),
        )
    return []


def _role(now: Situation, unit: int) -> str:
    return now.kind(now.view.units[unit])["role"]
