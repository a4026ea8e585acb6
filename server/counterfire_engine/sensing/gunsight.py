"""What a gun or a missile really has before it."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim
from counterfire_engine.command.lines import in_the_way
from counterfire_engine.knowledge.contact import UNIDENTIFIED
from counterfire_engine.sensing.illusions import disguise
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.geometry import distance, square, within
from counterfire_engine.world.lookout import smoked
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import BOMB, CLOAK
from counterfire_engine.world.truth import Missile, World, unit_key
from counterfire_engine.world.unit import Unit


def sighted(world: World, tracker: Tracker, gun: Unit, aim: Aim) -> Unit | None:
    """The unit behind the contact, if the gun can reach where it now is."""
    trace = tracker.trace_of(aim.contact)
    if trace is None or trace.contact is None or trace.unit.absent:
        return None
    unit = trace.unit
    if unit.running & CLOAK:  # since it was last sensed, so the shot is at best a guess
        return None
    # It may have left since it was last sensed; but a shot can leave at any moment of the turn.
    moved = distance(unit.x - unit.last_x, unit.y - unit.last_y)
    if aim.weapon.delivery == BOMB:
        return unit if moved <= world.setup.rules.gunnery.release else None
    reach = max(aim.weapon.direct_range, aim.weapon.max_range) + 2 * trace.contact.major
    if moved and not within(unit.x - gun.x, unit.y - gun.y, reach):
        return None
    by_eye = trace.contact.in_sight() and not gun.radar_on
    if by_eye and smoked(world.setup, world.clouds, gun, unit.x, unit.y, unit.z):
        return None
    shape = taken_for(tracker, unit, aim.contact)
    return unit if world.setup.terrain.clear(gun, shape, world.razed) else None


def taken_for(tracker: Tracker, unit: Unit, contact_id: i64) -> Unit:
    """A gunner aims at a disguise until the side has seen through it."""
    contact = tracker.knowledge.contact(contact_id)
    shape = disguise(tracker.setup, tracker.secret, tracker.side, unit)
    return shape if contact is None or contact.type in (UNIDENTIFIED, shape.kind.look) else unit


def sought(tracker: Tracker, missile: Missile, guided: bool) -> Unit | None:
    """What its seeker finds where it was sent: its target, or the nearest vehicle or decoy."""
    seeker = missile.weapon.spec.seeker
    assert seeker is not None
    reach: i64 = seeker.reach
    best: Unit | None = None
    least: tuple[bool, i64, i64] = (False, 0, 0)
    for trace in tracker.traces:
        unit = trace.unit
        apart = square(unit.x - missile.to_x, unit.y - missile.to_y)
        near = apart <= reach * reach
        cloaked = unit.running & CLOAK != 0
        if unit.absent or (cloaked and not _in_square(tracker, unit, missile.to_x, missile.to_y)):
            continue
        if trace.contact is not None and trace.contact.id == missile.contact and (near or guided):
            return unit
        alike = unit.kind.vehicle and (unit.z > 0) == (missile.to_z > 0)
        if near and alike and (best is None or (cloaked, apart, unit_key(unit)) < least):
            best = unit
            least = (cloaked, apart, unit_key(unit))
    return best


def guessed(tracker: Tracker, x: i64, y: i64) -> Unit | None:
    """The enemy ship or mine in a place's square. What is hidden must not shield what is not."""
    found = [
        trace
        for trace in tracker.traces
        if trace.unit.kind.ship and not trace.unit.absent and _in_square(tracker, trace.unit, x, y)
    ]
    ranked = [
        (t.unit.running & CLOAK, not t.held(), square(t.unit.x - x, t.unit.y - y), unit_key(t.unit))
        for t in found
    ]
    return found[ranked.index(min(ranked))].unit if found else None


def square_of(setup: Setup, x: i64, y: i64) -> tuple[i64, i64]:
    """Its middle. A square that went with the point aimed at could be edged up to a ship."""
    side = setup.figures.square
    return x // side * side + side // 2, y // side * side + side // 2


def _in_square(tracker: Tracker, unit: Unit, x: i64, y: i64) -> bool:
    return square_of(tracker.setup, unit.x, unit.y) == square_of(tracker.setup, x, y)


def first_in_line(world: World, tracker: Tracker, gun: Unit, x: i64, y: i64) -> Unit | None:
    """The nearest unit of any side, known or not, that stands between a gun and a point.

    What fools the gun's side counts too, or a round fired through it would expose it.
    """
    width = world.setup.figures.line_width
    first: Unit | None = None
    least: i64 = 0
    for force in [*world.forces, [trace.unit for trace in tracker.decoys + tracker.phantoms]]:
        for unit in force:
            if (
                unit.z == 0
                and not (unit.absent or unit.kind.minefield or world.fallen(unit))
                and in_the_way(gun.x, gun.y, x, y, unit.x, unit.y, width)
            ):
                apart = square(unit.x - gun.x, unit.y - gun.y)
                if first is None or apart < least:
                    first = unit
                    least = apart
    return first
