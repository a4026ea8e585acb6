"""What happens to a unit each turn whatever its plan: power, conditions, climbing and towing."""

from mypy_extensions import i64

from counterfire_engine.command.plans import begin_stance
from counterfire_engine.command.switches import unhitch
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.travel import shift
from counterfire_engine.world.geometry import clamp
from counterfire_engine.world.unit import MOBILE, POWER, RADAR, STATE, Unit


def tend(side: Knowledge, unit: Unit) -> None:
    turn = side.turn
    if unit.afflicted or unit.kind.orbits:
        _recover(unit, turn)
        if unit.refocus(turn):
            side.eyes_changed = True
    if unit.radar_on and not _draw(unit, unit.kind.radar_draw):
        unit.radar_on = False
        unit.news |= RADAR
    if unit.screen_on and turn % side.setup.screen_turns == 0 and not _draw(unit, 1):
        unit.screen_on = False
        unit.news |= STATE
    climbing = unit.z != unit.climbing_to
    if climbing:
        _climb(unit)
    powered = unit.radar_on or unit.screen_on
    unit.tended = unit.afflicted or climbing or powered or unit.towed_by != 0 or unit.kind.orbits


def follow_tractor(side: Knowledge, gun: Unit) -> None:
    tractor = side.unit(gun.towed_by)
    if tractor is None:
        unhitch(gun)
    elif tractor.moved:
        if gun.stance != MOBILE:
            begin_stance(gun, MOBILE, 0)
        gun.set_prone(False)
        shift(gun, tractor.x, tractor.y)


def _recover(unit: Unit, turn: i64) -> None:
    unit.afflicted = False
    for condition in range(len(unit.conditions)):
        until = unit.conditions[condition]
        if until > turn:
            unit.afflicted = True
        elif until:
            unit.conditions[condition] = 0
            unit.news |= STATE


def _draw(unit: Unit, power: i64) -> bool:
    if unit.power < power:
        return False
    unit.power -= power
    unit.news |= POWER
    return True


def _climb(unit: Unit) -> None:
    flight = unit.kind.spec.movement.flight
    if flight is not None:
        unit.z += clamp(unit.climbing_to - unit.z, -flight.climb, flight.climb)
        shift(unit, unit.x, unit.y)
