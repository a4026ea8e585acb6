"""Soldiers steal up on a guarded place. Long rifles clear it from the dark while the rest wait."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import firearms, skirting
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, bearing, centre, gap, nearest, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_APART: Final = (20 * METRE, 90 * METRE)
_BERTH: Final = 50 * METRE  # kept beyond the range at which a sentry would see it
_SIDESTEP: Final = (30 * METRE, 60 * METRE)
_ROUND: Final = math.radians(30)
_SPARE_TURNS: Final = 24
_REMEMBERED_TURNS: Final = 4


async def choose_the_way_in(now: Situation) -> list[Order]:
    """Near one another, and somewhere else each time."""
    if now.game.window or now.errand != "strike":
        return []
    starts: dict[int, tuple[float, float]] = {}
    planned: list[Order] = []
    for unit in now.units:
        if now.kind(unit)["soldier"]:
            start = starts.setdefault(unit.zone, now.anywhere(now.zone(unit)))
            planned += await now.deploy(unit, [now.somewhere(start, _APART) for _ in range(8)])
    return planned


async def advance(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    """For one that has no shot from where it is."""
    if not should_wait(now, unit):
        place = now.somewhere(centre(goal), (0, goal["radius"] // 2))
        return [] if unit.plan else await now.game.allowed([orders.move(unit, place, near=True)])
    sentries = nearest(_sentries(now), unit)
    bunched = any(other.id < unit.id and gap(unit, other) < _APART[0] for other in now.units)
    if bunched or (now.flares and now.under_fire(unit)):
        places = _safe(now, [now.somewhere(at(unit), _SIDESTEP) for _ in range(TRIES)], sentries)
        if way := await now.game.allowed(orders.move(unit, place) for place in places[:1]):
            return way
    if sentries and _snipes(now, unit) and not firearms.biding(now):
        if way := await _stalk(now, unit, sentries):
            return way
    return [orders.hold(unit)] if unit.plan else []


async def _stalk(now: Situation, unit: Unit, sentries: list[Contact]) -> list[Order]:
    """To a place nearby, and still in the dark, from which the nearest is in sight."""
    prey, out = at(sentries[0]), firearms.threat_range(now) + _APART[0]
    side = bearing(prey, at(unit))
    turns = [now.dice.uniform(-_ROUND, _ROUND) for _ in range(2 * TRIES)]
    places = _safe(now, [step(prey, side + turn, out) for turn in turns], sentries)
    if len(places) > 1:
        in_sight = await now.game.look(None, prey)
        places.sort(key=lambda place: not in_sight(place))
    return await now.game.allowed(orders.move(unit, place, near=True) for place in places[:1])


def _safe(now: Situation, places: list[Point], sentries: list[Contact]) -> list[Point]:
    dark, mined = firearms.threat_range(now), skirting.suspect(now)
    return [
        now.on_map(place)
        for place in places
        if all(math.dist(place, at(sentry)) > dark for sentry in sentries)
        and not any(patch.holds(place) for patch in mined)
    ]


def should_wait(now: Situation, unit: Unit) -> bool:
    """All keep away from sentries while a long rifle can deal with them, and there is time."""
    goal = now.goal
    if now.errand != "strike" or goal is None or not now.game.window or _pressed(now, unit, goal):
        return False
    rifles = [other for other in now.units if _snipes(now, other)]
    if not rifles:
        return False
    sniper = _snipes(now, unit)
    berth = firearms.threat_range(now) + _BERTH * (1 if sniper else 2)
    if any(gap(unit, sentry) < berth for sentry in _sentries(now)):
        return True
    left = math.dist(at(unit), centre(goal))
    ahead = min(math.dist(at(other), centre(goal)) for other in rifles)
    return not sniper and now.memory.last_shot < 0 and left < ahead + _APART[0]


def _snipes(now: Situation, unit: Unit) -> bool:
    return firearms.reach(now, unit) > 2 * firearms.threat_range(now)


def _sentries(now: Situation) -> list[Contact]:
    return [c for c in now.known if c.nature == "person" and now.age(c) < _REMEMBERED_TURNS]


def _pressed(now: Situation, unit: Unit, goal: Objective) -> bool:
    walk = math.dist(at(unit), centre(goal)) / now.kind(unit)["speed"]
    return now.view.turn + walk + _SPARE_TURNS > now.briefing["turn_limit"]
