"""Disguise, camouflage, decoys and a referee's phantoms. Each fools a side, or not, as a whole."""

import zlib
from typing import Final

from mypy_extensions import i64

from counterfire_engine.knowledge.bought import posted_force
from counterfire_engine.world.dice import ILLUSION, Secret
from counterfire_engine.world.geometry import clamp
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import DODGING, HOLO_SEEN, JAMMER, UnitType
from counterfire_engine.world.truth import unit_key
from counterfire_engine.world.unit import CAMOUFLAGE, MOBILE, NO_IMAGE, Unit

DECOY: Final = 1 << 20  # added to a unit's id, it makes its decoy's
PHANTOM: Final = 1 << 21  # set in the id of a false contact's unit


def fools(setup: Setup, secret: Secret, side: i64, subject: Unit, host: Unit) -> bool:
    """The roll stands until the holo-screen is raised again or given another image."""
    dice = secret.dice(ILLUSION, side, unit_key(subject), host.guise_turn, 0)
    return dice.check(setup.rules.gear.illusion_chance)


def veiled(setup: Setup, secret: Secret, side: i64, unit: Unit) -> bool:
    """Whether its own holo-screen works on this side. No image hides a shot or a lamp."""
    showing = unit.wears_holo() and unit.image != NO_IMAGE and not unit.destroyed
    return showing and not (unit.fired or unit.flashed) and fools(setup, secret, side, unit, unit)


def camouflaged(setup: Setup, secret: Secret, side: i64, unit: Unit) -> bool:
    return unit.image == CAMOUFLAGE and veiled(setup, secret, side, unit)


def disguise(setup: Setup, secret: Secret, side: i64, unit: Unit) -> Unit:
    """A stand-in with the size and shape of its image, if that fools the side; or else itself."""
    if not (unit.image >= 0 and unit.wears_holo() and fools(setup, secret, side, unit, unit)):
        return unit
    figure = new_decoy(unit)
    _pose(setup, figure, unit, unit.image, 0, 0)
    return figure


def outline(setup: Setup, secret: Secret, side: i64, unit: Unit) -> Unit:
    """What the eye meets this turn."""
    return disguise(setup, secret, side, unit) if veiled(setup, secret, side, unit) else unit


def appearance(setup: Setup, secret: Secret, side: i64, unit: Unit) -> tuple[i64, i64]:
    """The type that it is taken for, and the signs that show on it."""
    kind = unit.kind
    if not kind.has_looks:
        return kind.look, 0
    if unit.image >= 0 and veiled(setup, secret, side, unit):
        return kind.images[unit.image].look, 0
    signs = kind.signs | (HOLO_SEEN if unit.wears_holo() else 0)
    for mount in unit.mounts:
        if not mount.stowed:
            signs |= mount.fitting.sign
    return kind.look, signs


def new_decoy(host: Unit) -> Unit:
    """A unit that only sensors meet. It goes through them as any other does."""
    decoy = Unit(host.side, host.id | DECOY, host.force, 0)
    decoy.mounts = decoy.mounts[:0]
    decoy.stance = MOBILE
    decoy.running = 0
    decoy.radar_on = decoy.screen_on = False
    decoy.absent = True
    return decoy


def phantom_id(kind: UnitType, x: i64, y: i64, turn: i64) -> i64:
    """It keys the errors of reports. With a count, those would depend on unsensed phantoms."""
    return PHANTOM | zlib.crc32(f"{kind.name} {x} {y} {turn}".encode()) % DECOY


def new_phantom(setup: Setup, side: i64, unit_id: i64, kind: UnitType, x: i64, y: i64) -> Unit:
    """The very unit that a referee could have placed for `side`, but that no side has."""
    phantom = Unit(side, unit_id, posted_force(setup, side, 0, kind), 0)
    phantom.take_post(setup.terrain, x, y)
    return phantom


def project(setup: Setup, secret: Secret, side: i64, host: Unit, decoy: Unit) -> None:
    on = host.decoy != NO_IMAGE and host.wears_holo() and not host.destroyed
    decoy.absent = not (on and fools(setup, secret, side, decoy, host))
    if not decoy.absent:
        _pose(setup, decoy, host, host.decoy, host.decoy_dx, host.decoy_dy)


def _pose(setup: Setup, figure: Unit, host: Unit, image: i64, dx: i64, dy: i64) -> None:
    terrain = setup.terrain
    east = terrain.width * terrain.cell - 1
    north = terrain.height * terrain.cell - 1
    figure.kind = host.kind.images[image]
    figure.z = host.z
    figure.moved = host.moved
    figure.running = host.running & (DODGING | JAMMER)
    figure.last_x = host.last_x + dx
    figure.last_y = host.last_y + dy
    figure.put(terrain, clamp(host.x + dx, 0, east), clamp(host.y + dy, 0, north))
