"""A radar that is on."""

from mypy_extensions import mypyc_attr

from counterfire_engine.world.terrain import Terrain, Viewpoint
from counterfire_engine.world.unit import Unit


@mypyc_attr(acyclic=True)
class Mast:
    def __init__(self, terrain: Terrain, unit: Unit) -> None:
        self.unit = unit
        self.top = Viewpoint().stand(terrain, unit.x, unit.y, unit.z + unit.kind.radar_mast)
        self._x = unit.x
        self._y = unit.y
        self._z = unit.z

    def stands_on(self, unit: Unit) -> bool:
        return unit is self.unit and unit.x == self._x and unit.y == self._y and unit.z == self._z
