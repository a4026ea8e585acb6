"""Radar finds vehicles, and gives itself away."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.knowledge.picture import Row
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.dice import RADAR_BEARING
from counterfire_engine.world.geometry import bearing, within
from counterfire_engine.world.terrain import Terrain, Viewpoint
from counterfire_engine.world.truth import World, unit_key
from counterfire_engine.world.unit import Unit


@mypyc_attr(acyclic=True)
class Mast:
    """A radar that is on."""

    def __init__(self, terrain: Terrain, unit: Unit) -> None:
        self.unit = unit
        self.top = Viewpoint().put(terrain, unit.x, unit.y, unit.z + unit.kind.radar_mast)


def blip_error(terrain: Terrain, masts: list[Mast], target: Unit) -> i64:
    """The error of the best radar that has the target, or 0. Only hills hide a vehicle from one."""
    best: i64 = 0
    if target.kind.vehicle:
        for mast in masts:
            radar = mast.unit
            better = best == 0 or radar.kind.radar_error < best
            near = within(target.x - radar.x, target.y - radar.y, radar.kind.radar_range)
            if better and near and terrain.clear(mast.top, target.eye, None):
                best = radar.kind.radar_error
    return best


def detect_emissions(world: World, tracker: Tracker) -> None:
    """Warning receivers report a radar when it comes on, and every few turns while it stays on."""
    rules = world.setup.rules.radar
    due = world.turn % rules.warning_turns == 0
    reports: list[Row] = []
    for trace in tracker.traces:
        radar = trace.unit
        was_on = trace.emitting
        trace.emitting = radar.radar_on
        if not radar.radar_on or (was_on and not due):
            continue
        bias = tracker.biases.of(RADAR_BEARING, unit_key(radar))
        reach: i64 = radar.kind.radar_range * rules.warning_percent // 100
        for unit in tracker.knowledge.units:
            error = unit.kind.receiver
            if error and within(radar.x - unit.x, radar.y - unit.y, reach):
                angle = bias.skew(bearing(radar.x - unit.x, radar.y - unit.y), unit, error)
                reports.append(("emission", unit.id, unit.x, unit.y, angle, error))
    tracker.knowledge.events.extend(sorted(reports))
