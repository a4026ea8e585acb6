"""Saves and loads the steps of a plan."""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.saving.numbers import Reader, put, put_flag, put_wide
from counterfire_engine.world.unit import Emplacing, Journey, Mission, Target, Task, Unit

_EMPLACING: Final = 0
_JOURNEY: Final = 1
_MISSION: Final = 2


def save_task(out: BytesWriter, unit: Unit, task: Task) -> None:
    if isinstance(task, Journey):
        put(out, _JOURNEY)
        _save_points(out, task.route)
        put_flag(out, task.patrol)
        put(out, task.leg)
        if unit.kind.faces:
            put(out, task.speed)
    elif isinstance(task, Mission):
        put(out, _MISSION)
        save_mission(out, unit, task)
    else:
        put(out, _EMPLACING)


def load_task(read: Reader, unit: Unit) -> Task:
    kind = read.number()
    if kind == _JOURNEY:
        route = _load_points(read)
        journey = Journey(route, read.flag(), read.number())
        if unit.kind.faces:
            journey.speed = read.number()
        return journey
    return load_mission(read, unit) if kind == _MISSION else Emplacing()


def save_mission(out: BytesWriter, unit: Unit, mission: Mission) -> None:
    save_target(out, mission.target)
    put(out, mission.rounds)
    put(out, mission.mount)
    put_flag(out, mission.danger_close)
    put(out, mission.munition)
    put_flag(out, mission.direct)
    put(out, mission.impact_turn)
    put(out, mission.next_turn)
    _save_points(out, mission.spread)
    if unit.kind.engages:
        put(out, mission.power)
        put_flag(out, mission.at_mount)
        put_flag(out, mission.snap)
        put(out, mission.mode)
        put(out, mission.bullets)
        put(out, mission.aim)
        put_flag(out, mission.line)
        put(out, mission.group)
        put(out, mission.fuse)


def load_mission(read: Reader, unit: Unit) -> Mission:
    mission = Mission(load_target(read), read.number(), read.number(), read.flag())
    mission.munition = read.number()
    mission.direct = read.flag()
    mission.impact_turn = read.number()
    mission.next_turn = read.number()
    mission.spread = _load_points(read)
    if unit.kind.engages:
        mission.engaged = mission.direct
        mission.power = read.number()
        mission.at_mount = read.flag()
        mission.snap = read.flag()
        mission.mode = read.number()
        mission.bullets = read.number()
        mission.aim = read.number()
        mission.line = read.flag()
        mission.group = read.number()
        mission.fuse = read.number()
    return mission


def save_target(out: BytesWriter, target: Target) -> None:
    put(out, target.contact)
    put_wide(out, target.x)
    put_wide(out, target.y)


def load_target(read: Reader) -> Target:
    return Target(read.number(), read.wide(), read.wide())


def _save_points(out: BytesWriter, points: vec[i64]) -> None:
    put(out, len(points))
    for coordinate in points:
        put_wide(out, coordinate)


def _load_points(read: Reader) -> vec[i64]:
    return vec[i64]([read.wide() for _ in range(read.number())])
