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
STATE: Final = 512
EVERYTHING: Final = 1023

# Conditions. A unit keeps the turn on which each ends, or 0.
TANGLED: Final = 0
FOAMED: Final = 1
SHORTED: Final = 2
BURNING: Final = 3
DUCKING: Final = 4
CONDITIONS: Final = ("tangled", "foamed", "shorted", "burning", "ducking")

# In place of the turn on which a mission's rounds land together.
IN_TURN: Final = -1
EARLIEST: Final = 0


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
        self.munition: i64 = 0
        self.direct = False
        self.impact_turn: i64 = IN_TURN
        self.next_turn: i64 = 0  # for the next of the rounds that land together, once settled
        self.spread = vec[i64]()  # x, y for the last rounds, the very last first

    def copy(self) -> Task:
        copy = Mission(self.target, self.rounds, self.mount, self.danger_close)
        copy.munition = self.munition
        copy.direct = self.direct
        copy.impact_turn = self.impact_turn
        copy.next_turn = self.next_turn
        copy.spread = self.spread
        return copy

    def next_target(self) -> Target:
        at = 2 * (self.rounds - 1)
        if at >= len(self.spread):
            return self.target
        return Target(NO_CONTACT, self.spread[at], self.spread[at + 1])


@mypyc_attr(acyclic=True)
class Mount:
    def __init__(self, weapon: Weapon, stock: vec[i64], loaded_turn: i64) -> None:
        self.weapon = weapon
        self.stock = stock[:]  # rounds of each of the weapon's munitions
        self.loaded_turn = loaded_turn


@mypyc_attr(acyclic=True)
class Unit(Viewpoint):
    def __init__(self, side: i64, unit_id: i64, force: Force, number: i64) -> None:
        super().__init__()
        kind = force.kind
        # What every turn reads comes first, to share the processor's cache lines.
        self.x: i64 = 0
        self.y: i64 = 0
        self.z: i64 = kind.cruise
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
        self.tended = True  # whether it may need upkeep: power, a condition, a tow or a climb
        self.afflicted = False  # whether any of its conditions is set
        self.optics: i64 = kind.optics

        self.side = side
        self.force = force
        self.lane: i64 = 0  # where in their cells the corners of its routes lie
        self.number = number  # among those with its callsign
        self.stance: i64 = EMPLACED if kind.emplaces and not force.spec.patrol else MOBILE
        self.busy: i64 = 0  # turns of emplacing or packing that are left
        self.structure: i64 = kind.spec.protection.structure
        self.stamina: i64 = kind.spec.crew.stamina
        self.recovers_turn: i64 = 0
        self.radar_on = kind.has_radar
        self.power: i64 = kind.spec.power if force.spec.power is None else force.spec.power
        self.mounts = [Mount(weapon, stock, 0) for weapon, stock in zip(kind.weapons, force.stocks)]
        self.plan: list[Task] = []
        self.laid_on: Target | None = None
        self.spotted: i64 = 0  # turns of reports on that target
        self.speed: i64 = 0  # last turn's, if it must accelerate
        self.reactions: i64 = force.reactions
        self.exposed = False  # it has fired from where it stands
        self.prone = False
        self.screen_on = kind.has_screen
        self.conditions = vec[i64]([0] * len(CONDITIONS))
        self.towed_by: i64 = 0
        self.hitched_turn: i64 = 0  # it cannot drive off before this
        self.climbing_to: i64 = kind.cruise

    def has(self, condition: i64, turn: i64) -> bool:
        return self.afflicted and turn < self.conditions[condition]

    def afflict(self, condition: i64, until: i64) -> None:
        if until > self.conditions[condition]:
            self.conditions[condition] = until
            self.afflicted = self.tended = True
            self.news |= STATE

    def set_prone(self, prone: bool) -> None:
        if prone != self.prone:
            self.prone = prone
            self.news |= STATE

    def refocus(self, turn: i64) -> bool:
        """Work out what its eyes are worth this turn, and say whether that has changed."""
        kind = self.kind
        blind = self.has(FOAMED, turn) or (kind.robot and self.has(SHORTED, turn))
        if kind.orbits:
            passes = kind.spec.sensors.passes
            blind = passes is not None and turn % passes.every < passes.every - passes.turns
        before = self.optics
        self.optics = 0 if blind else kind.optics
        return self.optics != before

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
        copy.stamina = self.stamina
        copy.power = self.power
        copy.speed = self.speed
        copy.conditions = self.conditions[:]
        copy.afflicted = self.afflicted
        copy.hitched_turn = self.hitched_turn
        copy.optics = self.optics
        copy.mounts = [Mount(mount.weapon, mount.stock, mount.loaded_turn) for mount in self.mounts]
        copy.plan = [task.copy() for task in self.plan]
        copy.laid_on = self.laid_on
        copy.spotted = self.spotted
        return copy
