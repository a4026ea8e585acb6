"""Sounds reach listeners late, and give only a bearing."""

from mypy_extensions import i64

from counterfire_engine.knowledge.contact import FIRING_POSITION
from counterfire_engine.sensing.crossing import tightest
from counterfire_engine.sensing.errors import Bias
from counterfire_engine.sensing.reports import Reports
from counterfire_engine.sensing.sight import in_front
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.sixes import Pool
from counterfire_engine.world.dice import HEARING, PLACE_BEARING, UNIT_BEARING
from counterfire_engine.world.geometry import bearing, nearest_on_line, place_order, square, within
from counterfire_engine.world.traits import NO_SOUND
from counterfire_engine.world.truth import Bearing, Sound, World, unit_key
from counterfire_engine.world.unit import SHORTED, Unit


def deaf(unit: Unit, turn: i64) -> bool:
    """A post has no ears but its electronics."""
    return unit.has(SHORTED, turn) and unit.kind.robot


def run_engines(world: World, tracker: Tracker) -> None:
    """A side listens only for the moving units that it does not already hold."""
    for trace in tracker.traces:
        unit = trace.unit
        if unit.moved and unit.kind.sound != NO_SOUND and trace.host is None and not trace.held():
            if unit.absent or (tracker.decoys and _passes_for_decoy(tracker, unit)):
                continue
            world.sound(unit.kind.sound, unit.x, unit.y, tracker.bit).source = unit_key(unit)


def _passes_for_decoy(tracker: Tracker, unit: Unit) -> bool:
    """Its engine is put down to its decoy: one heard beside a vehicle in sight would be a tell."""
    return any(trace.host is unit and trace.held() for trace in tracker.decoys)


def listen(world: World, tracker: Tracker, reports: Reports) -> None:
    """Of the listeners that a sound reaches in one turn, each array and the nearest ear report.

    A shot that radar has tracked needs no ranging, so only the first to hear it reports it.
    """
    speed = world.setup.sound_speed
    units = tracker.observers
    for sound in world.sounds:
        if not sound.awaited_by & tracker.bit:
            continue
        if sound.kind == world.setup.tremor:
            _feel(world, tracker, sound, reports)
            continue
        passed = (world.turn - sound.turn) * speed
        audible = world.setup.audible[sound.kind]
        front = passed + speed if passed + speed < audible else audible
        located = sound.gunfire and tracker.has_tracked(sound.x, sound.y)
        nearest: i64 = -1
        least: i64 = 0
        for nth in range(tracker.picket.search(sound.x, sound.y, 0, front)):
            index = tracker.picket.found[nth]
            unit = units[index]
            apart = square(sound.x - unit.x, sound.y - unit.y)
            if unit.kind.hearing == 0 or audible == 0 or deaf(unit, world.turn):
                continue
            if passed > 0 and within(sound.x - unit.last_x, sound.y - unit.last_y, passed):
                continue  # it had the sound on an earlier turn
            if sound.hearing and not _notices(
                world, unit, sound.x, sound.y, sound.hearing, sound.kind
            ):
                continue
            if unit.kind.array and not located:
                reports.add(index, _take_bearing(world, tracker, sound, unit, True), sound.kind)
            elif nearest < 0 or apart < least:
                nearest = index
                least = apart
        if nearest >= 0:
            angle = _take_bearing(world, tracker, sound, units[nearest], not located)
            reports.add(nearest, angle, sound.kind)
        if front == audible or (located and nearest >= 0) or _has_passed(tracker, sound, front):
            sound.awaited_by &= ~tracker.bit


def _has_passed(tracker: Tracker, sound: Sound, front: i64) -> bool:
    """It spreads as far as if every listener lived."""
    return all(within(sound.x - u.x, sound.y - u.y, front) for u in tracker.knowledge.units)


def hear_cracks(world: World, tracker: Tracker, reports: Reports) -> None:
    """A bullet is heard as it passes, which says nothing of where it came from."""
    kind = world.setup.crack
    reach = world.setup.audible[kind]
    for index, unit in enumerate(tracker.observers):
        if reach == 0 or unit.kind.hearing == 0 or deaf(unit, world.turn):
            continue
        for crack in world.cracks:
            shell = crack.shell
            if shell.side == tracker.side:
                continue
            x, y = nearest_on_line(shell.from_x, shell.from_y, shell.x, shell.y, unit.x, unit.y)
            if within(x - unit.x, y - unit.y, reach) and _notices(
                world, unit, x, y, crack.hearing, kind
            ):
                reports.add(index, 0, kind)
                tracker.knowledge.startled = True
                break


def _notices(world: World, listener: Unit, x: i64, y: i64, target: i64, kind: i64) -> bool:
    """The roll to hear small arms."""
    rules = world.setup.rules
    odds = Pool(listener.kind.spec.crew.perception, rules.firearms.least_target)
    odds.add("sound", target)
    if listener.drill is not None and listener.drill.sighted:
        ahead = in_front(world.setup, listener, x, y)
        odds.add("sighted", rules.perception.front if ahead else rules.perception.aside)
    which = place_order(x, y) << 8 | kind
    return odds.succeeds(
        world.secret.dice(HEARING, listener.side, listener.id, world.turn, which).die
    )


def _feel(world: World, tracker: Tracker, sound: Sound, reports: Reports) -> None:
    """The ground carries a shot to every seismic post in reach at once."""
    reach = world.setup.audible[sound.kind]
    ranging = not tracker.has_tracked(sound.x, sound.y)
    for nth in range(tracker.picket.search(sound.x, sound.y, 0, reach)):
        index = tracker.picket.found[nth]
        post = tracker.observers[index]
        if post.kind.seismic != 0 and not deaf(post, world.turn):
            reports.add(index, _take_bearing(world, tracker, sound, post, ranging), sound.kind)
    sound.awaited_by &= ~tracker.bit


def _take_bearing(world: World, tracker: Tracker, sound: Sound, unit: Unit, ranging: bool) -> i64:
    error = unit.kind.seismic if sound.kind == world.setup.tremor else unit.kind.hearing
    angle = _bias(tracker, sound).skew(bearing(sound.x - unit.x, sound.y - unit.y), unit, error)
    if sound.gun:
        tracker.knowledge.startled = True
    if ranging and sound.gunfire:
        _range(world, tracker, sound, unit, Bearing(tracker.side, unit.x, unit.y, angle, error))
    return angle


def _bias(tracker: Tracker, sound: Sound) -> Bias:
    if sound.source:
        return tracker.biases.of(UNIT_BEARING, sound.source)
    if sound.gunfire:
        return tracker.biases.of(PLACE_BEARING, place_order(sound.x, sound.y))
    return tracker.biases.once(PLACE_BEARING, place_order(sound.x, sound.y), sound.turn)


def _range(world: World, tracker: Tracker, sound: Sound, unit: Unit, latest: Bearing) -> None:
    """Cross a bearing on gunfire with the side's earlier ones."""
    setup = world.setup
    fix = tightest(sound.bearings, latest, setup.least_cut_percent, setup.audible[sound.kind])
    if fix is not None:
        tracker.plot(fix, sound.x, sound.y, FIRING_POSITION, unit, sound.gun)
    sound.add_bearing(latest)
