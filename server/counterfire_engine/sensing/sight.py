"""Who can see whom."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.knowledge.contact import IDENTIFIED, SEEN, UNIDENTIFIED, UNSENSED
from counterfire_engine.sensing.errors import stated
from counterfire_engine.sensing.tracker import Trace, Tracker
from counterfire_engine.world.dice import UNIT_ERROR
from counterfire_engine.world.drill import POSTURES
from counterfire_engine.world.geometry import bearing, magnitude, square, swerve, within
from counterfire_engine.world.lookout import light_at, smoked
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.squads import RANKS, SQUAD, first_of
from counterfire_engine.world.terrain import is_razed
from counterfire_engine.world.truth import World, unit_key
from counterfire_engine.world.unit import EMPLACED, Unit

_WILDEST: Final = 4  # no report lies this many times its stated error from the truth


def seen_within(world: World, unit: Unit) -> i64:
    """The range at which plain optics see a unit as it is this turn, given a clear line."""
    setup = world.setup
    light = light_at(setup, world.clouds, unit.x, unit.y) if world.clouds else setup.light
    return seen_by_light(world, unit, light)


def seen_by_light(world: World, unit: Unit, light: i64) -> i64:
    setup = world.setup
    terrain = setup.terrain
    reach = unit.kind.seen_within * light // 100
    if unit.z == 0 and not is_razed(world.razed, unit.cell):
        reach = reach * terrain.concealment[terrain.ground[unit.cell]] // 100
    drill = unit.drill
    if drill is not None:
        reach = reach * setup.rules.firearms.postures[POSTURES[drill.posture]].seen // 100
    if unit.fired:
        return reach * setup.firing // 100
    if unit.moved:
        return reach * setup.moving // 100
    if reach and unit.kind.minefield:  # it is found by its edge
        return reach + unit.kind.minefield // 2
    knocked_down = not unit.kind.vehicle and (
        (unit.prone and drill is None) or world.turn < unit.recovers_turn
    )
    return reach * setup.low // 100 if knocked_down or unit.stance == EMPLACED else reach


def look_for(world: World, trace: Trace, target: Unit, tracker: Tracker) -> i64:
    """The best sight that any observer has of a unit or its disguise: UNSENSED or better."""
    reach = seen_within(world, target)
    fleeting = target.flashed or target is not trace.unit
    still = reach == trace.reach and not target.moved and not fleeting
    trace.reach = reach
    if fleeting:
        trace.reach = -1
    named = trace.contact is not None and trace.contact.type != UNIDENTIFIED
    enough: i64 = SEEN if named else IDENTIFIED

    best: i64 = UNSENSED
    watcher = trace.watcher
    if watcher is not None and not (watcher.destroyed or watcher.hushed):
        if still and not watcher.moved:
            best = trace.sight
        else:
            best = sight_of(world, watcher, target, reach, UNSENSED)
    if best < enough:
        # A pair that has not moved needs no second look.
        only_movers = still and best >= trace.sight
        picket = tracker.picket
        first: i64 = 0
        while first < len(tracker.observers) and best < enough:
            farthest, flash = _bettered_within(world.setup, target, reach, best)
            members = picket.near(first, target.x, target.y, farthest, flash, only_movers)
            sifted_at: i64 = 0
            while members != 0 and best < enough:
                if sifted_at != target.screened_at:  # what hides it from one hides it from most
                    sifted_at = target.screened_at
                    gaps = len(world.razed) > 0
                    members = world.setup.terrain.sift(picket.points, first, members, target, gaps)
                    continue
                observer = tracker.observers[first + RANKS[first_of(members)]]
                members &= members - 1
                sight = sight_of(world, observer, target, reach, best)
                if sight > best:
                    best = sight
                    watcher = observer
            first += SQUAD
    trace.sight = best
    trace.watcher = None if best == UNSENSED else watcher
    return best


def _bettered_within(setup: Setup, target: Unit, reach: i64, sight: i64) -> tuple[i64, i64]:
    """How near plain optics must be to improve on a sight; and how near any, for its flash."""
    close = reach * setup.identify // 100 + 1
    if sight >= SEEN:
        return close, 0
    return max(close, reach), setup.flash if target.flashed else i64(0)


def in_front(setup: Setup, soldier: Unit, x: i64, y: i64) -> bool:
    off = swerve(soldier.heading, bearing(x - soldier.x, y - soldier.y))
    return 2 * magnitude(off) <= setup.rules.perception.front_arc


def attended(setup: Setup, observer: Unit, target: Unit, reach: i64) -> i64:
    """Down its sights, a soldier sees farther ahead and less to the side."""
    if observer.drill is None or not observer.drill.sighted:
        return reach
    rules = setup.rules.perception
    ahead = in_front(setup, observer, target.x, target.y)
    return reach * (rules.front_percent if ahead else rules.aside_percent) // 100


def close_error(world: World, tracker: Tracker, unit: Unit, shape: Unit) -> i64:
    """How well the nearest soldier with a line to it places something in sight; or 0.

    Range is taken to the place that would be reported: a step at a true range would measure it.
    """
    best: i64 = 0
    setup = world.setup
    for reach, error in setup.rules.perception.close:
        radius = stated(setup.radii, error)
        loose = reach + _WILDEST * radius
        found = tracker.picket.found[: tracker.picket.search(unit.x, unit.y, 0, loose)]
        about = [tracker.observers[i] for i in found]
        near = [soldier for soldier in about if soldier.drill is not None]
        if not near or 0 < best <= error:
            continue
        dx, dy = tracker.biases.of(UNIT_ERROR, unit_key(unit)).offset(setup, radius)
        for soldier in near:
            if within(unit.x + dx - soldier.x, unit.y + dy - soldier.y, reach):
                clear = soldier.optics > 0 and setup.terrain.clear(soldier, shape, world.razed)
                if clear and not _in_smoke(world, soldier, shape):
                    best = error
                    break
    return best


def _in_smoke(world: World, observer: Unit, target: Unit) -> bool:
    return smoked(world.setup, world.clouds, observer, target.x, target.y, target.z)


def sight_of(world: World, observer: Unit, target: Unit, reach: i64, to_beat: i64) -> i64:
    setup = world.setup
    apart = square(target.x - observer.x, target.y - observer.y) * 10_000
    if observer.z != target.z and not observer.kind.orbits:
        apart += square(observer.z - target.z, 0) * 10_000
    reach *= observer.optics
    if observer.drill is not None:
        reach = attended(setup, observer, target, reach)
    close = reach * setup.identify // 100
    sight: i64 = UNSENSED
    if apart <= close * close:
        sight = IDENTIFIED
    elif apart <= reach * reach or (target.flashed and apart <= square(setup.flash * 100, 0)):
        sight = SEEN
    if sight > to_beat and reach > 0 and setup.terrain.clear(observer, target, world.razed):
        if not (world.clouds and _in_smoke(world, observer, target)):
            return sight
    return UNSENSED
