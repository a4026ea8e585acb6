"""How one kind of movement fares on one map. Built once, and shared between matches."""

from mypy_extensions import i64

from counterfire_engine.content.breathing import breathe
from counterfire_engine.content.rule_spec import Going as GoingSpec
from counterfire_engine.movement.regions import Regions
from counterfire_engine.world.geometry import magnitude
from counterfire_engine.world.terrain import Terrain


class Going:
    """Rubble is as passable as the building was, so damage changes no route and betrays nothing."""

    def __init__(self, terrain: Terrain, spec: GoingSpec) -> None:
        self.terrain = terrain
        self.grounds = list(spec.pace)
        self.pace = _paces(terrain, spec)
        self.regions = Regions(terrain.width, terrain.height, self.pace)

    def allows(self, x: i64, y: i64) -> bool:
        return self.terrain.holds(x, y) and self.pace[self.terrain.cell_at(x, y)] > 0

    def straight(self, x0: i64, y0: i64, x1: i64, y1: i64) -> bool:
        """Whether every cell that the line touches after its first is passable."""
        size = self.terrain.cell
        width = self.terrain.width
        pace = self.pace
        cell = y0 // size * width + x0 // size
        columns = magnitude(x1 // size - x0 // size)
        rows = magnitude(y1 // size - y0 // size)
        sideways: i64 = 1 if x1 > x0 else -1
        onwards = width if y1 > y0 else -width
        dx = magnitude(x1 - x0)
        dy = magnitude(y1 - y0)
        # How far along the line the next column and row begin, both scaled by dx * dy.
        to_column = (size - x0 % size if x1 > x0 else x0 % size) * dy
        to_row = (size - y0 % size if y1 > y0 else y0 % size) * dx
        while columns > 0 or rows > 0:
            if columns > 0 and (rows == 0 or to_column <= to_row):
                through_corner = rows > 0 and to_column == to_row
                if through_corner and pace[cell + onwards] == 0:
                    return False
                cell += sideways
                to_column += size * dy
                columns -= 1
            else:
                cell += onwards
                to_row += size * dx
                rows -= 1
            if pace[cell] == 0:
                return False
        return True


def _paces(terrain: Terrain, spec: GoingSpec) -> bytes:
    """Each cell's percentage of top speed, or 0 where it cannot be entered."""
    by_ground = bytes([spec.pace.get(name, 0) for name in terrain.names])
    paces = bytearray(terrain.ground.translate(by_ground.ljust(256, b"\0")))
    graded = bytes([ground.graded or spec.flies for ground in terrain.grounds])
    most: i64 = terrain.cell * spec.max_slope // 100
    width = terrain.width
    height = terrain.height
    for row in range(height):
        breathe()
        for column in range(width):
            cell = row * width + column
            level = terrain.level(cell)
            steep = (
                (column > 0 and magnitude(terrain.level(cell - 1) - level) > most)
                or (column + 1 < width and magnitude(terrain.level(cell + 1) - level) > most)
                or (row > 0 and magnitude(terrain.level(cell - width) - level) > most)
                or (row + 1 < height and magnitude(terrain.level(cell + width) - level) > most)
            )
            if steep and not graded[terrain.ground[cell]]:
                paces[cell] = 0
    return bytes(paces)
