"""Units enter the battle, and leave it."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.damage.harm import wound
from counterfire_engine.knowledge.picture import Knowledge, Reinforcement
from counterfire_engine.movement.routing import LANES, Budget, find_route
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.dice import PLACING, Dice
from counterfire_engine.world.geometry import clamp
from counterfire_engine.world.setup import Force
from counterfire_engine.world.terrain import Terrain
from counterfire_engine.world.truth import World
from counterfire_engine.world.unit import Journey, Unit

_PATROL_NODES: Final = 5000


def roster(forces: list[Force], size: int | None) -> list[Force]:
    """One entry a unit. For another size, the lines that scale grow or shrink in proportion."""
    listed = [force for force in forces if not force.reserve for _ in range(force.spec.count)]
    scaling = [force for force in listed if force.spec.scales]
    if size is None or not scaling:
        return listed
    fixed = [force for force in listed if not force.spec.scales][:size]
    room = size - len(fixed)
    scaled = [scaling[i * len(scaling) // room] for i in range(room)]
    return sorted(fixed + scaled, key=lambda force: force.index)


def muster(world: World, side: Knowledge, trackers: list[Tracker]) -> None:
    """Bring on the units that are due."""
    if not side.awaited:
        return
    due = [awaited for awaited in side.awaited if awaited.turn <= world.turn]
    if not due:
        return
    side.awaited = [awaited for awaited in side.awaited if awaited.turn > world.turn]
    for awaited in due:
        unit = _raise(world, side, trackers, awaited.force)
        _place(world, unit)
        if not side.deploying:
            side.events.rare(("reinforced", unit.id))


def post(
    world: World, side: Knowledge, trackers: list[Tracker], force: Force, x: i64, y: i64
) -> Unit:
    """Bring on a unit at a referee's chosen place."""
    unit = _raise(world, side, trackers, force)
    unit.take_post(world.setup.terrain, x, y)
    unit.lane = world.secret.dice(PLACING, unit.side, unit.id, 0, 0).die(LANES) - 1
    if not side.deploying:
        side.events.rare(("reinforced", unit.id))
    return unit


def abandon(world: World, side: Knowledge, trackers: list[Tracker], vehicle: Unit) -> None:
    """The crew eject, and come down beside it if there is ground to stand on."""
    wound(vehicle, vehicle.structure, 0)
    world.note_loss(vehicle, "abandoned")
    crew: int | None = None
    force = _reserve(side, vehicle, world.setup.rules.driving.crew)
    if force is not None and force.kind.going.allows(vehicle.x, vehicle.y):
        unit = _raise(world, side, trackers, force)
        unit.take_post(world.setup.terrain, vehicle.x, vehicle.y)
        unit.lane = vehicle.lane
        unit.stamina = min(unit.stamina, vehicle.stamina)
        crew = unit.id
    side.events.rare(("ejected", vehicle.id, crew))


def lay_mine(
    world: World, side: Knowledge, trackers: list[Tracker], layer: Unit, kind: str
) -> Unit:
    """In the middle of the layer's square."""
    terrain = world.setup.terrain
    force = _reserve(side, layer, kind)
    assert force is not None
    mine = _raise(world, side, trackers, force)
    mine.take_post(terrain, terrain.middle(layer.column), terrain.middle(layer.row))
    mine.moved = False
    mine.laid_by = layer.id
    return mine


def _reserve(side: Knowledge, beside: Unit, kind: str | None) -> Force | None:
    for force in side.setup.forces[side.side]:
        if force.reserve and force.seat == beside.force.seat and force.kind.name == kind:
            return force
    return None


def _raise(world: World, side: Knowledge, trackers: list[Tracker], force: Force) -> Unit:
    side.units_raised += 1
    side.callsigns[force.callsign] += 1
    unit = Unit(side.side, side.units_raised, force, side.callsigns[force.callsign])
    unit.refocus(world.turn)
    unit.moved = not side.deploying
    side.units.append(unit)
    for tracker in trackers:
        if tracker.side != side.side and not force.kind.orbits:
            tracker.follow(unit)
    return unit


def bury(side: Knowledge) -> list[Unit]:
    """Take this turn's destroyed units off the side's strength, and return them."""
    dead = [unit for unit in side.units if unit.destroyed]
    for unit in dead:
        side.units.remove(unit)
        side.lost.item(unit.id)
        side.startled = True
        side.events.rare(("lost", unit.id, unit.name(), unit.x, unit.y))
        delay = unit.force.spec.replaced_after
        if delay is not None and not side.defeated:
            side.awaited.append(Reinforcement(unit.force, side.turn + delay))
    return dead


def _place(world: World, unit: Unit) -> None:
    terrain = world.setup.terrain
    force = unit.force
    dice = world.secret.dice(PLACING, unit.side, unit.id, 0, 0)
    x, y = _spot(terrain, force, dice)
    if force.spec.at is not None:
        x, y = force.spec.at
    unit.take_post(terrain, x, y)
    unit.lane = dice.die(LANES) - 1
    if force.spec.patrol:
        to_x, to_y = _spot(terrain, force, dice)
        route = find_route(unit.kind.going, x, y, to_x, to_y, unit.lane, Budget(_PATROL_NODES))
        if len(route) > 0:
            unit.plan.append(Journey(route, True))


def _spot(terrain: Terrain, force: Force, dice: Dice) -> tuple[i64, i64]:
    """Anywhere in a cell: always starting at the middle would cancel the enemy's position error."""
    cell = force.spots[dice.die(len(force.spots)) - 1]
    zone = force.zone
    x = cell % terrain.width * terrain.cell + dice.die(terrain.cell) - 1
    y = cell // terrain.width * terrain.cell + dice.die(terrain.cell) - 1
    return clamp(x, zone.west, zone.east), clamp(y, zone.south, zone.north)
