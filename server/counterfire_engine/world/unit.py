"""A unit and its plan. Its own side knows all of this, so nothing here tells of the enemy."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.setup import Force
from counterfire_engine.world.terrain import Terrain, Viewpoint
from counterfire_engine.world.traits import Weapon

MOBILE: Final = 0
EMPLACING: Final = 1
EMPLACED: Final = 2
PACKING: Final = 3

NO_CONTACT: Final = 0

# Which parts of a unit the next frame must tell, or the next save keep.
NEW: Final = 1
PLACE: Final = 2
STANCE: Final = 4
HEALTH: Final = 8
RADAR: Final = 16
POWER: Final = 32
MOUNTS: Final = 64
PLAN: Final = 128
LAYING: Final = 256  # saved, but not told
EVERYTHING: Final = 511


@mypyc_attr(acyclic=True)
class Task:
    """One step of a plan."""

    def copy(self) -> "Task":
        return self


@mypyc_attr(acyclic=True)
class Emplacing(Task):
    pass


@mypyc_attr(acyclic=True)
class Journey(Task):
    """A route as x, y pairs. The unit is `done` along the leg that ends at offset `leg`."""

    def __init__(self, route: vec[i64], patrol: bool, leg: i64 = 2, done: i64 = 0) -> None:
        self.route = route
        self.patrol = patrol
        self.leg = leg
        self.done = done

    def copy(self) -> Task:
        return Journey(self.route, self.patrol, self.leg, self.done)


@mypyc_attr(acyclic=True)
class Target:
    """A contact, or with `NO_CONTACT` a point."""

    def __init__(self, contact: i64, x: i64, y: i64) -> None:
        self.contact = contact
        self.x = x
        self.y = y

    def same_as(self, other: "Target") -> bool:
        if self.contact != other.contact:
            return False
        return self.contact != NO_CONTACT or (self.x == other.x and self.y == other.y)


@mypyc_attr(acyclic=True)
class Mission(Task):
    def __init__(self, target: Target, rounds: i64, mount: i64, danger_close: bool) -> None:
        self.target = target
        self.rounds = rounds
        self.mount = mount
        self.danger_close = danger_close

    def copy(self) -> Task:
        return Mission(self.target, self.rounds, self.mount, self.danger_close)


@mypyc_attr(acyclic=True)
class Mount:
    def __init__(self, weapon: Weapon, ammo: i64, loaded_turn: i64) -> None:
        self.weapon = weapon
        self.ammo = ammo
        self.loaded_turn = loaded_turn


@mypyc_attr(acyclic=True)
class Unit(Viewpoint):
    def __init__(self, side: i64, unit_id: i64, force: Force, number: i64) -> None:
        super().__init__()
        kind = force.kind
        # What every turn reads comes first, to share the processor's cache lines.
        self.x: i64 = 0
        self.y: i64 = 0
        self.z: i64 = 0
        self.id = unit_id
        self.kind = kind
        self.news: i64 = EVERYTHING
        self.unsaved: i64 = 0

        # These describe the present turn alone, and are not saved.
        self.last_x: i64 = 0
        self.last_y: i64 = 0
        self.moved = False
        self.fired = False
        self.flashed = False
        self.destroyed = False

        self.side = side
        self.force = force
        self.lane: i64 = 0  # where in their cells the corners of its routes lie
        self.number = number  # among those with its callsign
        self.stance: i64 = EMPLACED if kind.weapons and not force.spec.patrol else MOBILE
        self.busy: i64 = 0  # turns of emplacing or packing that are left
        self.structure: i64 = kind.spec.protection.structure
        self.stamina: i64 = kind.spec.crew.stamina
        self.recovers_turn: i64 = 0
        self.radar_on = kind.has_radar
        self.power: i64 = kind.spec.power if force.spec.power is None else force.spec.power
        ammo = force.spec.ammo
        self.mounts = [
            Mount(weapon, mount.ammo if ammo is None else ammo, 0)
            for weapon, mount in zip(kind.weapons, kind.spec.mounts, strict=True)
        ]
        self.plan: list[Task] = []
        self.laid_on: Target | None = None
        self.spotted: i64 = 0  # turns of reports on that target

    def put(self, terrain: Terrain, x: i64, y: i64) -> None:
        self.x = x
        self.y = y
        self.stand(terrain, x, y, self.z + self.kind.height)
        self.news |= PLACE

    def name(self) -> str:
        return f"{self.force.spec.callsign} {self.number}"

    def understudy(self, terrain: Terrain) -> "Unit":
        """A copy on which a preview can try an order."""
        copy = Unit(self.side, self.id, self.force, self.number)
        copy.lane = self.lane
        copy.z = self.z
        copy.put(terrain, self.x, self.y)
        copy.stance = self.stance
        copy.busy = self.busy
        copy.recovers_turn = self.recovers_turn
        copy.power = self.power
        copy.mounts = [Mount(mount.weapon, mount.ammo, mount.loaded_turn) for mount in self.mounts]
        copy.plan = [task.copy() for task in self.plan]
        copy.laid_on = self.laid_on
        copy.spotted = self.spotted
        return copy
