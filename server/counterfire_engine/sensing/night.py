"""Searchlights and infrared cameras."""

from mypy_extensions import i64

from counterfire_engine.knowledge.contact import UNSENSED
from counterfire_engine.sensing.sight import attended, seen_by_light, sight_of
from counterfire_engine.world.geometry import distance, within
from counterfire_engine.world.lookout import smoked
from counterfire_engine.world.traits import INFRARED, JAMMER, SEARCHLIGHT
from counterfire_engine.world.truth import World
from counterfire_engine.world.unit import BLINDED, FOAMED, Unit


def lit_by(
    world: World, watchers: list[Unit], target: Unit, to_beat: i64
) -> tuple[i64, Unit | None]:
    """The best sight that a searchlight gives, and whose it is. Within its beam it is day."""
    setup = world.setup
    best: Unit | None = None
    for lamp in watchers:
        if lamp.running & SEARCHLIGHT and _near(lamp, target, setup.rules.gear.searchlight_range):
            reach = seen_by_light(world, target, setup.daylight)
            sight = sight_of(world, lamp, target, reach, to_beat)
            if sight != UNSENSED:
                to_beat = sight
                best = lamp
    return to_beat, best


def heat_seen_by(world: World, watchers: list[Unit], target: Unit) -> Unit | None:
    """A camera sees a shape through darkness, paint and camouflage, but not smoke or a jammer."""
    if target.running & JAMMER:
        return None
    setup = world.setup
    limit: i64 = setup.rules.gear.infrared_range
    reach = min(seen_by_light(world, target, setup.daylight), limit)
    for camera in watchers:
        blind = camera.has(BLINDED, world.turn) or camera.has(FOAMED, world.turn)
        if not camera.running & INFRARED or blind:
            continue
        if _near(camera, target, min(attended(setup, camera, target, reach), limit)):
            clear = setup.terrain.clear(camera, target, world.razed)
            if clear and not smoked(setup, world.clouds, camera, target.x, target.y, target.z):
                return camera
    return None


def _near(a: Unit, b: Unit, reach: i64) -> bool:
    return within(distance(a.x - b.x, a.y - b.y), a.z - b.z, reach)
