"""The public map, and the lines of sight across it."""

from typing import Final

from librt.strings import BytesWriter, read_u16_le, write_u16_le
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.rule_spec import Ground
from counterfire_engine.world.geometry import clamp, magnitude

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
        return not self.blocks(a.column, a.row, a.level, b, razed, False)

    def blocks(
        self,
        column: i64,
        row: i64,
        level: i64,
        b: "Viewpoint",
        razed: set[int] | None,
        glance: bool,
    ) -> bool:
        """A `glance` tries only as far from `b` as its last line was blocked, as most lines are."""
        width = self.width
        # The same cells are sampled in both directions: -1 turns the line round, with no branch.
        back = (b.cell - row * width - column) >> 63
        columns = b.column - column
        rows = b.row - row
        rise = b.level - level
        x = ((column + (columns & back)) << 16) + _HALF_CELL
        y = ((row + (rows & back)) << 16) + _HALF_CELL
        z = (level + (rise & back)) << 16
        columns *= back | 1
        rows *= back | 1
        steps = max(rows, magnitude(columns))
        if steps < 2:
            return False
        reciprocal = self._reciprocals[steps]
        dx = ((columns + steps) * reciprocal >> _FINER) - (1 << 16)
        dy = rows * reciprocal >> _FINER
        dz = (rise * (back | 1) << 16) // steps
        tops = self.heights if razed is None else self._tops
        gaps = razed is not None and len(razed) > 0
        i = (steps & ~back) - min(b.screened_at, steps - 1) * (back | 1)
        stride = steps
        start: i64 = 0 if glance else 4  # then every fourth cell, since what blocks is broad
        while True:
            while i < steps:
                cell = ((y + dy * i) >> 16) * width + ((x + dx * i) >> 16)
                top: int = read_u16_le(tops, 2 * cell)
                line = (z + dz * i) >> 16
                if line < top and not (gaps and is_razed(razed, cell) and line >= self.level(cell)):
                    b.screened_at = (steps & ~back) - i * (back | 1)
                    return True
                i += stride
            if start == 0:
                return False
            i = start
            stride = 4
            start -= 1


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
