"""Vehicles that must outlast a raid: the vital ones hide, and the rest draw and answer the fire."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, gap, inside, nearest, step, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_REAR: Final = math.radians(75)  # to either side of straight away from the enemy
_FRONT: Final = math.radians(70)
_APART: Final = 350 * METRE  # so that one salvo or flare finds only one
_THICKET: Final = 70 * METRE
_IN_WOODS: Final = 0.75  # or the enemy need look nowhere else
_DRAWS: Final = 30
_TRIED: Final = 5
_PICKET: Final = 900 * METRE  # beyond the goal's edge
_POINT_BLANK: Final = (60 * METRE, 140 * METRE)
_SURE: Final = 300 * METRE
_FRESH_TURNS: Final = 4
_LEAST_CHANCE: Final = 15
# How far from the keep each stands, in radii of the goal.
_HIDDEN: Final = (0.0, 0.6)
_GUARDS: Final = (0.2, 0.6)
_BAIT: Final = (0.7, 1.2)


async def dig_in(now: Situation) -> list[Order]:
    """All gather round a keep, which is somewhere else in the rear of the goal each time."""
    goal = now.goal
    if now.game.window or now.errand != "defend" or goal is None:
        return []
    front = bearing(centre(goal), now.enemy_start)
    rear = front + math.pi + now.dice.uniform(-_REAR, _REAR)
    keep = step(centre(goal), rear, goal["radius"] * now.dice.uniform(0.2, 0.6))
    planned: list[Order] = []
    for unit in now.units:
        if unit.structure and unit.top_speed and not unit.z:
            planned += await now.deploy(unit, _places(now, unit, goal, keep, front)[:_TRIED])
    return planned


def _places(now: Situation, unit: Unit, goal: Objective, keep: Point, front: float) -> list[Point]:
    """The best first."""
    ring = _HIDDEN if unit.vital else _GUARDS if unit.mounts else _BAIT
    arc = math.pi if unit.vital else _FRONT
    uniform = now.dice.uniform
    drawn = [
        now.on_map(step(keep, front + uniform(-arc, arc), goal["radius"] * uniform(*ring)))
        for _ in range(_DRAWS)
    ]

    # Bait parks beside a wood, where a blip passes for something hidden in it.
    hides = now.dice.random() < _IN_WOODS if unit.vital else not unit.mounts

    def flaws(place: Point) -> tuple[bool, float]:
        crowded = any(math.dist(place, other) < _APART for other in now.placed.values())
        trees = _trees(now, place)
        return crowded, -trees if hides else trees

    fit = [p for p in drawn if within(p, now.zone(unit)) and inside(p, goal)]
    return sorted(fit, key=flaws)


def _trees(now: Situation, place: Point) -> int:
    around = [step(place, quarter * math.pi / 2, _THICKET) for quarter in range(4)]
    return sum(now.roads.look(now.on_map(point)) == "woods" for point in [place, *around])


async def sweep(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    """An intruder stops the score, so cars go out to meet it. Air defences stay in the goal."""
    guards_the_sky = any(weapon["anti_air"] for weapon in now.kind(unit)["weapons"])
    leash = goal["radius"] + (0 if guards_the_sky else _PICKET)
    prey = [
        contact
        for contact in now.known
        if contact.z == 0
        and contact.nature not in ("emitter", "firing-position")
        and now.age(contact) < _FRESH_TURNS
        and math.dist(at(contact), centre(goal)) < leash
    ]
    if not prey:
        return []
    intruder = min(prey, key=lambda c: (not inside(at(c), goal), gap(unit, c)))
    if gap(unit, intruder) < _SURE and unit.id in now.fired:
        return [orders.hold(unit)] if unit.plan else []
    return await now.go(unit, at(intruder), _POINT_BLANK)


async def flak(now: Situation, gun: Unit) -> list[Order]:
    """Left to itself it fires at the nearest aircraft, and not at the one that it can hit."""
    targets = nearest((c for c in now.held if c.z or c.quality != "blip"), gun)[:_TRIED]
    shots = [orders.fire(gun, target, direct=True, danger_close=True) for target in targets]
    shot = await now.game.best_shot(shots, _LEAST_CHANCE) if gun.mounts[0].ammo else None
    return [shot] if shot else []
