"""The ground on which a still vehicle would be found, on the map as a side knows it."""

from typing import Final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget
from counterfire_engine.world.geometry import clamp, square
from counterfire_engine.world.lookout import light_at, smoke_between
from counterfire_engine.world.scar import FLARE
from counterfire_engine.world.terrain import Viewpoint
from counterfire_engine.world.traits import INFRARED, SEARCHLIGHT
from counterfire_engine.world.unit import Unit

SIGHT: Final = 1
RADAR: Final = 2

_MOST_SQUARES: Final = 64  # from the middle of a look to its edge
_WIDEST_COVERAGE: Final = 256  # squares
_COVERAGE_TRIES: Final = 100_000  # squares tried by all sensors together; a few milliseconds
_LINES_A_NODE: Final = 10
_PLAIN_OPTICS: Final = 100


class _Sensor:
    def __init__(self, sense: i64, x: i64, y: i64, point: Viewpoint, reach: i64) -> None:
        self.sense = sense
        self.x = x
        self.y = y
        self.point = point
        self.reach = reach  # in the best light, over open ground
        self.z: i64 = 0
        self.up: i64 = 0  # the part of that height which adds to ranges
        self.overhead = False  # a ship's radar, over a ground battle
        self.any_light = False


class _Sheet:
    """Squares of side `step`, each tried at the middle of a cell."""

    def __init__(
        self, side: Knowledge, west: i64, south: i64, step: i64, width: i64, height: i64
    ) -> None:
        self.side = side
        self.west = west
        self.south = south
        self.step = step
        self.width = width
        self.height = height
        self.squares = BytesWriter()
        self.squares.write(bytes(width * height))
        self.tries: i64 = 0

    def sweep(self, sensor: _Sensor) -> None:
        terrain = self.side.setup.terrain
        step = self.step
        middle = step // terrain.cell // 2 * terrain.cell + terrain.cell // 2
        reach = _farthest(self.side, sensor)
        first = clamp((sensor.x - reach - self.west) // step, 0, self.width)
        last = clamp((sensor.x + reach - self.west) // step + 1, 0, self.width)
        lowest = clamp((sensor.y - reach - self.south) // step, 0, self.height)
        highest = clamp((sensor.y + reach - self.south) // step + 1, 0, self.height)
        self.tries += (last - first) * (highest - lowest)
        target = Viewpoint()
        for row in range(lowest, highest):
            y = self.south + row * step + middle
            for column in range(first, last):
                x = self.west + column * step + middle
                at = row * self.width + column
                found = i64(self.squares[at])
                if found & sensor.sense or square(x - sensor.x, y - sensor.y) > reach * reach:
                    continue
                if terrain.holds(x, y) and _finds(self.side, sensor, target, x, y):
                    self.squares[at] = u8(found | sensor.sense)


def look(side: Knowledge, unit: Unit | None, x: i64, y: i64, budget: Budget) -> dict[str, object]:
    """The fields of a `Looked` reply."""
    cell = side.setup.terrain.cell
    eye = _eye(side, unit, x, y, _PLAIN_OPTICS if unit is None else unit.kind.optics)
    step = cell * (eye.reach // (cell * _MOST_SQUARES) + 1)
    around = eye.reach // step + 1
    width = 2 * around + 1
    west = x // cell * cell - around * step
    south = y // cell * cell - around * step
    sheet = _Sheet(side, west, south, step, width, width)
    sheet.sweep(eye)
    budget.nodes -= sheet.tries // _LINES_A_NODE
    visible = sheet.squares.getvalue()
    return {"west": west, "south": south, "step": step, "width": width, "visible": visible}


def coverage(side: Knowledge, budget: Budget) -> dict[str, object]:
    """The fields of a `Coverage` reply. The more sensors there are, the larger its squares."""
    terrain = side.setup.terrain
    sensors = [_eye(side, u, u.x, u.y, u.optics) for u in side.units if u.optics]
    gear = side.setup.rules.gear
    for unit in side.units:
        if unit.running & (INFRARED | SEARCHLIGHT):
            eye = _eye(side, unit, unit.x, unit.y, 0)
            eye.reach = gear.infrared_range if unit.running & INFRARED else gear.searchlight_range
            eye.any_light = True
            sensors.append(eye)
        if unit.radar_on:
            mast = Viewpoint().stand(terrain, unit.x, unit.y, unit.z + unit.kind.radar_mast)
            sensors.append(_Sensor(RADAR, unit.x, unit.y, mast, unit.kind.radar_range))
            sensors[-1].overhead = unit.z > 0 and unit.kind.ship is not None
    longest = terrain.width if terrain.width > terrain.height else terrain.height
    area: i64 = 0
    for sensor in sensors:
        area += square(clamp(2 * _farthest(side, sensor) // terrain.cell, 0, longest), 0)
    cells = (longest - 1) // _WIDEST_COVERAGE + 1
    while area > _COVERAGE_TRIES * cells * cells:
        cells += 1
    width = (terrain.width - 1) // cells + 1
    sheet = _Sheet(side, 0, 0, cells * terrain.cell, width, (terrain.height - 1) // cells + 1)
    for sensor in sensors:
        sheet.sweep(sensor)
    budget.nodes -= sheet.tries // _LINES_A_NODE
    squares = sheet.squares.getvalue()
    return {"turn": side.turn, "step": sheet.step, "width": width, "squares": squares}


def _eye(side: Knowledge, unit: Unit | None, x: i64, y: i64, optics: i64) -> _Sensor:
    rules = side.setup.rules.artillery
    height: i64 = rules.spotting_height if unit is None else unit.z + unit.kind.height
    point = Viewpoint().stand(side.setup.terrain, x, y, height)
    eye = _Sensor(SIGHT, x, y, point, rules.spotting_range * optics // 100)
    if unit is not None:
        eye.z = unit.z
        eye.up = 0 if unit.kind.orbits else unit.z
    return eye


def _farthest(side: Knowledge, sensor: _Sensor) -> i64:
    flares = any(cloud.what == FLARE for cloud in side.clouds)
    if sensor.sense == RADAR or sensor.any_light or flares:
        return sensor.reach
    return sensor.reach * side.setup.light // 100


def _finds(side: Knowledge, sensor: _Sensor, target: Viewpoint, x: i64, y: i64) -> bool:
    setup = side.setup
    terrain = setup.terrain
    target.stand(terrain, x, y, setup.spotting_height)
    hidden: i64 = terrain.concealment[terrain.ground[target.cell]]
    if sensor.sense == RADAR:
        return not (sensor.overhead and hidden < 100) and terrain.clear(sensor.point, target, None)
    if side.razed and target.cell in side.razed:
        hidden = 100
    reach = sensor.reach * clamp(hidden, 0, 100) * light_at(setup, side.clouds, x, y) // 10_000
    if sensor.any_light:
        reach = min(sensor.reach, setup.rules.artillery.spotting_range * hidden // 100)
    if reach == 0 or square(x - sensor.x, y - sensor.y) + sensor.up * sensor.up > reach * reach:
        return False
    if not terrain.clear(sensor.point, target, side.razed):
        return False
    return not smoke_between(setup, side.clouds, (sensor.x, sensor.y, sensor.z), (x, y, 0))
