"""The public map, and the lines of sight across it."""

from typing import Final

from librt.strings import BytesWriter, read_u16_le, write_u16_le
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.rule_spec import Ground
from counterfire_engine.world.geometry import clamp, magnitude
from counterfire_engine.world.squads import RANKS, first_of

MAX_HEIGHT: Final = 65535
_HALF_CELL: Final = 1 << 15
_FINER: Final = 26  # bits that make a reciprocal exact, for lines of up to 5,792 cells


class Terrain:
    """Square cells, numbered row by row from the south-west corner."""

    def __init__(
        self,
        width: i64,
        height: i64,
        cell: i64,
        heights: bytes,
        ground: bytes,
        grounds: dict[str, Ground],
    ) -> None:
        self.width = width
        self.height = height
        self.cell = cell
        self.heights = heights
        self.ground = ground
        self.names = list(grounds)
        self.grounds = list(grounds.values())
        self.concealment = bytes([kind.concealment for kind in self.grounds])
        self.structure = vec[i64]([kind.structure for kind in self.grounds])
        longest = max(width, height)
        self._reciprocals = vec[i64]([(1 << 16 + _FINER) // max(n, 1) + 1 for n in range(longest)])
        covers = [kind.cover for kind in self.grounds]
        tops = BytesWriter()
        for index in range(width * height):
            top: int = clamp(self.level(index) + covers[ground[index]], 0, MAX_HEIGHT)
            write_u16_le(tops, top)
        self._tops = tops.getvalue()

    def holds(self, x: i64, y: i64) -> bool:
        return 0 <= x < self.width * self.cell and 0 <= y < self.height * self.cell

    def cell_at(self, x: i64, y: i64) -> i64:
        """The cell at a point, or the nearest one if the point is off the map."""
        row = clamp(y // self.cell, 0, self.height - 1)
        return row * self.width + clamp(x // self.cell, 0, self.width - 1)

    def middle(self, column_or_row: i64) -> i64:
        return column_or_row * self.cell + self.cell // 2

    def level(self, cell: i64) -> i64:
        level: int = read_u16_le(self.heights, 2 * cell)
        return level

    def clear(self, a: "Viewpoint", b: "Viewpoint", razed: set[int] | None) -> bool:
        """Whether a line joins two viewpoints. With `razed` as None, only hills block it.

        The cells at the two ends never block, so a unit can watch from the edge of a wood.
        """
        steps = max(magnitude(b.column - a.column), magnitude(b.row - a.row))
        if steps < 2:
            return True
        back = (b.cell - a.cell) >> 63
        reciprocal = self._reciprocals[steps]
        x, dx = _course(a.column, b.column, steps, reciprocal, back)
        y, dy = _course(a.row, b.row, steps, reciprocal, back)
        z = (a.level + (b.level - a.level & back)) << 16
        dz = ((b.level - a.level) * (back | 1) << 16) // steps
        tops = self.heights if razed is None else self._tops
        gaps = razed is not None and len(razed) > 0
        width = self.width
        # First as far from `b` as its last line was blocked, and then every fourth cell: most
        # lines are blocked, and by something broad.
        i = _from_end(min(b.screened_at, steps - 1), steps, back)
        stride = steps
        start: i64 = 4
        while True:
            while i < steps:
                cell = ((y + dy * i) >> 16) * width + ((x + dx * i) >> 16)
                top: int = read_u16_le(tops, 2 * cell)
                line = (z + dz * i) >> 16
                if line < top and not (gaps and is_razed(razed, cell) and line >= self.level(cell)):
                    b.screened_at = (steps & ~back) - i * (back | 1)
                    return False
                i += stride
            if start == 0:
                return True
            i = start
            stride = 4
            start -= 1

    def sift(self, points: vec[i64], first: i64, members: i64, b: "Viewpoint", gaps: bool) -> i64:
        """A squad, less those whose lines to `b` are blocked as far from it as its last line was.

        `points` has a column, row and level for each index, and the squad starts at `first`.
        `gaps` says that some cover has been razed.
        """
        tops = self.heights if gaps else self._tops
        width = self.width
        ranks = RANKS
        left = members
        while left:
            index = first + ranks[first_of(left)]
            member = left & -left
            left ^= member
            column = points[3 * index]
            row = points[3 * index + 1]
            steps = max(magnitude(b.column - column), magnitude(b.row - row))
            if steps < 2:
                continue
            back = (b.cell - row * width - column) >> 63
            reciprocal = self._reciprocals[steps]
            x, dx = _course(column, b.column, steps, reciprocal, back)
            y, dy = _course(row, b.row, steps, reciprocal, back)
            away = min(b.screened_at, steps - 1)
            i = _from_end(away, steps, back)
            cell = ((y + dy * i) >> 16) * width + ((x + dx * i) >> 16)
            top: int = read_u16_le(tops, 2 * cell)
            # Unrounded, the line is no lower than `clear` has it.
            above = (b.level - top) * steps + (points[3 * index + 2] - b.level) * away
            members ^= member & above >> 63
        return members


def _course(a: i64, b: i64, steps: i64, reciprocal: i64, back: i64) -> tuple[i64, i64]:
    """Where a line starts on one axis, and its step, in 65,536ths of a cell.

    The same cells are sampled in both directions, so `back` is -1 to start from `b`, or else 0.
    """
    step = (((b - a) * (back | 1) + steps) * reciprocal >> _FINER) - (1 << 16)
    return ((a + (b - a & back)) << 16) + _HALF_CELL, step


def _from_end(away: i64, steps: i64, back: i64) -> i64:
    """Which step of a line is this far from `b`."""
    return (steps & ~back) - away * (back | 1)


def is_razed(razed: set[int] | None, cell: i64) -> bool:
    return razed is not None and len(razed) > 0 and cell in razed


@mypyc_attr(acyclic=True)
class Viewpoint:
    """A place and a height above the ground there, ready for lines of sight."""

    def __init__(self) -> None:
        self.column: i64 = 0
        self.row: i64 = 0
        self.cell: i64 = 0
        self.level: i64 = 0
        self.screened_at: i64 = 4  # cells to what last blocked a line. It changes no result

    def stand(self, terrain: Terrain, x: i64, y: i64, above: i64) -> "Viewpoint":
        self.column = clamp(x // terrain.cell, 0, terrain.width - 1)
        self.row = clamp(y // terrain.cell, 0, terrain.height - 1)
        self.cell = self.row * terrain.width + self.column
        self.level = terrain.level(self.cell) + above
        return self
