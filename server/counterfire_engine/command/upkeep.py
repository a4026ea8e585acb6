"""What happens to a unit each turn whatever its plan: power, conditions, damage and climbing."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.command.drilling import take_stance
from counterfire_engine.command.hitches import follow_tractor
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.travel import shift
from counterfire_engine.world.geometry import clamp, magnitude
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import (
    CLOAK,
    HEADLIGHTS,
    INFRARED,
    JAMMER,
    POWERED,
    SEARCHLIGHT,
    STEALTH,
)
from counterfire_engine.world.unit import (
    GEAR,
    METER,
    PAINTED,
    PLAN,
    POWER,
    RADAR,
    STATE,
    Journey,
    Unit,
)

_POWERED: Final = [INFRARED, JAMMER, SEARCHLIGHT, CLOAK, STEALTH]


def tend(side: Knowledge, unit: Unit) -> None:
    turn = side.turn
    if unit.afflicted or unit.kind.orbits:
        _recover(unit, turn)
        if unit.refocus(turn):
            side.eyes_changed = True
    if unit.radar_on or unit.screen_on or unit.running & POWERED:
        _use_power(side.setup, unit)
    if unit.laid_by:
        _arm(side, unit)
    if unit.failing and unit.top_speed:
        slow(unit, unit.failing, 0)
    drill = unit.drill
    if drill is not None:
        sighted = drill.sighted
        take_stance(side.setup, unit, drill, turn)
        side.eyes_changed = side.eyes_changed or drill.sighted != sighted
    climbing = unit.z != unit.climbing_to
    if climbing:
        climb(unit)
    powered = unit.radar_on or unit.screen_on or unit.running != 0
    changing = (
        unit.afflicted or climbing or unit.failing != 0 or drill is not None or unit.laid_by != 0
    )
    unit.tended = changing or powered or unit.towed_by != 0 or unit.kind.orbits


def after_moving(side: Knowledge, unit: Unit) -> None:
    if unit.towed_by:
        follow_tractor(side, unit)
    lit = unit.running & SEARCHLIGHT != 0 or (unit.moved and unit.running & HEADLIGHTS != 0)
    if lit and side.setup.light < side.setup.daylight:
        unit.flashed = True
    put_off_scrubbing(side.setup, unit, side.turn)


def put_off_scrubbing(setup: Setup, unit: Unit, turn: i64) -> None:
    """Only a crew at a halt can get paint off the windows."""
    if unit.moved and unit.has(PAINTED, turn):
        unit.afflict(PAINTED, turn + 1 + setup.rules.driving.scrub_turns)


def slow(unit: Unit, by: i64, least: i64) -> None:
    """Lower its top speed. One that can no longer move gives up its journeys."""
    unit.top_speed = max(unit.top_speed - by, min(unit.top_speed, least))
    unit.news |= GEAR
    if unit.top_speed == 0 and unit.plan:
        unit.plan = [task for task in unit.plan if not isinstance(task, Journey)]
        unit.news |= PLAN


def _arm(side: Knowledge, mine: Unit) -> None:
    layer = side.unit(mine.laid_by)
    reach = mine.kind.minefield // 2
    if layer is None or max(magnitude(layer.x - mine.x), magnitude(layer.y - mine.y)) > reach:
        mine.laid_by = 0
        mine.news |= GEAR


def device_draw(setup: Setup, device: i64) -> i64:
    """The power that it uses in a minute."""
    gear = setup.rules.gear
    ships = setup.rules.starships
    draws = [gear.infrared_draw, gear.jammer_draw, gear.searchlight_draw]
    return (draws + [ships.cloak_draw, ships.stealth_draw])[_POWERED.index(device)]


def _use_power(setup: Setup, unit: Unit) -> None:
    """Each thing is metered for the turns that it is on, so no turn is a cheap one to run it."""
    minute = setup.screen_turns
    period = unit.kind.radar_turns
    point = minute * period
    if unit.radar_on and not _draw(unit, unit.kind.radar_draw * minute, point):
        unit.radar_on = False
        unit.news |= RADAR
    if unit.screen_on and not _draw(unit, period, point):
        unit.screen_on = False
        unit.news |= STATE
    if unit.running & POWERED and not unit.kind.minefield:
        for device in _POWERED:
            if unit.running & device and not _draw(
                unit, device_draw(setup, device) * period, point
            ):
                unit.running &= ~device
                unit.news |= GEAR


def _recover(unit: Unit, turn: i64) -> None:
    unit.afflicted = False
    for condition in range(len(unit.conditions)):
        until = unit.conditions[condition]
        if until > turn:
            unit.afflicted = True
        elif until:
            unit.conditions[condition] = 0
            unit.news |= STATE


def _draw(unit: Unit, parts: i64, point: i64) -> bool:
    """`point` of the meter's parts make a point of power."""
    due = (unit.meter + parts) // point
    if unit.power < due:
        return False
    meter = (unit.meter + parts) % point
    if meter != unit.meter:
        unit.meter = meter
        unit.unsaved |= METER
    if due:
        unit.power -= due
        unit.news |= POWER
    return True


def climb(unit: Unit) -> None:
    flight = unit.kind.spec.movement.flight
    if flight is not None and unit.z != unit.climbing_to:
        unit.corners = vec[i64]()
        unit.z += clamp(unit.climbing_to - unit.z, -flight.climb, flight.climb)
        shift(unit, unit.x, unit.y)
