"""Seismic posts feel what moves near them. They feel gunfire as a sound, in `hearing`."""

from mypy_extensions import i64

from counterfire_engine.world.geometry import within
from counterfire_engine.world.unit import Unit


def tremor_error(posts: list[Unit], target: Unit) -> i64:
    """The error with which posts place a unit, or 0. Each one that feels it narrows that."""
    if not target.moved or target.z > 0:
        return 0
    least: i64 = 0
    feeling: i64 = 0
    for post in posts:
        seismic = post.kind.spec.sensors.seismic
        assert seismic is not None
        reach: i64 = seismic.vehicle if target.kind.vehicle else seismic.foot
        if within(target.x - post.x, target.y - post.y, reach):
            feeling += 1
            if least == 0 or seismic.error < least:
                least = seismic.error
    return (least + feeling - 1) // feeling if feeling else 0
