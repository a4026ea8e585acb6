"""Crashes, and what becomes of those aboard."""

from mypy_extensions import i64

from counterfire_engine.command.hitches import unhitch
from counterfire_engine.damage.harm import Blow, through_screen, wound
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.dice import CRASH
from counterfire_engine.world.geometry import clamp
from counterfire_engine.world.truth import World
from counterfire_engine.world.unit import FALLING, Unit


def crash_if_due(world: World, side: Knowledge, unit: Unit) -> None:
    speed = unit.crashed
    unit.crashed = 0
    if unit.conditions[FALLING] == world.turn + 1:
        speed = unit.speed + unit.z
    if speed == 0 or unit.destroyed:
        return
    side.events.rare(("crashed", unit.id, speed))
    blow = _impact(world, speed)
    through_screen(side, unit, blow)
    structure, injuries = _roll(world, unit, unit, blow.dice)
    structure = unit.structure if unit.z > 0 else clamp(structure, 0, unit.structure)
    _hurt(world, side, unit, structure, injuries)
    if not unit.destroyed:
        for passenger in _aboard(side, unit):
            _hurt(world, side, passenger, 0, _roll(world, passenger, unit, blow.dice)[1])


def spill_passengers(world: World, side: Knowledge, wreck: Unit) -> None:
    """They crash with it, and climb out if there is ground to stand on."""
    dice = _impact(world, wreck.speed + wreck.z).dice
    for passenger in _aboard(side, wreck):
        passenger.x = wreck.x
        passenger.y = wreck.y
        unhitch(passenger)
        injuries = _roll(world, passenger, wreck, dice)[1]
        if not passenger.kind.going.allows(wreck.x, wreck.y):
            injuries = passenger.stamina
        _hurt(world, side, passenger, 0, injuries)


def _impact(world: World, speed: i64) -> Blow:
    rules = world.setup.rules.driving
    dice: i64 = max(speed // rules.crash_speed, 1)
    return Blow("crash", dice * (rules.crash_die.sides + 1) // 2, dice, 0, 0)


def _roll(world: World, victim: Unit, vehicle: Unit, count: i64) -> tuple[i64, i64]:
    """The points against the vehicle, and against those whom its armour cushions."""
    rules = world.setup.rules.driving
    dice = world.secret.dice(CRASH, victim.side, victim.id, world.turn, 0)
    cushion: i64 = vehicle.kind.spec.protection.coats // rules.crash_coats
    points: i64 = 0
    injuries: i64 = 0
    for _ in range(count):
        rolled = dice.roll(rules.crash_die)
        points += rolled
        injuries += max(rolled - cushion, 0)
    return points, injuries


def _hurt(world: World, side: Knowledge, unit: Unit, structure: i64, injuries: i64) -> None:
    if unit.destroyed:
        return
    stamina = clamp(injuries, 0, unit.stamina)
    wound(unit, structure, stamina)
    side.events.hit(unit.id, structure, stamina, 0)
    if unit.destroyed:
        world.note_loss(unit, "crash")


def _aboard(side: Knowledge, carrier: Unit) -> list[Unit]:
    return [unit for unit in side.units if unit.absent and unit.towed_by == carrier.id]
