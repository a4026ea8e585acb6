"""A side's observers as they stand this turn, indexed by place."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.geometry import clamp
from counterfire_engine.world.traits import INFRARED, SEARCHLIGHT
from counterfire_engine.world.unit import Unit

_SQUAD: Final = 63  # a set of this many observers is the bits of one number
_DE_BRUIJN: Final = 0x03F79D71B4CB0A89  # each shift of it begins with six different bits
_BIT_NUMBERS: Final = vec[i64](sorted(range(64), key=lambda bit: _DE_BRUIJN << bit >> 58 & 63))


@mypyc_attr(acyclic=True)
class Picket:
    """The ground that they cover is cut into bands each way, each with the set of those before it.

    So four sets give those in a box, still in order: the first to find something has the credit.
    """

    def __init__(self, units: list[Unit], keenest_percent: i64) -> None:
        """`keenest_percent` is the most that sights do for a soldier's optics."""
        count: i64 = len(units)
        soldiers: list[Unit] = []
        aided: list[Unit] = []
        radars: list[Unit] = []
        eyes = vec[i64]([0] * (3 * count))
        points = vec[i64]([0] * (3 * count))
        west: i64 = units[0].x if count else i64(0)
        south: i64 = units[0].y if count else i64(0)
        east = west
        north = south
        best: i64 = 0
        at: i64 = 0
        for unit in units:
            optics = unit.optics
            if unit.drill is not None:
                soldiers.append(unit)
                optics = optics * keenest_percent // 100 + 1
            if unit.running & (INFRARED | SEARCHLIGHT):
                aided.append(unit)
            if unit.radar_on:
                radars.append(unit)
            eyes[at] = unit.x
            eyes[at + 1] = unit.y
            eyes[at + 2] = optics
            points[at] = unit.column
            points[at + 1] = unit.row
            points[at + 2] = unit.level
            at += 3
            west, east = min(west, unit.x), max(east, unit.x)
            south, north = min(south, unit.y), max(north, unit.y)
            best = max(best, optics)
        bands: i64 = 16 if count <= _SQUAD else 64
        shift: i64 = 0
        while max(east - west, north - south) >> shift >= bands:
            shift += 1
        self.soldiers = soldiers
        self.aided = aided  # by night eyes
        self.radars = radars  # that are on
        self.points = points  # as `Terrain.sift` takes them
        self._eyes = eyes  # x, y and optics for each
        self._best_optics = best
        self._west = west
        self._south = south
        self._bands = bands
        self._shift = shift
        self._sets = _draw_up(units, west, south, bands, shift)
        self.found = vec[i64]([0] * count)  # by the latest search

    def search(self, x: i64, y: i64, reach: i64, radius: i64, moving: bool = False) -> i64:
        """How many are within `radius` of a point, or within `reach` as their optics stretch it.

        Their indices are the first in `found`. Height is left out: it only puts things farther off.
        """
        bands = self._bands
        shift = self._shift
        least = radius * 100
        box = max(reach * self._best_optics, least) // 100
        west = clamp((x - self._west - box) >> shift, 0, bands)
        east = clamp(((x - self._west + box) >> shift) + 1, 0, bands)
        south = bands + 1 + clamp((y - self._south - box) >> shift, 0, bands)
        north = bands + 1 + clamp(((y - self._south + box) >> shift) + 1, 0, bands)
        sets = self._sets
        eyes = self._eyes
        found = self.found
        numbers = _BIT_NUMBERS
        count: i64 = 0
        first: i64 = 0
        at: i64 = 0
        while at < len(sets):
            boxed = (sets[at + east] ^ sets[at + west]) & (sets[at + north] ^ sets[at + south])
            at += 2 * bands + 3
            if moving:
                boxed &= sets[at - 1]
            while boxed:
                index = first + numbers[(boxed & -boxed) * _DE_BRUIJN >> 58 & 63]
                boxed &= boxed - 1
                dx = x - eyes[3 * index]
                dy = y - eyes[3 * index + 1]
                limit = max(reach * eyes[3 * index + 2], least)
                found[count] = index
                # No branch: the processor could not guess it.
                count += ((dx * dx + dy * dy) * 10_000 - limit * limit - 1) >> 63 & 1
            first += _SQUAD
        return count


def _draw_up(units: list[Unit], west: i64, south: i64, bands: i64, shift: i64) -> vec[i64]:
    """For each squad: who is west of each edge of a band, who is south of each, and who moved."""
    size = 2 * bands + 3
    count: i64 = len(units)
    sets = vec[i64]([0] * (size * ((count + _SQUAD - 1) // _SQUAD)))
    at: i64 = 0
    member: i64 = 0
    for unit in units:
        if member == _SQUAD:
            member = 0
            at += size
        sets[at + 1 + ((unit.x - west) >> shift)] |= 1 << member
        sets[at + bands + 2 + ((unit.y - south) >> shift)] |= 1 << member
        sets[at + size - 1] |= i64(unit.moved) << member
        member += 1
    at = 0
    while at < len(sets):
        to_west: i64 = 0
        to_south: i64 = 0
        for edge in range(at + 1, at + bands + 1):
            to_west |= sets[edge]
            to_south |= sets[edge + bands + 1]
            sets[edge] = to_west
            sets[edge + bands + 1] = to_south
        at += size
    return sets


NOBODY: Final = Picket([], 100)
