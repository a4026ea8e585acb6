"""The public map, and the lines of sight across it."""

from typing import Final

from librt.strings import BytesWriter, read_u16_le, write_u16_le
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.rule_spec import Ground
from counterfire_engine.world.geometry import clamp, magnitude

MAX_HEIGHT: Final = 65535
_HALF_CELL: Final = 1 << 15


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
        if a.cell > b.cell:
            a, b = b, a  # the same cells are sampled in both directions
        columns = b.column - a.column
        rows = b.row - a.row
        steps = rows if rows > magnitude(columns) else magnitude(columns)
        if steps < 2:
            return True
        x = (a.column << 16) + _HALF_CELL
        y = (a.row << 16) + _HALF_CELL
        z = a.level << 16
        dx = (columns << 16) // steps
        dy = (rows << 16) // steps
        dz = ((b.level - a.level) << 16) // steps
        tops = self.heights if razed is None else self._tops
        width = self.width
        # Every fourth cell first: most lines are blocked, and by something broad.
        start: i64 = 4
        while start > 0:
            i = start
            while i < steps:
                cell = ((y + dy * i) >> 16) * width + ((x + dx * i) >> 16)
                top: int = read_u16_le(tops, 2 * cell)
                line = (z + dz * i) >> 16
                if line < top and (not razed or cell not in razed or line < self.level(cell)):
                    return False
                i += 4
            start -= 1
        return True


@mypyc_attr(acyclic=True)
class Viewpoint:
    """A place and a height above the ground there, ready for lines of sight."""

    def __init__(self) -> None:
        self.column: i64 = 0
        self.row: i64 = 0
        self.cell: i64 = 0
        self.level: i64 = 0

    def stand(self, terrain: Terrain, x: i64, y: i64, above: i64) -> "Viewpoint":
        self.column = clamp(x // terrain.cell, 0, terrain.width - 1)
        self.row = clamp(y // terrain.cell, 0, terrain.height - 1)
        self.cell = self.row * terrain.width + self.column
        self.level = terrain.level(self.cell) + above
        return self
