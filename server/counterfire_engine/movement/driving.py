"""A vehicle with momentum follows its route, braking for each sharp corner and for the end."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.movement.momentum import approach_speed, journeys, set_speed, wanted_speed
from counterfire_engine.movement.travel import follow, shift
from counterfire_engine.world.geometry import bearing, distance, magnitude, onward, swerve
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import PLAN, Journey, Unit

_STEPS_A_CELL: Final = 4


def drive(unit: Unit, setup: Setup, turn: i64) -> None:
    """If it is too fast for what lies ahead, it overshoots, and comes back."""
    ahead = journeys(unit)
    slowest = unit.speed - unit.kind.brake
    wanted = max(wanted_speed(unit, ahead[0], setup, turn), slowest)
    speed = _safe_speed(unit, ahead, wanted, setup.rules.driving.bend)
    if speed < slowest:
        coast(unit, True)
        return
    unit.corners = vec[i64]()
    set_speed(unit, speed)
    follow(unit, max(speed, 1))


def coast(unit: Unit, in_control: bool) -> None:
    """Brake in a straight line. A driver in control pulls up short of an obstacle."""
    going = unit.kind.going
    speed = max(unit.speed - unit.kind.brake, 0)
    step = going.terrain.cell // _STEPS_A_CELL
    to_x = unit.x
    to_y = unit.y
    gone: i64 = 0
    while gone < speed:
        gone = min(gone + step, speed)
        x, y = onward(unit.x, unit.y, unit.heading, gone)
        on_map = going.terrain.holds(x, y)
        if not on_map or not going.straight(unit.x, unit.y, x, y):
            unit.crashed = speed if on_map and not in_control else 0
            speed = 0
        else:
            to_x = x
            to_y = y
    set_speed(unit, speed)
    if to_x != unit.x or to_y != unit.y:
        if unit.z == 0:
            _rejoin(unit, to_x, to_y)
        unit.corners = vec[i64]()
        shift(unit, to_x, to_y)


def _safe_speed(unit: Unit, ahead: list[Journey], speed: i64, bend: i64) -> i64:
    brake = unit.kind.brake
    stops_within = speed * (speed // brake + 1)
    heading = unit.heading
    length = -ahead[0].done
    for journey in ahead:
        route = journey.route
        for leg in range(journey.leg, len(route), 2):
            dx = route[leg] - route[leg - 2]
            dy = route[leg + 1] - route[leg - 1]
            if dx == 0 and dy == 0:
                continue
            towards = bearing(dx, dy)
            if magnitude(swerve(heading, towards)) > bend:
                speed = approach_speed(max(length, 0), unit.turn_speed, brake, speed)
            heading = towards
            length += distance(dx, dy)
            if length > stops_within:
                return speed
    return approach_speed(length, 0, brake, speed)


def _rejoin(unit: Unit, x: i64, y: i64) -> None:
    """Splice the place that it is sliding to into its route, which a patrol will need whole."""
    for task in unit.plan:
        if isinstance(task, Journey):
            route = list(task.route)
            behind = [*route[: task.leg], unit.x, unit.y, x, y] if task.patrol else [x, y]
            ahead = route[task.leg :]
            if not unit.kind.going.straight(x, y, ahead[0], ahead[1]):
                ahead = [unit.x, unit.y, *ahead]
            task.route = vec[i64](behind + ahead)
            task.leg = len(behind)
            task.done = 0
            unit.news |= PLAN
            return
