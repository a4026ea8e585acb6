"""Units pick their way through minefields, or fail to. A side knows the lanes through its own."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.content.ordnance_spec import Minefield
from counterfire_engine.damage.dodging import dodge
from counterfire_engine.damage.surprise import hush
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.ordnance import barrage_difficulty
from counterfire_engine.weapons.shells import in_the_air
from counterfire_engine.world.area import Area
from counterfire_engine.world.dice import MINEFIELD, Dice
from counterfire_engine.world.geometry import distance, place_order
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import JAMMER, NO_SOUND
from counterfire_engine.world.truth import Shell, World, unit_key
from counterfire_engine.world.unit import NO_CONTACT, Unit

_OUTSIDE: Final = -1


def cross_minefields(world: World, trackers: list[Tracker], fields: list[Unit]) -> None:
    """A unit that gets through is told nothing, since it may not know what it has crossed."""
    live = sorted([field for field in fields if not world.fallen(field)], key=_by_place)
    bursts: list[tuple[Unit, Unit, bool]] = []
    for tracker in trackers:
        for unit in tracker.knowledge.units:
            if (unit.moved or unit.fired) and not (unit.absent or world.fallen(unit)):
                crossed = [f for f in live if f.side != unit.side and crosses(world.setup, unit, f)]
                if crossed:
                    dice = world.secret.dice(MINEFIELD, unit.side, unit.id, world.turn, 0)
                    for field in crossed:
                        if _trips(world.setup, tracker, unit, field, dice):
                            bursts.append((field, unit, dice.check(_spec(field).chain)))
    for field, unit, _ in bursts:
        mine = mine_of(world, field)
        mine.strike(unit)
        in_the_air(world, mine)
        hush(world, field, -(-field.kind.stamina // _spec(field).mines), mine)
    for field in live:
        if any(tripped is field and chained for tripped, _, chained in bursts):
            barrage = mine_of(world, field)
            barrage.area = _area(world.setup, field)
            barrage.count = _spec(field).mines
            in_the_air(world, barrage)
            hush(world, field, field.stamina, barrage)


def crosses(setup: Setup, unit: Unit, field: Unit) -> bool:
    if not unit.passed_by(field.x, field.y, field.kind.minefield // 2):
        return False
    low = unit.z <= setup.rules.ordnance.mine_height
    return low and _deepest(_area(setup, field), unit, field) != _OUTSIDE


def _trips(setup: Setup, tracker: Tracker, unit: Unit, field: Unit, dice: Dice) -> bool:
    if not _triggers(setup, _spec(field), unit):
        return False
    depth = _deepest(_area(setup, field), unit, field)
    known = any(trace.unit is field and trace.contact is not None for trace in tracker.traces)
    return not dodge(unit, barrage_difficulty(setup.rules.ordnance, 0 if known else depth), dice)


def _triggers(setup: Setup, field: Minefield, unit: Unit) -> bool:
    kind = unit.kind
    if field.trigger == "sound":
        ran = distance(unit.x - unit.last_x, unit.y - unit.last_y) > setup.walk
        loud = unit.fired and (kind.vehicle or unit.flashed)
        return loud or ran or (unit.moved and kind.sound != NO_SOUND)
    if field.trigger == "heat":
        return unit.moved and kind.vehicle and not unit.running & JAMMER
    treads = unit.z == 0 and not kind.spec.movement.hovers
    return unit.moved and (treads or field.trigger == "motion")


def _deepest(area: Area, unit: Unit, field: Unit) -> i64:
    deepest: i64 = _OUTSIDE
    trail = unit.trail()
    for i in range(1, len(trail)):
        x0, y0 = trail[i - 1]
        x1, y1 = trail[i]
        for x, y in _inmost(x0 - field.x, y0 - field.y, x1 - field.x, y1 - field.y):
            if area.outside(x, y) == 0:
                deepest = max(deepest, area.depth(x, y))
    return deepest


def _inmost(x0: i64, y0: i64, x1: i64, y1: i64) -> list[tuple[i64, i64]]:
    """A line is deepest in a square at one of its ends, or where it crosses a diagonal."""
    points = [(x0, y0), (x1, y1)]
    for start, end in [(x0 - y0, x1 - y1), (x0 + y0, x1 + y1)]:
        if (start < 0) != (end < 0):
            whole = start - end
            points.append((x0 + (x1 - x0) * start // whole, y0 + (y1 - y0) * start // whole))
    return points


def mine_of(world: World, field: Unit) -> Shell:
    weapon = world.setup.named_weapons[_spec(field).weapon]
    warhead = weapon.rounds[0].spec.warhead
    assert warhead is not None
    shell = Shell(field.side, field.id, weapon, 0, NO_CONTACT)
    shell.x = shell.from_x = field.x
    shell.y = shell.from_y = field.y
    shell.pips = warhead.damage + 3 * weapon.spec.damage.dice
    shell.average = world.average_damage
    shell.flat = True
    shell.impact_turn = world.turn
    return shell


def _area(setup: Setup, field: Unit) -> Area:
    return Area(0, field.kind.minefield, field.kind.minefield, setup.rules.ordnance.vehicle_space)


def _spec(field: Unit) -> Minefield:
    assert field.kind.spec.minefield is not None
    return field.kind.spec.minefield


def _by_place(field: Unit) -> tuple[i64, i64]:
    return place_order(field.x, field.y), unit_key(field)
