"""A side's observers as they stand this turn, indexed by place."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.geometry import clamp, square
from counterfire_engine.world.squads import RANKS, SQUAD, first_of
from counterfire_engine.world.traits import INFRARED, SEARCHLIGHT
from counterfire_engine.world.unit import Unit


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
        bands: i64 = 16 if count <= SQUAD else 64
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

    def search(self, x: i64, y: i64, reach: i64, radius: i64) -> i64:
        """How many are `near` a point. Their indices are the first in `found`."""
        found = self.found
        ranks = RANKS
        count: i64 = 0
        for first in range(i64(0), len(found), SQUAD):
            members = self.near(first, x, y, reach, radius, False)
            while members:
                found[count] = first + ranks[first_of(members)]
                members &= members - 1
                count += 1
        return count

    def near(self, first: i64, x: i64, y: i64, reach: i64, radius: i64, moving: bool) -> i64:
        """Those of a squad within `radius` of a point, or `reach` as their optics stretch it.

        The squad starts at `first`. Height is left out: it only puts things farther off.
        """
        bands = self._bands
        least = radius * 100
        box = max(reach * self._best_optics, least) // 100
        at = first // SQUAD * (2 * bands + 3)
        boxed = self._between(at, x - self._west - box, x - self._west + box)
        boxed &= self._between(at + bands + 1, y - self._south - box, y - self._south + box)
        if moving:
            boxed &= self._sets[at + 2 * bands + 2]
        eyes = self._eyes
        ranks = RANKS
        members: i64 = 0
        while boxed:
            at = 3 * (first + ranks[first_of(boxed)])
            member = boxed & -boxed
            boxed ^= member
            limit = max(reach * eyes[at + 2], least)
            beyond = square(x - eyes[at], y - eyes[at + 1]) * 10_000 - limit * limit
            members |= member & (beyond - 1) >> 63
        return members

    def _between(self, at: i64, low: i64, high: i64) -> i64:
        before = self._sets[at + clamp(low >> self._shift, 0, self._bands)]
        return before ^ self._sets[at + clamp((high >> self._shift) + 1, 0, self._bands)]


def _draw_up(units: list[Unit], west: i64, south: i64, bands: i64, shift: i64) -> vec[i64]:
    """For each squad: who is west of each edge of a band, who is south of each, and who moved."""
    size = 2 * bands + 3
    count: i64 = len(units)
    sets = vec[i64]([0] * (size * ((count + SQUAD - 1) // SQUAD)))
    at: i64 = 0
    member: i64 = 0
    for unit in units:
        if member == SQUAD:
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
