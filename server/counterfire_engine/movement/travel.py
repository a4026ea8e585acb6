"""One turn of a unit's journey."""

from librt.vecs import append, vec
from mypy_extensions import i64

from counterfire_engine.movement.routing import reverse
from counterfire_engine.world.drill import POSTURES
from counterfire_engine.world.geometry import bearing, clamp, distance
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import DRIVE, LAYING, PLACE, PLAN, Journey, Unit


def travel(unit: Unit, setup: Setup) -> None:
    """For a unit without momentum: it goes at the pace of the ground underfoot."""
    left = (unit.top_speed * unit.kind.going.pace[unit.cell] + 99) // 100
    if unit.kind.accelerate:
        unit.speed = left = clamp(left, 0, unit.speed + unit.accelerate)
    drill = unit.drill
    if drill is not None:
        journey = unit.plan[0]
        assert isinstance(journey, Journey)
        left = min(left, i64(setup.rules.firearms.postures[POSTURES[drill.posture]].pace))
        if journey.speed:
            left = min(left, journey.speed)
        unit.corners = vec[i64]()
        unit.news |= DRIVE
    follow(unit, left)


def follow(unit: Unit, left: i64) -> None:
    """Go this far along the plan's routes, through as many waypoints as that takes."""
    faces = unit.kind.faces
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
        if faces and length > 0:
            unit.heading = bearing(dx, dy)
        if journey.done + left < length:
            journey.done += left
            # Rounding down from the leg's start keeps the unit in a cell that the line touches.
            x = route[leg - 2] + dx * journey.done // length
            y = route[leg - 1] + dy * journey.done // length
            break
        left -= length - journey.done
        x = route[leg]
        y = route[leg + 1]
        if faces:
            unit.corners = append(append(unit.corners, x), y)
        else:
            unit.speed = 0  # it takes a corner, or stops, at its lowest speed
        if not pass_corner(unit, journey):
            break
    unit.news |= PLACE
    if x != unit.x or y != unit.y:
        shift(unit, x, y)


def pass_corner(unit: Unit, journey: Journey) -> bool:
    """Returns whether the unit can go on this turn: a patrol stops to turn round."""
    journey.done = 0
    journey.leg += 2
    unit.news |= PLAN
    if journey.leg < len(journey.route):
        return True
    if journey.patrol:
        journey.route = reverse(journey.route)
        journey.leg = 2
        return False
    unit.plan.pop(0)
    if unit.kind.engages:
        unit.hand_over()
    return True


def shift(unit: Unit, x: i64, y: i64) -> None:
    unit.put(unit.kind.going.terrain, x, y)
    unit.moved = True
    if unit.laid_on is not None or unit.exposed:
        unit.laid_on = None
        unit.spotted = 0
        unit.exposed = False
        unit.news |= LAYING
