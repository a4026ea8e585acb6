"""Whether units can see a point: past hills and smoke, and by what light."""

from mypy_extensions import i64

from counterfire_engine.world.geometry import near_line, square, within
from counterfire_engine.world.scar import FLARE, SMOKE, SMOKESCREEN, Scar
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
    point = Viewpoint().stand(setup.terrain, x, y, height)
    return any(spots(setup, razed, clouds, unit, point, x, y, reach) for unit in observers)


def spots(
    setup: Setup,
    razed: set[int],
    clouds: list[Scar],
    observer: Unit,
    point: Viewpoint,
    x: i64,
    y: i64,
    reach: i64,
) -> bool:
    """The same for one observer. `point` stands at `x`, `y`."""
    limit = reach * observer.optics
    apart = square(x - observer.x, y - observer.y)
    if observer.z > 0 and not observer.kind.orbits:
        apart += observer.z * observer.z
    if limit == 0 or apart * 10_000 > limit * limit:
        return False
    clear = setup.terrain.clear(observer, point, razed)
    return clear and not (len(clouds) > 0 and smoked(setup, clouds, observer, x, y, 0))


def smoked(setup: Setup, clouds: list[Scar], eye: Unit, x: i64, y: i64, z: i64) -> bool:
    return smoke_between(setup, clouds, (eye.x, eye.y, eye.z), (x, y, z))


def smoke_between(
    setup: Setup, clouds: list[Scar], a: tuple[i64, i64, i64], b: tuple[i64, i64, i64]
) -> bool:
    """Only the part of a line that is lower than a cloud can be in it."""
    x0, y0, z0 = a if a[2] <= b[2] else b
    x1, y1, z1 = b if a[2] <= b[2] else a
    for cloud in clouds:
        if cloud.what not in (SMOKE, SMOKESCREEN):
            continue
        top = setup.scar_heights[cloud.what]
        x = x1 if z1 <= top or z0 > top else x0 + (x1 - x0) * (top - z0) // (z1 - z0)
        y = y1 if z1 <= top or z0 > top else y0 + (y1 - y0) * (top - z0) // (z1 - z0)
        if z0 <= top and near_line(x0, y0, x, y, cloud.x, cloud.y, setup.scar_radii[cloud.what]):
            return True
    return False


def light_at(setup: Setup, clouds: list[Scar], x: i64, y: i64) -> i64:
    for cloud in clouds:
        if cloud.what == FLARE and within(x - cloud.x, y - cloud.y, setup.scar_radii[FLARE]):
            return setup.daylight
    return setup.light
