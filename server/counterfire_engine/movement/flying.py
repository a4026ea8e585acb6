"""An aircraft with momentum turns towards its next waypoint as tightly as it can."""

from librt.vecs import append, vec
from mypy_extensions import i64

from counterfire_engine.movement.momentum import approach_speed, journeys, set_speed, wanted_speed
from counterfire_engine.movement.travel import pass_corner, shift
from counterfire_engine.world.geometry import (
    CIRCLE,
    bearing,
    clamp,
    distance,
    magnitude,
    onward,
    swerve,
)
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import Journey, Unit


def fly(unit: Unit, setup: Setup, turn: i64) -> None:
    kind = unit.kind
    speed = _speed(unit, journeys(unit), setup, turn)
    set_speed(unit, speed)
    swing = CIRCLE if speed <= kind.brake else kind.swing  # near a hover, it turns on the spot
    unit.corners = vec[i64]()
    x = unit.x
    y = unit.y
    left = max(speed, 1)
    while left > 0:
        ahead = journeys(unit)
        if not ahead:
            break
        journey = ahead[0]
        dx = journey.route[journey.leg] - x
        dy = journey.route[journey.leg + 1] - y
        length = distance(dx, dy)
        off = swerve(unit.heading, bearing(dx, dy)) if length else 0
        turned = clamp(off, -swing, swing)
        swing -= magnitude(turned)
        unit.heading = (unit.heading + turned) % CIRCLE
        last = len(ahead) == 1 and journey.leg + 2 == len(journey.route)
        if turned != off or (last and length <= left and speed > kind.brake):
            x, y = onward(x, y, unit.heading, left)  # it overshoots, and will come round again
            break
        if length > left:
            x += dx * left // length
            y += dy * left // length
            break
        x += dx
        y += dy
        left -= length
        unit.corners = append(append(unit.corners, x), y)
        if not pass_corner(unit, journey):
            break
    terrain = setup.terrain
    x = clamp(x, 0, terrain.width * terrain.cell - 1)
    y = clamp(y, 0, terrain.height * terrain.cell - 1)
    if x != unit.x or y != unit.y:
        shift(unit, x, y)


def _speed(unit: Unit, ahead: list[Journey], setup: Setup, turn: i64) -> i64:
    brake = unit.kind.brake
    speed = wanted_speed(unit, ahead[0], setup, turn)
    x = unit.x
    y = unit.y
    length: i64 = 0
    for journey in ahead:
        route = journey.route
        for leg in range(journey.leg, len(route), 2):
            dx = route[leg] - x
            dy = route[leg + 1] - y
            # Slowing tightens the turn, so that it cannot circle a waypoint for ever.
            if length == 0 and magnitude(swerve(unit.heading, bearing(dx, dy))) > unit.kind.swing:
                speed = min(speed, brake)
            length += distance(dx, dy)
            x += dx
            y += dy
    return max(approach_speed(length, 0, brake, speed), unit.speed - brake)
