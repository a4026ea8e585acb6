"""Radar finds vehicles, and gives itself away."""

from librt.vecs import pop, vec
from mypy_extensions import i64

from counterfire_engine.knowledge.contact import EMITTER
from counterfire_engine.sensing.crossing import tightest
from counterfire_engine.sensing.mast import Mast
from counterfire_engine.sensing.ranking import rank
from counterfire_engine.sensing.reports import EMISSION, Reports
from counterfire_engine.sensing.tracker import Trace, Tracker
from counterfire_engine.world.dice import RADAR_BEARING
from counterfire_engine.world.geometry import bearing, distance, place_order, within
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.terrain import Terrain
from counterfire_engine.world.traits import STEALTH
from counterfire_engine.world.truth import Bearing, World, unit_key
from counterfire_engine.world.unit import Unit


def raise_masts(tracker: Tracker) -> list[Mast]:
    """Last turn's serve, with what they found, until a radar moves or is switched."""
    radars = tracker.picket.radars
    masts = tracker.masts
    same = len(masts) == len(radars)
    for index, mast in enumerate(masts):
        same = same and mast.stands_on(radars[index])
    if not same:
        tracker.masts = [Mast(tracker.setup.terrain, radar) for radar in radars]
        for trace in tracker.traces:
            trace.echo_from = -1
    return tracker.masts


def echo(setup: Setup, masts: list[Mast], trace: Trace) -> i64:
    """The error of the best radar that has the unit, or 0."""
    target = trace.unit
    plain = target.z == 0 and not target.running & STEALTH
    place = place_order(target.x, target.y) if plain else i64(-1)
    if place != trace.echo_from or not plain:
        trace.echo_from = place
        trace.blip = 0
        for mast in masts:
            error = mast.unit.kind.radar_error
            if (trace.blip == 0 or error < trace.blip) and _paints(setup, mast, target):
                trace.blip = error
    return trace.blip


def first_radar(setup: Setup, masts: list[Mast], target: Unit) -> Unit | None:
    for mast in masts:
        if mast.unit.kind.radar_error and _paints(setup, mast, target):
            return mast.unit
    return None


def _paints(setup: Setup, mast: Mast, target: Unit) -> bool:
    """Hills hide a vehicle from a radar."""
    if not target.kind.vehicle:
        return False
    radar = mast.unit
    reach = radar.kind.radar_range
    if target.running & STEALTH:
        reach = reach * setup.rules.starships.stealth_radar // 100
    if radar.z > 0 and radar.kind.ship is not None and _under_cover(setup.terrain, target):
        return False
    near = within(target.x - radar.x, target.y - radar.y, reach)
    return near and setup.terrain.clear(mast.top, target, None)


def _under_cover(terrain: Terrain, unit: Unit) -> bool:
    """From overhead, what stands among trees or buildings is lost in their echoes."""
    return unit.z == 0 and terrain.concealment[terrain.ground[unit.cell]] < 100


def detect_emissions(world: World, tracker: Tracker, reports: Reports) -> None:
    """The nearest few receivers report a radar as it comes on, and now and then while it is on."""
    setup = world.setup
    due = world.turn % setup.warning_turns == 0
    for trace in tracker.traces:
        radar = trace.unit
        was_on = trace.emitting
        trace.emitting = radar.radar_on
        if not radar.radar_on or (was_on and not due):
            continue
        reach = radar.kind.radar_range * setup.warning_percent // 100
        units = tracker.observers
        nearest = vec[i64]()
        for nth in range(tracker.picket.search(radar.x, radar.y, 0, reach + 1)):
            index = tracker.picket.found[nth]
            unit = units[index]
            if unit.kind.receiver:
                length = distance(radar.x - unit.x, radar.y - unit.y)
                if length <= reach:
                    nearest, _ = rank(nearest, length << 16 | index)
                    if len(nearest) > setup.warning_reports:
                        nearest, _ = pop(nearest)
        if len(nearest) == 0:
            continue
        bias = tracker.biases.of(RADAR_BEARING, unit_key(radar))
        taken: list[Bearing] = []
        for key in nearest:
            unit = units[key & 0xFFFF]
            angle = bias.skew(bearing(radar.x - unit.x, radar.y - unit.y), unit, unit.kind.receiver)
            reports.add(key & 0xFFFF, angle, EMISSION)
            latest = Bearing(tracker.side, unit.x, unit.y, angle, unit.kind.receiver)
            fix = None if trace.held() else tightest(taken, latest, setup.least_cut_percent, reach)
            if fix is not None:
                tracker.plot(fix, radar.x, radar.y, EMITTER, unit, unit_key(radar))
            taken.append(latest)
