"""Whether units can see a point on the ground."""

from mypy_extensions import i64

from counterfire_engine.world.geometry import square
from counterfire_engine.world.terrain import Terrain, Viewpoint
from counterfire_engine.world.unit import Unit


def sees_point(
    terrain: Terrain,
    razed: set[int],
    observers: list[Unit],
    x: i64,
    y: i64,
    height: i64,
    reach: i64,
) -> bool:
    """`reach` is for plain optics. `razed` is the truth, or what the side knows of it."""
    point: Viewpoint | None = None
    for observer in observers:
        limit = reach * observer.kind.optics
        if square(x - observer.x, y - observer.y) * 10_000 <= limit * limit:
            if point is None:
                point = Viewpoint().stand(terrain, x, y, height)
            if terrain.clear(observer, point, razed):
                return True
    return False
