"""Saves and loads a unit and its plan."""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.saving.numbers import (
    IN_FULL,
    MOVED,
    UNCHANGED,
    Reader,
    put,
    put_change,
    put_flag,
)
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import PLACE, Emplacing, Journey, Mission, Target, Task, Unit

_EMPLACING: Final = 0
_JOURNEY: Final = 1
_MISSION: Final = 2


def save_units(out: BytesWriter, units: list[Unit], whole: bool) -> None:
    put(out, len(units))
    for unit in units:
        if whole or unit.news or unit.unsaved & ~PLACE:
            put_change(out, unit.id, IN_FULL)
            _save_unit(out, unit)
        elif unit.unsaved:
            put_change(out, unit.id, MOVED)
            put(out, unit.z)
            put(out, unit.x)
            put(out, unit.y)
            put(out, unit.speed)
            task = unit.plan[0] if unit.plan else None
            put(out, task.done if isinstance(task, Journey) else 0)
        else:
            put_change(out, unit.id, UNCHANGED)
        unit.unsaved = 0


def load_units(read: Reader, units: list[Unit], setup: Setup, side: i64) -> None:
    before: dict[i64, Unit] = {unit.id: unit for unit in units}
    units.clear()
    for _ in range(read.number()):
        unit_id, change = read.change()
        unit = _load_unit(read, setup, side, unit_id) if change == IN_FULL else before[unit_id]
        if change == MOVED:
            unit.z = read.number()
            unit.put(setup.terrain, read.number(), read.number())
            unit.speed = read.number()
            done = read.number()
            task = unit.plan[0] if unit.plan else None
            if isinstance(task, Journey):
                task.done = done
        if change != IN_FULL:
            unit.news = 0
        units.append(unit)


def _save_unit(out: BytesWriter, unit: Unit) -> None:
    put(out, unit.force.index)
    put(out, unit.number)
    put(out, unit.lane)
    put(out, unit.z)
    put(out, unit.x)
    put(out, unit.y)
    put(out, unit.stance)
    put(out, unit.busy)
    put(out, unit.structure)
    put(out, unit.stamina)
    put(out, unit.recovers_turn)
    put_flag(out, unit.radar_on)
    put(out, unit.power)
    for mount in unit.mounts:
        for rounds in mount.stock:
            put(out, rounds)
        put(out, mount.loaded_turn)
    put(out, len(unit.plan))
    for task in unit.plan:
        _save_task(out, task)
    put_flag(out, unit.laid_on is not None)
    if unit.laid_on is not None:
        _save_target(out, unit.laid_on)
        put(out, unit.spotted)
    put(out, unit.speed)
    put(out, unit.reactions)
    put_flag(out, unit.exposed)
    put_flag(out, unit.prone)
    put(out, unit.hitched_turn)
    unusual = unit.screen_on or unit.towed_by != 0 or unit.climbing_to != unit.z
    for until in unit.conditions:
        unusual = unusual or until != 0
    put_flag(out, unusual)
    if unusual:
        put_flag(out, unit.screen_on)
        put(out, unit.towed_by)
        put(out, unit.climbing_to)
        for until in unit.conditions:
            put(out, until)
    put(out, unit.news)


def _load_unit(read: Reader, setup: Setup, side: i64, unit_id: i64) -> Unit:
    unit = Unit(side, unit_id, setup.forces[side][read.number()], read.number())
    unit.lane = read.number()
    unit.z = read.number()
    unit.put(setup.terrain, read.number(), read.number())
    unit.stance = read.number()
    unit.busy = read.number()
    unit.structure = read.number()
    unit.stamina = read.number()
    unit.recovers_turn = read.number()
    unit.radar_on = read.flag()
    unit.power = read.number()
    for mount in unit.mounts:
        mount.stock = vec[i64]([read.number() for _ in mount.stock])
        mount.loaded_turn = read.number()
    unit.plan = [_load_task(read) for _ in range(read.number())]
    if read.flag():
        unit.laid_on = _load_target(read)
        unit.spotted = read.number()
    unit.speed = read.number()
    unit.reactions = read.number()
    unit.exposed = read.flag()
    unit.prone = read.flag()
    unit.hitched_turn = read.number()
    unit.screen_on = False
    unit.climbing_to = unit.z
    if read.flag():
        unit.screen_on = read.flag()
        unit.towed_by = read.number()
        unit.climbing_to = read.number()
        unit.conditions = vec[i64]([read.number() for _ in unit.conditions])
    unit.news = read.number()
    return unit


def _save_task(out: BytesWriter, task: Task) -> None:
    if isinstance(task, Journey):
        put(out, _JOURNEY)
        put(out, len(task.route))
        for coordinate in task.route:
            put(out, coordinate)
        put_flag(out, task.patrol)
        put(out, task.leg)
        put(out, task.done)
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
        return Journey(route, read.flag(), read.number(), read.number())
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
