"""Saves and loads units, a changed part at a time."""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.saving.numbers import (
    IN_FULL,
    MOVED,
    UNCHANGED,
    Reader,
    put,
    put_change,
    put_flag,
    put_wide,
)
from counterfire_engine.saving.tasks import (
    load_mission,
    load_target,
    load_task,
    save_mission,
    save_target,
    save_task,
)
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import (
    CONDITIONS,
    DRILL,
    DRIVE,
    EVERYTHING,
    GEAR,
    HEALTH,
    LAYING,
    METER,
    MOUNTS,
    NEW,
    PLACE,
    PLAN,
    POWER,
    RADAR,
    STANCE,
    STATE,
    UNAFFLICTED,
    Journey,
    Unit,
)

_GUN: Final = STANCE | LAYING | MOUNTS


def save_units(out: BytesWriter, units: list[Unit], whole: bool) -> None:
    put(out, len(units))
    last: i64 = 0
    for unit in units:
        parts = i64(EVERYTHING) if whole else unit.unsaved | unit.news
        unit.unsaved = 0
        if parts == 0:
            put_change(out, unit.id - last, UNCHANGED)
        elif parts == PLACE and unit.news == 0:
            put_change(out, unit.id - last, MOVED)
            _save_place(out, unit)
        else:
            put_change(out, unit.id - last, IN_FULL)
            put_wide(out, parts)
            _save_unit(out, unit, parts)
        last = unit.id


def load_units(read: Reader, side: Knowledge) -> None:
    units: list[Unit] = []
    unit_id: i64 = 0
    for _ in range(read.number()):
        step, change = read.change()
        unit_id += step
        parts = read.wide() if change == IN_FULL else 0
        unit: Unit | None
        if parts & NEW:
            unit = Unit(side.side, unit_id, side.forces[read.number()], read.number())
            unit.lane = read.number()
        else:
            unit = side.unit(unit_id)
        assert unit is not None
        if change == MOVED:
            _load_place(read, side.setup, unit)
            unit.news = 0
        elif parts:
            _load_unit(read, side.setup, unit, parts)
        units.append(unit)
    side.units[:] = units  # the world and the trackers hold the same list


class Keepsake:
    """Some units as they stood, so that orders given to them since can be taken back."""

    def __init__(self, units: list[Unit]) -> None:
        self.units = units
        self._saved: dict[i64, bytes] = {}
        for unit in units:
            out = BytesWriter()
            _save_unit(out, unit, EVERYTHING & ~NEW)
            self._saved[unit.id] = out.getvalue()

    def narrow(self, units: list[Unit]) -> None:
        """To those of its units whose orders stood, which is all that a restart knows of."""
        self.units = units

    def restore(self, setup: Setup) -> None:
        for unit in self.units:
            read = Reader(self._saved[unit.id])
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
            save_target(out, unit.laid_on)
    if parts & MOUNTS:
        for mount in unit.mounts:
            for rounds in mount.stock:
                put(out, rounds)
            put(out, mount.loaded_turn)
            if unit.kind.engages:
                put_flag(out, mount.stowed)
                put_flag(out, mount.wrecked)
                put_flag(out, mount.mission is not None)
                if mount.mission is not None:
                    save_mission(out, unit, mount.mission)
    if parts & DRIVE:
        put(out, unit.heading)
    if parts & GEAR:
        _save_gear(out, unit)
    if parts & DRILL and unit.drill is not None:
        for figure in unit.drill.figures():
            put(out, figure)
    if parts & HEALTH:
        put(out, unit.structure)
        put(out, unit.stamina)
        put(out, unit.recovers_turn)
    if parts & (RADAR | POWER):
        put_flag(out, unit.radar_on)
        put(out, unit.power)
    if parts & METER:
        put(out, unit.meter)
    if parts & STATE:
        put(out, unit.reactions)
        put_flag(out, unit.prone)
        put_flag(out, unit.screen_on)
        put(out, unit.hitched_turn)
        put(out, unit.towed_by)
        put(out, unit.climbing_to)
        afflicted = unit.afflicted and any(until != 0 for until in unit.conditions)
        put_flag(out, afflicted)
        if afflicted:
            for until in unit.conditions:
                put(out, until)
    if parts & PLAN:
        put(out, len(unit.plan))
        for task in unit.plan:
            save_task(out, unit, task)
    if parts & (PLACE | PLAN | DRIVE):
        _save_place(out, unit)
    put(out, unit.news)


