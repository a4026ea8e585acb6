"""The world as it is. Only sensing may read this on a side's behalf."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.area import Area
from counterfire_engine.world.dice import Secret
from counterfire_engine.world.geometry import cosine, sine
from counterfire_engine.world.gunshot import Gunshot
from counterfire_engine.world.scar import CRATER, FOR_GOOD, SMOKESCREEN, Scar, is_cloud, new_scar
from counterfire_engine.world.setup import Force, Setup
from counterfire_engine.world.traits import SCARS, Weapon
from counterfire_engine.world.unit import Unit


@mypyc_attr(acyclic=True)
class Shell:
    """A round in flight from `from_x`, `from_y`. Where it lands was settled when it left."""

    def __init__(self, side: i64, gun: i64, weapon: Weapon, munition: i64, contact: i64) -> None:
        self.side = side
        self.gun = gun
        self.weapon = weapon
        self.munition = munition
        self.round = weapon.rounds[munition]
        self.contact = contact
        self.automatic = False  # a hit so good that lying prone is no help
        self.roll = b""  # the packed event that its side gets if it sees the burst
        self.from_x: i64 = 0
        self.from_y: i64 = 0
        self.x: i64 = 0
        self.y: i64 = 0
        self.impact_turn: i64 = 0
        self.tracked_by: i64 = 0  # a bit for each side

        # Direct fire lands on the turn that it leaves, so these need no saving.
        self.flat = False  # too low and quick for radar to follow
        self.airborne = False
        self.struck: Unit | None = None
        self.grazed = False  # a near miss on an aircraft
        self.strength: i64 = 1  # a laser's setting, or the mines that burst together
        self.at_mount = False
        self.gunshot: Gunshot | None = None
        self.unhindered: Shell | None = None  # a bullet's end, had nothing unseen been in the way
        self.pips: i64 = 0  # a warhead's damage
        self.percent: i64 = 100  # of its damage: more for a critical hit, less for a deft pilot
        self.average = False
        self.count: i64 = 1  # the missiles of a volley or a barrage
        self.step: i64 = 0  # the pips that each of a volley adds
        self.area: Area | None = None

    def strike(self, unit: Unit) -> None:
        self.struck = unit
        self.x = unit.x
        self.y = unit.y


@mypyc_attr(acyclic=True)
class Missile:
    """A guided missile. It flies at its side's estimate of a contact, never at the truth."""

    def __init__(self, side: i64, number: i64, gun: i64, weapon: Weapon, contact: i64) -> None:
        self.side = side
        self.number = number  # among its side's
        self.gun = gun
        self.weapon = weapon
        self.contact = contact
        self.odds: i64 = 0  # the total at its launch; or, with a wild die, the roll
        self.munition: i64 = 0
        self.range: i64 = 0
        self.difficulty: i64 = 0
        self.natural: i64 = 0  # a d20, which `odds` is added to; `difficulty` is then its threat
        self.confirming: i64 = 0
        self.scatter: i64 = 0
        self.count: i64 = 1
        self.pips: i64 = 0
        self.step: i64 = 0
        self.committed = False
        self.area: Area | None = None
        self.from_x: i64 = 0
        self.from_y: i64 = 0
        self.x: i64 = 0
        self.y: i64 = 0
        self.z: i64 = 0
        self.to_x: i64 = 0
        self.to_y: i64 = 0
        self.to_z: i64 = 0
        self.heading: i64 = 0
        self.speed: i64 = 0
        self.flown: i64 = 0
        self.tracked_by: i64 = 0


@mypyc_attr(acyclic=True)
class Bearing:
    """A side's bearing on a sound, taken from `x`, `y`."""

    def __init__(self, side: i64, x: i64, y: i64, angle: i64, error: i64) -> None:
        self.side = side
        self.x = x
        self.y = y
        self.angle = angle
        self.error = error
        self.east = sine(angle)
        self.north = cosine(angle)


_NO_BEARINGS: Final[list[Bearing]] = []


@mypyc_attr(acyclic=True)
class Sound:
    """A wave that spreads from where it was made. `source` is the key of a moving unit, or 0."""

    def __init__(self, kind: i64, x: i64, y: i64, turn: i64, awaited_by: i64) -> None:
        self.kind = kind
        self.x = x
        self.y = y
        self.turn = turn
        self.awaited_by = awaited_by  # a bit for each side that it has yet to pass
        self.source: i64 = 0
        self.gunfire = False
        self.hearing: i64 = 0  # the target number of a roll to hear it, if it takes one
        self.gun: i64 = 0  # the key of the unit that fired, for the review alone
        self.bearings = _NO_BEARINGS  # shared, until it has one

    def add_bearing(self, bearing: Bearing) -> None:
        if self.bearings:
            self.bearings.append(bearing)
        else:
            self.bearings = [bearing]


