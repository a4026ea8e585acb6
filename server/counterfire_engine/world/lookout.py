"""Whether units can see a point: past hills and smoke, and by what light."""

from mypy_extensions import i64

from counterfire_engine.world.geometry import near_line, square, within
from counterfire_engine.world.scar import FLARE, SMOKE, Scar
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.terrain import Viewpoint
from counterfire_engine.world.unit import Unit


def sees_point(
    setup: Setup,
    razed: set[int],
    clouds: list[Scar],
    observers: list[Unit],
    x: i64,
    y: i64,
    height: i64,
    reach: i64,
) -> bool:
    """`reach` is for plain optics. `razed` and `clouds` are the truth, or what the side knows."""
    point: Viewpoint | None = None
    for observer in observers:
        limit = reach * observer.optics
        apart = square(x - observer.x, y - observer.y)
        if observer.z > 0 and not observer.kind.orbits:
            apart += observer.z * observer.z
        if limit > 0 and apart * 10_000 <= limit * limit:
            if point is None:
                point = Viewpoint().stand(setup.terrain, x, y, height)
            clear = setup.terrain.clear(observer, point, razed)
            if clear and not (clouds and smoked(setup, clouds, observer.x, observer.y, x, y)):
                return True
    return False


def smoked(setup: Setup, clouds: list[Scar], x0: i64, y0: i64, x1: i64, y1: i64) -> bool:
    radius = setup.scar_radii[SMOKE]
    for cloud in clouds:
        if cloud.what == SMOKE and near_line(x0, y0, x1, y1, cloud.x, cloud.y, radius):
            return True
    return False


def light_at(setup: Setup, clouds: list[Scar], x: i64, y: i64) -> i64:
    for cloud in clouds:
        if cloud.what == FLARE and within(x - cloud.x, y - cloud.y, setup.scar_radii[FLARE]):
            return setup.daylight
    return setup.light
