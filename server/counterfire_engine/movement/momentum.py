"""What cars and aircraft share: how fast they may go, and how soon they must brake."""

from mypy_extensions import i64

from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import DODGING, HEADLIGHTS, INFRARED, SEARCHLIGHT
from counterfire_engine.world.unit import BLINDED, DRIVE, Journey, Mission, Unit


def wanted_speed(unit: Unit, journey: Journey, setup: Setup, turn: i64) -> i64:
    """On a straight and endless road."""
    rules = setup.rules.driving
    speed = max((unit.top_speed * unit.kind.going.pace[unit.cell] + 99) // 100, 1)
    if unit.running & DODGING:
        speed = (speed * rules.dodging_percent + 99) // 100
    if journey.speed:
        speed = min(speed, journey.speed)
    if not _sees_the_way(unit, setup, turn):
        speed = min(speed, rules.blind_speed)
    return min(speed, unit.speed + unit.accelerate)


def approach_speed(length: i64, limit: i64, brake: i64, most: i64) -> i64:
    """The highest speed, up to `most`, from which braking gets down to `limit` within `length`."""
    speed = limit
    turns: i64 = 1
    while speed < most:
        faster = (length + brake * turns * (turns - 1) // 2) // turns
        if faster <= limit + turns * brake:
            return min(max(speed, faster), most)
        speed = limit + turns * brake
        turns += 1
    return most


def journeys(unit: Unit) -> list[Journey]:
    """Those that it makes before it next has to stop."""
    found: list[Journey] = []
    for task in unit.plan:
        if isinstance(task, Journey):
            found.append(task)
        elif not (isinstance(task, Mission) and task.engaged):
            break
    return found


def set_speed(unit: Unit, speed: i64) -> None:
    if speed or unit.speed:
        unit.speed = speed
        unit.news |= DRIVE


def _sees_the_way(unit: Unit, setup: Setup, turn: i64) -> bool:
    if unit.running & INFRARED:
        return not unit.has(BLINDED, turn)
    needs_light = setup.night and unit.kind.devices & HEADLIGHTS != 0
    return unit.optics > 0 and (not needs_light or unit.running & (HEADLIGHTS | SEARCHLIGHT) != 0)
