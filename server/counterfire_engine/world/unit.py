"""A unit and its plan. Its own side knows all of this, so nothing here tells of the enemy."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from counterfire_engine.world.drill import PRONE, SINGLE, Drill
from counterfire_engine.world.geometry import bearing
from counterfire_engine.world.setup import Force
from counterfire_engine.world.terrain import Terrain, Viewpoint
from counterfire_engine.world.traits import HOLO, LOW_GAS, NO_SCREEN, SCREENS, Fitting, Weapon

MOBILE: Final = 0
EMPLACING: Final = 1
EMPLACED: Final = 2
PACKING: Final = 3

NO_CONTACT: Final = 0
UNTOLD: Final = -(1 << 30)  # in place of a height, if the next frame must tell a place in full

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
DRIVE: Final = 1024
GEAR: Final = 2048
DRILL: Final = 4096
METER: Final = 8192  # saved, but not told
EVERYTHING: Final = 16383

# Conditions. A unit keeps the turn on which each ends, or 0.
TANGLED: Final = 0
FOAMED: Final = 1
SHORTED: Final = 2
BURNING: Final = 3
DUCKING: Final = 4
BLINDED: Final = 5
PAINTED: Final = 6
SKIDDING: Final = 7
FALLING: Final = 8
EJECTING: Final = 9
CONDITIONS: Final = (
    "tangled",
    "foamed",
    "shorted",
    "burning",
    "ducking",
    "blinded",
    "painted",
    "skidding",
    "falling",
    "ejecting",
)
UNAFFLICTED: Final = vec[i64]([0] * len(CONDITIONS))  # shared, until a unit needs its own

# Lasting damage, a bit each.
FAULTS: Final = ("turning", "acceleration", "speed", "engine", "paint")
PAINT_RUINED: Final = 16

# A ship's mine waits for some ships of a least size: eight times its index, plus their number.
ANY_SHIP: Final = 1

# In place of an index into a type's images.
NO_IMAGE: Final = -1
CAMOUFLAGE: Final = -2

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


@mypyc_attr(acyclic=True, free_list_len=1)
class Journey(Task):
    """A route as x, y pairs. The unit is `done` along the leg that ends at offset `leg`."""

    def __init__(self, route: vec[i64], patrol: bool, leg: i64 = 2, done: i64 = 0) -> None:
        self.route = route
        self.patrol = patrol
        self.leg = leg
        self.done = done
        self.speed: i64 = 0  # a limit, if above 0

    def copy(self) -> Task:
        copy = Journey(self.route, self.patrol, self.leg, self.done)
        copy.speed = self.speed
        return copy


@mypyc_attr(acyclic=True, free_list_len=1)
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
        self.engaged = False  # its mount carries it out, while the plan goes on
        self.power: i64 = 0  # a laser's setting
        self.at_mount = False
        self.mode: i64 = SINGLE
        self.bullets: i64 = 1  # for each of its rounds
        self.aim: i64 = 0
        self.group: i64 = 1  # the barrels of a ship's array that each roll is for
        self.fuse: i64 = ANY_SHIP
        self.line = False  # bombs fall in one, and not over an area
        self.snap = False  # a reaction's, dropped if it cannot be fired at once

    def copy(self) -> "Mission":
        copy = Mission(self.target, self.rounds, self.mount, self.danger_close)
        copy.munition = self.munition
        copy.direct = self.direct
        copy.impact_turn = self.impact_turn
        copy.next_turn = self.next_turn
        copy.spread = self.spread
        copy.engaged = self.engaged
        copy.power = self.power
        copy.at_mount = self.at_mount
        copy.snap = self.snap
        copy.mode = self.mode
        copy.bullets = self.bullets
        copy.aim = self.aim
        copy.line = self.line
        copy.group = self.group
        copy.fuse = self.fuse
        return copy

    def next_target(self) -> Target:
        at = 2 * (self.rounds - 1)
        if at >= len(self.spread):
            return self.target
        return Target(NO_CONTACT, self.spread[at], self.spread[at + 1])


@mypyc_attr(acyclic=True)
class Mount:
    def __init__(self, weapon: Weapon, fitting: Fitting, stock: vec[i64]) -> None:
        self.weapon = weapon
        self.fitting = fitting
        self.stock = stock[:]  # rounds of each of the weapon's munitions
        self.loaded_turn: i64 = 0
        self.mission: Mission | None = None
        self.stowed = fitting.concealed
        self.wrecked = False

    def copy(self) -> "Mount":
        copy = Mount(self.weapon, self.fitting, self.stock)
        copy.loaded_turn = self.loaded_turn
        copy.mission = None if self.mission is None else self.mission.copy()
        copy.stowed = self.stowed
        copy.wrecked = self.wrecked
        return copy


@mypyc_attr(acyclic=True)
class Unit(Viewpoint):
    def __init__(self, side: i64, unit_id: i64, force: Force, number: i64) -> None:
        super().__init__()
        kind = force.kind
        # What every turn reads comes first, flags together, to share the processor's cache lines.
        self.x: i64 = 0
        self.y: i64 = 0
        self.z: i64 = kind.cruise
        self.kind = kind
        self.moved = False  # this, the next three and the last place are not saved
        self.fired = False
        self.flashed = False
        self.destroyed = False
        self.tended = True  # whether it may need upkeep: power, a condition, a tow or a climb
        self.afflicted = False  # whether any of its conditions is set
        self.absent = False  # beyond every sensor: a passenger, or a decoy that is off
        self.hushed = False  # the world holds harm to it that its side has not been told of
        self.radar_on = kind.has_radar
        self.screen_on = kind.has_screen and SCREENS[kind.screens[0]] != "shimmer"
        self.prone = False
        self.exposed = False  # it has fired from where it stands
        self.told_x: i32 = 0  # where its side's clients had it as this turn began
        self.told_y: i32 = 0
        self.told_z: i32 = UNTOLD
        self.last_x: i64 = 0
        self.last_y: i64 = 0
        self.id = unit_id
        self.news: i64 = EVERYTHING
        self.unsaved: i64 = 0
        self.optics: i64 = kind.optics
        self.running: i64 = force.running
        self.drill = _drill(force)
        self.plan: list[Task] = []
        self.busy: i64 = 0  # turns of emplacing or packing that are left
        self.speed: i64 = 0  # last turn's, if it must accelerate
        self.stance: i64 = EMPLACED if force.emplaced else MOBILE
        self.recovers_turn: i64 = 0
        self.laid_on: Target | None = None
        self.spotted: i64 = 0  # turns of reports on the target that it is laid on
        self.reactions: i64 = force.reactions
        self.crashed: i64 = 0  # at this speed, this turn
        self.top_speed: i64 = kind.speed
        self.hitched_turn: i64 = 0  # it cannot drive off before this
        self.towed_by: i64 = 0

        self.side = side
        self.force = force
        self.lane: i64 = 0  # where in their cells the corners of its routes lie
        self.number = number  # among those with its callsign
        self.structure: i64 = kind.structure
        self.stamina: i64 = kind.stamina
        self.power: i64 = force.power
        self.meter: i64 = 0  # the part of a point of power that it has used, and not yet paid
        self.mounts = _mounts(force)
        self.screen: i64 = kind.screens[0] if kind.screens else NO_SCREEN
        self.conditions = UNAFFLICTED
        self.climbing_to: i64 = kind.cruise
        self.failing: i64 = 0  # the top speed that it loses each turn
        self.heading: i64 = 0
        self.accelerate: i64 = kind.accelerate
        self.turn_speed: i64 = kind.turn_speed
        self.faults: i64 = 0
        self.image: i64 = CAMOUFLAGE if kind.camouflage else 0 if kind.images else NO_IMAGE
        self.guise_turn: i64 = 0  # when its holo-screen or decoy last changed
        self.decoy: i64 = NO_IMAGE
        self.decoy_dx: i64 = 0
        self.decoy_dy: i64 = 0
        self.fuse: i64 = ANY_SHIP
        self.laid_by: i64 = 0  # until its layer has left, and it is armed
        self.corners = vec[i64]()  # x, y of each that it went round this turn

    def has(self, condition: i64, turn: i64) -> bool:
        return self.afflicted and turn < self.conditions[condition]

    def afflict(self, condition: i64, until: i64) -> None:
        if until > self.conditions[condition]:
            self.conditions = self.conditions[:]
            self.conditions[condition] = until
            self.afflicted = self.tended = True
            self.news |= STATE

    def set_prone(self, prone: bool) -> None:
        if prone != self.prone:
            self.prone = prone
            if prone and self.drill is not None:
                self.drill.posture = PRONE
                self.news |= DRILL
            self.news |= STATE

    def refocus(self, turn: i64) -> bool:
        """Work out what its eyes are worth this turn, and say whether that has changed."""
        kind = self.kind
        blind = self.has(FOAMED, turn) or (kind.robot and self.has(SHORTED, turn))
        blind = blind or self.has(BLINDED, turn) or self.has(PAINTED, turn)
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

    def take_post(self, terrain: Terrain, x: i64, y: i64) -> None:
        """Enter the battle here, facing the middle of the map."""
        self.put(terrain, x, y)
        self.last_x = x
        self.last_y = y
        if self.kind.faces:
            half = terrain.cell // 2
            self.heading = bearing(terrain.width * half - x, terrain.height * half - y)
            self.news |= DRIVE

    def trail(self) -> list[tuple[i64, i64]]:
        """The way that it came this turn."""
        turned = self.corners if self.moved else vec[i64]()
        corners = [(turned[i], turned[i + 1]) for i in range(0, len(turned), 2)]
        return [(self.last_x, self.last_y), *corners, (self.x, self.y)]

    def passed_by(self, x: i64, y: i64, reach: i64) -> bool:
        """Whether the box around its trail comes within `reach` of a point, on both axes."""
        west, east = min(self.last_x, self.x), max(self.last_x, self.x)
        south, north = min(self.last_y, self.y), max(self.last_y, self.y)
        if self.moved:
            for i in range(i64(0), len(self.corners), 2):
                west, east = min(west, self.corners[i]), max(east, self.corners[i])
                south, north = min(south, self.corners[i + 1]), max(north, self.corners[i + 1])
        return west - reach <= x <= east + reach and south - reach <= y <= north + reach

    def wears_holo(self) -> bool:
        return self.screen_on and self.screen == HOLO

    def begin_turn(self) -> None:
        self.last_x = self.x
        self.last_y = self.y
        self.moved = self.fired = self.flashed = False

    def hand_over(self) -> None:
        """Give its mounts the missions at the head of its plan that they carry out alone."""
        while self.plan:
            task = self.plan[0]
            if not (isinstance(task, Mission) and task.engaged):
                return
            self.mounts[task.mount].mission = task
            self.plan.pop(0)
            self.news |= PLAN | MOUNTS

    def name(self) -> str:
        return f"{self.force.spec.callsign} {self.number}"

    def understudy(self, terrain: Terrain) -> "Unit":
        """A copy on which a preview can try an order."""
        copy = Unit(self.side, self.id, self.force, self.number)
        copy.lane = self.lane
        copy.z = self.z
        copy.take_post(terrain, self.x, self.y)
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
        copy.mounts = vec[Mount]([mount.copy() for mount in self.mounts])
        copy.towed_by = self.towed_by
        copy.prone = self.prone
        copy.drill = None if self.drill is None else self.drill.copy()
        copy.absent = self.absent
        copy.climbing_to = self.climbing_to
        copy.heading = self.heading
        copy.top_speed = self.top_speed
        copy.failing = self.failing
        copy.accelerate = self.accelerate
        copy.turn_speed = self.turn_speed
        copy.running = self.running
        copy.radar_on = self.radar_on
        copy.screen = self.screen
        copy.screen_on = self.screen_on
        copy.plan = [task.copy() for task in self.plan]
        copy.laid_on = self.laid_on
        copy.spotted = self.spotted
        return copy


def _mounts(force: Force) -> vec[Mount]:
    kind = force.kind
    mounts = vec[Mount](capacity=len(kind.weapons))
    for i, weapon in enumerate(kind.weapons):
        mounts = append(mounts, Mount(weapon, kind.fittings[i], force.stocks[i]))
    return mounts


def _drill(force: Force) -> Drill | None:
    kind = force.kind
    if not kind.soldier:
        return None
    drill = Drill()
    drill.low_gas = force.running & LOW_GAS != 0
    drill.insert = kind.insert
    drill.spares = sum([mount.kit.spares for mount in kind.spec.mounts])
    return drill
