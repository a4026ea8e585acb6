"""Radar finds vehicles, and gives itself away."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.knowledge.contact import EMITTER
from counterfire_engine.sensing.crossing import cross
from counterfire_engine.sensing.reports import EMISSION, Reports
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.dice import RADAR_BEARING
from counterfire_engine.world.geometry import bearing, distance, within
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.terrain import Terrain, Viewpoint
from counterfire_engine.world.traits import STEALTH
from counterfire_engine.world.truth import Bearing, World, unit_key
from counterfire_engine.world.unit import Unit


@mypyc_attr(acyclic=True)
class Mast:
    """A radar that is on."""

    def __init__(self, terrain: Terrain, unit: Unit) -> None:
        self.unit = unit
        self.top = Viewpoint().stand(terrain, unit.x, unit.y, unit.z + unit.kind.radar_mast)


def blip_error(setup: Setup, masts: list[Mast], target: Unit) -> i64:
    """The error of the best radar that has the target, or 0. Hills hide a vehicle from one."""
    best: i64 = 0
    if target.kind.vehicle:
        for mast in masts:
            radar = mast.unit
            better = best == 0 or radar.kind.radar_error < best
            reach = radar.kind.radar_range
            if target.running & STEALTH:
                reach = reach * setup.rules.starships.stealth_radar // 100
            if radar.z > 0 and radar.kind.ship is not None and _under_cover(setup.terrain, target):
                continue
            near = within(target.x - radar.x, target.y - radar.y, reach)
            if better and near and setup.terrain.clear(mast.top, target, None):
                best = radar.kind.radar_error
    return best


def _under_cover(terrain: Terrain, unit: Unit) -> bool:
    """From overhead, what stands among trees or buildings is lost in their echoes."""
    return unit.z == 0 and terrain.concealment[terrain.ground[unit.cell]] < 100


def detect_emissions(world: World, tracker: Tracker, reports: Reports) -> None:
    """The nearest few receivers report a radar as it comes on, and now and then while it is on."""
    due = world.turn % world.setup.warning_turns == 0
    for trace in tracker.traces:
        radar = trace.unit
        was_on = trace.emitting
        trace.emitting = radar.radar_on
        if not radar.radar_on or (was_on and not due):
            continue
        rules = world.setup.rules.radar
        reach: i64 = radar.kind.radar_range * rules.warning_percent // 100
        units = tracker.observers
        in_reach: list[int] = []
        for index, unit in enumerate(units):
            length = distance(radar.x - unit.x, radar.y - unit.y)
            if unit.kind.receiver and length <= reach:
                in_reach.append(length << 16 | index)
        bias = tracker.biases.of(RADAR_BEARING, unit_key(radar))
        taken: list[Bearing] = []
        for key in sorted(in_reach)[: rules.warning_reports]:
            unit = units[key & 0xFFFF]
            angle = bias.skew(bearing(radar.x - unit.x, radar.y - unit.y), unit, unit.kind.receiver)
            reports.add(key & 0xFFFF, angle, EMISSION)
            latest = Bearing(tracker.side, unit.x, unit.y, angle, unit.kind.receiver)
            for earlier in taken:
                fix = cross(earlier, latest, world.setup.rules.sound.least_cut_percent, reach)
                if fix is not None and not trace.held():
                    tracker.plot(fix, radar.x, radar.y, EMITTER, unit, unit_key(radar))
            taken.append(latest)
