"""Enemy missiles show to the eye by their exhaust, and on radar."""

from mypy_extensions import i64

from counterfire_engine.sensing.counter_battery import locate_origin
from counterfire_engine.sensing.errors import stated
from counterfire_engine.sensing.mast import Mast
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.dice import SIGHTING
from counterfire_engine.world.geometry import bearing, compass_point, distance, magnitude, swerve
from counterfire_engine.world.lookout import sees_point
from counterfire_engine.world.terrain import Viewpoint
from counterfire_engine.world.truth import Missile, World, unit_key
from counterfire_engine.world.unit import Unit


def watch_missiles(world: World, tracker: Tracker, masts: list[Mast]) -> None:
    setup = world.setup
    rules = setup.rules.missiles
    side = tracker.knowledge
    radius = stated(setup.radii, rules.error)
    step = max(rules.height, 1)
    sightings: list[tuple[int, int, int, int]] = []
    for missile in world.missiles:
        if missile.side == side.side:
            continue
        x, y, z = missile.x, missile.y, missile.z
        if _on_radar(world, tracker, masts, missile) or sees_point(
            setup, world.razed, world.clouds, tracker.observers, x, y, z, rules.seen_within
        ):
            bias = tracker.biases.of(SIGHTING, missile.gun << 3 | missile.side)
            dx, dy = bias.offset(setup, radius)
            # It climbs or dives evenly, so its exact height would measure the whole of its flight.
            height = -(-z // step) * step
            sightings.append((x + dx, y + dy, height, compass_point(missile.heading)))
    arc: i64 = rules.alarm
    unwarned = side.units
    for x, y, z, heading in sorted(sightings):
        alarm = any(_threatens(x, y, heading, arc, radius, unit) for unit in side.units)
        if alarm:
            side.hunted |= {u.id for u in unwarned if _threatens(x, y, heading, arc, radius, u)}
            unwarned = [unit for unit in unwarned if unit.id not in side.hunted]
        side.events.rare(("missile", None, x, y, z, heading, radius, alarm))


def _threatens(x: i64, y: i64, heading: i64, arc: i64, error: i64, unit: Unit) -> bool:
    dx, dy = unit.x - x, unit.y - y
    return 2 * magnitude(swerve(heading, bearing(dx, dy))) <= arc or distance(dx, dy) <= 2 * error


def _on_radar(world: World, tracker: Tracker, masts: list[Mast], missile: Missile) -> bool:
    """A radar that tracks shells also works out where the missile came from."""
    terrain = world.setup.terrain
    point = Viewpoint().stand(terrain, missile.x, missile.y, missile.z)
    found = False
    for mast in masts:
        radar = mast.unit
        untracked = radar.kind.shell_range != 0 and not missile.tracked_by & tracker.bit
        if found and not untracked:
            continue
        reach = max(radar.kind.radar_range, radar.kind.shell_range)
        near = distance(missile.x - radar.x, missile.y - radar.y) <= reach
        if not (near and terrain.clear(mast.top, point, None)):
            continue
        found = True
        if untracked:
            missile.tracked_by |= tracker.bit
            gun = missile.gun << 3 | missile.side
            if not _holds_ship(tracker, gun):
                locate_origin(world, tracker, radar, missile.from_x, missile.from_y, gun)
    return found


def _holds_ship(tracker: Tracker, key: i64) -> bool:
    """A ship never stays where it fired from, so its contact says more than that place would."""
    for trace in tracker.traces:
        if trace.unit.kind.ship is not None and unit_key(trace.unit) == key:
            return trace.held()
    return False
