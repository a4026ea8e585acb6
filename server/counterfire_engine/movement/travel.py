"""One turn of a unit's journey."""

from counterfire_engine.movement.routing import reverse
from counterfire_engine.world.geometry import distance
from counterfire_engine.world.unit import LAYING, PLACE, PLAN, Journey, Unit


def travel(unit: Unit) -> None:
    """Go on through as many waypoints as the turn allows, at the pace of the ground underfoot."""
    going = unit.kind.going
    left = (unit.kind.speed * going.pace[unit.cell] + 99) // 100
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
        unit.put(going.terrain, x, y)
        unit.moved = True
        if unit.laid_on is not None:
            unit.laid_on = None
            unit.spotted = 0
            unit.news |= LAYING