@mypyc_attr(acyclic=True)
class Hidden:
    """A scar, with a bit for each side that has yet to see it.

    A side that finds it on a later turn gets a copy that lasts from then, which hides its age.
    """

    def __init__(self, number: i64, scar: Scar, unseen_by: i64) -> None:
        self.number = number
        self.scar = scar
        self.unseen_by = unseen_by
        self.found_late = vec[i64]()  # for each such side: its copy's `until`, then the side
        self.layer: i64 = 0  # the key of the unit that laid a mine
        self.weapon: i64 = 0  # and the index of what it used
        self.spent = False  # a mine that has burst; some sides may think it still there

    def known_to(self, side: i64) -> Scar:
        scar = self.scar
        for found in self.found_late:
            if found & 7 == side:
                return Scar(scar.what, scar.x, scar.y, found >> 3)
        return scar

    def forgotten(self, turn: i64) -> bool:
        for found in self.found_late:
            if turn < found >> 3:
                return False
        return self.scar.gone(turn)


@mypyc_attr(acyclic=True)
class Crack:
    """The path of a bullet that flew faster than sound this turn."""

    def __init__(self, shell: Shell, hearing: i64) -> None:
        self.shell = shell
        self.hearing = hearing


@mypyc_attr(acyclic=True)
class Hush:
    """Harm of which a unit's side knows nothing. If it is fatal, the unit lies at `x`, `y`."""

    def __init__(self, unit: Unit, turn: i64) -> None:
        self.unit = unit
        self.turn = turn
        self.lost: i64 = 0  # stamina
        self.x = unit.x
        self.y = unit.y
        self.wreck: i64 = 0  # the number of the scar that it left
        self.missed = False  # its side needed it this turn

    def fatal(self) -> bool:
        return self.lost >= self.unit.stamina


class World:
    def __init__(self, setup: Setup, secret: Secret) -> None:
        self.setup = setup
        self.secret = secret
        self.turn: i64 = 0
        self.forces: list[list[Unit]] = [[] for _ in setup.forces]
        self.all_sides: i64 = (1 << len(setup.forces)) - 1
        self.shells: list[Shell] = []
        self.missiles: list[Missile] = []
        self.sounds: list[Sound] = []
        self.cracks: list[Crack] = []
        self.hushes: list[Hush] = []
        self.unearned = vec[i64]([0] * len(setup.forces))  # each side's points that the dead scored
        self.scars: list[Hidden] = []
        self.sought: list[Hidden] = []  # those that a side may yet look for, as of the last search
        self.sought_to: i64 = 0  # the number of the newest scar at that time
        self.battered: dict[int, int] = {}  # structure points lost, by cell
        self.razed: set[int] = set()
        self.clouds: list[Scar] = []  # the scars that are smoke, gas or flares
        self.traps: list[Hidden] = []
        self.scars_made: i64 = 0
        self.unsaved_scars: list[Hidden] = []
        self.unsaved_cells: list[int] = []  # battered or razed
        self.facts: list[object] = []  # the protocol's rows, since the window began
        self.average_damage = False
        self.has_lasers = False
        self.has_seismic_posts = False
        self.take_stock(setup.forces)

    def take_stock(self, forces: list[list[Force]]) -> None:
        """Note what is not in the battle at all, so that no turn need look for it."""
        fielded = [force.kind for lines in forces for force in lines]
        self.has_lasers = any(kind.has_laser for kind in fielded)
        self.has_seismic_posts = any(kind.seismic != 0 for kind in fielded)

    def scar(self, what: i64, x: i64, y: i64) -> Hidden:
        self.scars_made += 1
        hidden = Hidden(
            self.scars_made, new_scar(self.setup, what, x, y, self.turn), self.all_sides
        )
        self.scars.append(hidden)
        self.unsaved_scars.append(hidden)
        if what != CRATER:
            until = None if hidden.scar.until == FOR_GOOD else hidden.scar.until
            self.facts.append(("marked", self.turn, SCARS[what], x, y, until))
        if is_cloud(what):
            self.clouds.append(hidden.scar)
        if what >= SMOKESCREEN:
            self.traps.append(hidden)
        return hidden

    def sound(self, kind: i64, x: i64, y: i64, awaited_by: i64) -> Sound:
        sound = Sound(kind, x, y, self.turn, awaited_by)
        self.sounds.append(sound)
        return sound

    def note_loss(self, unit: Unit, cause: str, shell: Shell | None = None) -> None:
        blame = None if shell is None else (shell.side, shell.gun, shell.x, shell.y)
        self.facts.append(("loss", self.turn, unit.side, unit.id, cause, blame))

    def hush_of(self, unit: Unit) -> Hush:
        return next(hush for hush in self.hushes if hush.unit is unit)

    def fallen(self, unit: Unit) -> bool:
        """Whether it lives on only in its own side's picture."""
        return unit.hushed and self.hush_of(unit).fatal()

    def others(self, side: i64) -> i64:
        return self.all_sides & ~(1 << side)


def unit_key(unit: Unit) -> i64:
    return unit.id << 3 | unit.side
