"""Saves and loads units and their plans, a changed part at a time."""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.saving.numbers import (
    LAYOUT,
    Reader,
    put,
    put_flag,
)
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import (
    EVERYTHING,
    HEALTH,
    LAYING,
    MOUNTS,
    NEW,
    PLACE,
    PLAN,
    POWER,
    RADAR,
    STANCE,
    STATE,
    Emplacing,
    Journey,
    Mission,
    Target,
    Task,
    Unit,
)

_EMPLACING: Final = 0
_JOURNEY: Final = 1
_MISSION: Final = 2
_GUN: Final = STANCE | LAYING | MOUNTS


def save_units(out: BytesWriter, units: list[Unit], whole: bool) -> None:
    put(out, len(units))
    for unit in units:
        parts = EVERYTHING if whole else unit.unsaved | unit.news
        unit.unsaved = 0
        put(out, unit.id)
        put(out, parts)
        if parts:
            _save_unit(out, unit, parts)


def load_units(read: Reader, units: list[Unit], setup: Setup, side: i64) -> None:
    before: dict[i64, Unit] = {unit.id: unit for unit in units}
    units.clear()
    for _ in range(read.number()):
        unit_id = read.number()
        parts = read.number()
        if parts & NEW:
            unit = Unit(side, unit_id, setup.forces[side][read.number()], read.number())
            unit.lane = read.number()
        else:
            unit = before[unit_id]
        if parts:
            _load_unit(read, setup, unit, parts)
        units.append(unit)


class Keepsake:
    """Some units as they stood, so that orders given to them since can be taken back."""

    def __init__(self, units: list[Unit]) -> None:
        self.units = units
        out = BytesWriter()
        for unit in units:
            _save_unit(out, unit, EVERYTHING & ~NEW)
        self._saved = out.getvalue()

    def restore(self, setup: Setup) -> None:
        read = Reader(self._saved, LAYOUT)
        for unit in self.units:
            news = unit.news  # a client may have been shown the orders' effect
            _load_unit(read, setup, unit, EVERYTHING & ~NEW)
            unit.news |= news


def _save_unit(out: BytesWriter, unit: Unit, parts: i64) -> None:
    if parts & NEW:
        put(out, unit.force.index)
        put(out, unit.number)
        put(out, unit.lane)
    if parts & _GUN:
        put(out, unit.stance)
        put(out, unit.busy)
        put_flag(out, unit.exposed)
        put(out, unit.spotted)
        put_flag(out, unit.laid_on is not None)
        if unit.laid_on is not None:
            _save_target(out, unit.laid_on)
    if parts & MOUNTS:
        for mount in unit.mounts:
            for rounds in mount.stock:
                put(out, rounds)
            put(out, mount.loaded_turn)
    if parts & HEALTH:
        put(out, unit.structure)
        put(out, unit.stamina)
        put(out, unit.recovers_turn)
    if parts & (RADAR | POWER):
        put_flag(out, unit.radar_on)
        put(out, unit.power)
    if parts & STATE:
        put(out, unit.reactions)
        put_flag(out, unit.prone)
        put_flag(out, unit.screen_on)
        put(out, unit.hitched_turn)
        put(out, unit.towed_by)
        put(out, unit.climbing_to)
        for until in unit.conditions:
            put(out, until)
    if parts & PLAN:
        put(out, len(unit.plan))
        for task in unit.plan:
            _save_task(out, task)
    if parts & (PLACE | PLAN):
        put(out, unit.z)
        put(out, unit.x)
        put(out, unit.y)
        put(out, unit.speed)
        first = unit.plan[0] if unit.plan else None
        put(out, first.done if isinstance(first, Journey) else 0)
    put(out, unit.news)


def _load_unit(read: Reader, setup: Setup, unit: Unit, parts: i64) -> None:
    if parts & _GUN:
        unit.stance = read.number()
        unit.busy = read.number()
        unit.exposed = read.flag()
        unit.spotted = read.number()
        unit.laid_on = _load_target(read) if read.flag() else None
    if parts & MOUNTS:
        for mount in unit.mounts:
            mount.stock = vec[i64]([read.number() for _ in mount.stock])
            mount.loaded_turn = read.number()
    if parts & HEALTH:
        unit.structure = read.number()
        unit.stamina = read.number()
        unit.recovers_turn = read.number()
    if parts & (RADAR | POWER):
        unit.radar_on = read.flag()
        unit.power = read.number()
    if parts & STATE:
        unit.reactions = read.number()
        unit.prone = read.flag()
        unit.screen_on = read.flag()
        unit.hitched_turn = read.number()
        unit.towed_by = read.number()
        unit.climbing_to = read.number()
        unit.conditions = vec[i64]([read.number() for _ in unit.conditions])
        unit.afflicted = any(unit.conditions)
    if parts & PLAN:
        unit.plan = [_load_task(read) for _ in range(read.number())]
    if parts & (PLACE | PLAN):
        unit.z = read.number()
        unit.put(setup.terrain, read.number(), read.number())
        unit.speed = read.number()
        done = read.number()
        first = unit.plan[0] if unit.plan else None
        if isinstance(first, Journey):
            first.done = done
    unit.news = read.number()


def _save_task(out: BytesWriter, task: Task) -> None:
    if isinstance(task, Journey):
        put(out, _JOURNEY)
        put(out, len(task.route))
        for coordinate in task.route:
            put(out, coordinate)
        put_flag(out, task.patrol)
        put(out, task.leg)
    elif isinstance(task, Mission):
        put(out, _MISSION)
        _save_target(out, task.target)
        put(out, task.rounds)
        put(out, task.mount)
        put_flag(out, task.danger_close)
        put(out, task.munition)
        put_flag(out, task.direct)
        put(out, task.impact_turn)
        put(out, task.next_turn)
        put(out, len(task.spread))
        for coordinate in task.spread:
            put(out, coordinate)
    else:
        put(out, _EMPLACING)


def _load_task(read: Reader) -> Task:
    kind = read.number()
    if kind == _JOURNEY:
        route = vec[i64]([read.number() for _ in range(read.number())])
        return Journey(route, read.flag(), read.number())
    if kind == _MISSION:
        mission = Mission(_load_target(read), read.number(), read.number(), read.flag())
        mission.munition = read.number()
        mission.direct = read.flag()
        mission.impact_turn = read.number()
        mission.next_turn = read.number()
        mission.spread = vec[i64]([read.number() for _ in range(read.number())])
        return mission
    return Emplacing()


def _save_target(out: BytesWriter, target: Target) -> None:
    put(out, target.contact)
    put(out, target.x)
    put(out, target.y)


def _load_target(read: Reader) -> Target:
    return Target(read.number(), read.number(), read.number())
