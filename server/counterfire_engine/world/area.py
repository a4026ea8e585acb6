"""The rectangle that a barrage or a minefield covers, around a middle that its owner keeps."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.geometry import ONE, cosine, distance, magnitude, sine


@mypyc_attr(acyclic=True)
class Area:
    def __init__(self, heading: i64, width: i64, length: i64, space: i64) -> None:
        self.heading = heading
        self.width = width
        self.length = length  # along the heading
        self.space = space

    def outside(self, dx: i64, dy: i64) -> i64:
        across, along = self._inset(dx, dy)
        return distance(min(across, 0), min(along, 0))

    def depth(self, dx: i64, dy: i64) -> i64:
        """The whole spaces between a point inside it and the nearest edge."""
        across, along = self._inset(dx, dy)
        return max(min(across, along), 0) // self.space

    def reach(self) -> i64:
        return distance(self.width, self.length) // 2

    def _inset(self, dx: i64, dy: i64) -> tuple[i64, i64]:
        along = (dx * sine(self.heading) + dy * cosine(self.heading)) // ONE
        across = (dx * cosine(self.heading) - dy * sine(self.heading)) // ONE
        return self.width // 2 - magnitude(across), self.length // 2 - magnitude(along)
