"""One turn of a unit's journey."""

from mypy_extensions import i64

from counterfire_engine.movement.routing import reverse
from counterfire_engine.world.geometry import clamp, distance
from counterfire_engine.world.unit import LAYING, PLACE, PLAN, Journey, Unit


def travel(unit: Unit) -> None:
    """Go on through as many waypoints as the turn allows, at the pace of the ground underfoot."""
    going = unit.kind.going
    left = (unit.kind.speed * going.pace[unit.cell] + 99) // 100
    if unit.kind.accelerate:
        unit.speed = left = clamp(left, 0, unit.speed + unit.kind.accelerate)
    x = unit.x
    y = unit.y
    while left > 0 and unit.plan:
        journey = unit.plan[0]
        if not isinstance(journey, Journey):
            break
        route = journey.route
        leg = journey.leg
        dx = route[leg] - route[leg - 2]
        dy = route[leg + 1] - route[leg - 1]
        length = distance(dx, dy)
        if journey.done + left < length:
            journey.done += left
            # Rounding down from the leg's start keeps the unit in a cell that the line touches.
            x = route[leg - 2] + dx * journey.done // length
            y = route[leg - 1] + dy * journey.done // length
            break
        left -= length - journey.done
        x = route[leg]
        y = route[leg + 1]
        unit.speed = 0  # it takes a corner, or stops, at its lowest speed
        journey.done = 0
        journey.leg += 2
        unit.news |= PLAN
        if journey.leg < len(route):
            continue
        if journey.patrol:
            journey.route = reverse(route)
            journey.leg = 2
            break
        unit.plan.pop(0)
    unit.news |= PLACE
    if x != unit.x or y != unit.y:
        shift(unit, x, y)


def shift(unit: Unit, x: i64, y: i64) -> None:
    unit.put(unit.kind.going.terrain, x, y)
    unit.moved = True
    if unit.laid_on is not None or unit.exposed:
        unit.laid_on = None
        unit.spotted = 0
        unit.exposed = False
        unit.news |= LAYING