def _load_unit(read: Reader, setup: Setup, unit: Unit, parts: i64) -> None:
    if parts & _GUN:
        unit.stance = read.number()
        unit.busy = read.number()
        unit.exposed = read.flag()
        unit.spotted = read.number()
        unit.laid_on = load_target(read) if read.flag() else None
    if parts & MOUNTS:
        for mount in unit.mounts:
            mount.stock = vec[i64]([read.number() for _ in mount.stock])
            mount.loaded_turn = read.number()
            if unit.kind.engages:
                mount.stowed = read.flag()
                mount.wrecked = read.flag()
                mount.mission = load_mission(read, unit) if read.flag() else None
    if parts & DRIVE:
        unit.heading = read.number()
    if parts & GEAR:
        _load_gear(read, unit)
    if parts & DRILL and unit.drill is not None:
        unit.drill.load([read.number() for _ in unit.drill.figures()])
    if parts & HEALTH:
        unit.structure = read.number()
        unit.stamina = read.number()
        unit.recovers_turn = read.number()
    if parts & (RADAR | POWER):
        unit.radar_on = read.flag()
        unit.power = read.number()
    if parts & METER:
        unit.meter = read.number()
    if parts & STATE:
        unit.reactions = read.number()
        unit.prone = read.flag()
        unit.screen_on = read.flag()
        unit.hitched_turn = read.number()
        unit.towed_by = read.number()
        unit.climbing_to = read.number()
        unit.absent = unit.towed_by != 0 and not unit.kind.vehicle
        unit.afflicted = read.flag()
        unit.conditions = UNAFFLICTED
        if unit.afflicted:
            unit.conditions = vec[i64]([read.number() for _ in CONDITIONS])
    if parts & PLAN:
        unit.plan = [load_task(read, unit) for _ in range(read.number())]
    if parts & (PLACE | PLAN | DRIVE):
        _load_place(read, setup, unit)
    unit.news = read.number()


def _save_place(out: BytesWriter, unit: Unit) -> None:
    put(out, unit.z)
    put_wide(out, unit.x)
    put_wide(out, unit.y)
    put(out, unit.speed)
    if unit.plan:
        first = unit.plan[0]
        if isinstance(first, Journey):
            put_wide(out, first.done)


def _load_place(read: Reader, setup: Setup, unit: Unit) -> None:
    unit.z = read.number()
    unit.put(setup.terrain, read.wide(), read.wide())
    unit.speed = read.number()
    first = unit.plan[0] if unit.plan else None
    if isinstance(first, Journey):
        first.done = read.wide()


def _save_gear(out: BytesWriter, unit: Unit) -> None:
    put(out, unit.running)
    put(out, unit.top_speed)
    put(out, unit.accelerate)
    put(out, unit.turn_speed)
    put(out, unit.failing)
    put(out, unit.faults)
    put(out, unit.screen)
    put(out, unit.image)
    put(out, unit.guise_turn)
    put(out, unit.decoy)
    put(out, unit.decoy_dx)
    put(out, unit.decoy_dy)
    put(out, unit.fuse)
    put(out, unit.laid_by)


def _load_gear(read: Reader, unit: Unit) -> None:
    unit.running = read.number()
    unit.top_speed = read.number()
    unit.accelerate = read.number()
    unit.turn_speed = read.number()
    unit.failing = read.number()
    unit.faults = read.number()
    unit.screen = read.number()
    unit.image = read.number()
    unit.guise_turn = read.number()
    unit.decoy = read.number()
    unit.decoy_dx = read.number()
    unit.decoy_dy = read.number()
    unit.fuse = read.number()
    unit.laid_by = read.number()
