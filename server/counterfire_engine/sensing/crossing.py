"""Two bearings on one sound cross into a fix."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.geometry import (
    CIRCLE,
    ONE,
    RADIAN,
    RIGHT_ANGLE,
    bearing,
    cosine,
    magnitude,
    sine,
    square_root,
)
from counterfire_engine.world.truth import Bearing

# The 90% radius on a plane is 2.146 deviations, against 1.645 on a line.
_PLANE_PERCENT: Final = 130


@mypyc_attr(acyclic=True)
class Fix:
    def __init__(self, x: i64, y: i64, major: i64, minor: i64, angle: i64) -> None:
        self.x = x
        self.y = y
        self.major = major
        self.minor = minor
        self.angle = angle

    def area(self) -> int:
        """In proportion only."""
        return self.major * self.minor


def tightest(
    earlier: list[Bearing], latest: Bearing, least_cut_percent: i64, audible: i64
) -> Fix | None:
    """The best fix that a bearing makes with any that its side took before."""
    best: Fix | None = None
    for other in earlier:
        if other.side == latest.side:
            best = _cross(other, latest, least_cut_percent, audible, best) or best
    return best


def _cross(
    a: Bearing, b: Bearing, least_cut_percent: i64, audible: i64, to_beat: Fix | None
) -> Fix | None:
    """From the two reports alone. None if they meet too narrowly, too far off, or no better."""
    cut = sine(a.angle - b.angle)
    least = (a.error + b.error) * least_cut_percent // 100
    if least > RIGHT_ANGLE or magnitude(cut) <= sine(least):
        return None
    dx = b.x - a.x
    dy = b.y - a.y
    along_a = (dx * b.north - dy * b.east) // cut
    along_b = (dx * a.north - dy * a.east) // cut
    if not (0 < along_a <= audible and 0 < along_b <= audible):
        return None

    # An error across one line slides the crossing along the other. One that slid towards the
    # listeners would look tighter than it is, so each range allows for a third of that slide.
    far_a = along_a + along_b * b.error // RADIAN * ONE // (3 * magnitude(cut))
    far_b = along_b + along_a * a.error // RADIAN * ONE // (3 * magnitude(cut))
    across_a: int = far_a * a.error // RADIAN + 1
    across_b: int = far_b * b.error // RADIAN + 1
    if to_beat is not None and across_a * across_b * ONE >= to_beat.area() * int(magnitude(cut)):
        return None  # its ellipse is larger still
    on_b = across_a * across_a
    on_a = across_b * across_b
    east: i64 = (on_a * sine(2 * a.angle) + on_b * sine(2 * b.angle)) // ONE
    north: i64 = (on_a * cosine(2 * a.angle) + on_b * cosine(2 * b.angle)) // ONE
    doubled = bearing(east, north)
    spread = (east * sine(doubled) + north * cosine(doubled)) // ONE
    longest = square_root((on_a + on_b + spread) // 2)
    major = longest * ONE // magnitude(cut)
    minor: i64 = across_a * across_b // longest
    fix = Fix(
        a.x + along_a * a.east // ONE,
        a.y + along_a * a.north // ONE,
        major * _PLANE_PERCENT // 100 + 1,
        minor * _PLANE_PERCENT // 100 + 1,
        doubled // 2 % (CIRCLE // 2),
    )
    return fix if to_beat is None or fix.area() < to_beat.area() else None
