"""What each row of the damage table does to a vehicle."""

from mypy_extensions import i64

from counterfire_engine.command.upkeep import slow
from counterfire_engine.content.vehicle_spec import Result
from counterfire_engine.damage.conditions import give_condition
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.odds import Percentile
from counterfire_engine.world.dice import Dice
from counterfire_engine.world.geometry import CIRCLE
from counterfire_engine.world.unit import BURNING, DRIVE, FALLING, FAULTS, GEAR, SKIDDING, Unit
from counterfire_protocol import METRE


def suffer(side: Knowledge, unit: Unit, result: Result, dice: Dice) -> None:
    effect = result.effect
    crawl: i64 = side.setup.rules.driving.crawl
    side.events.rare(("damaged", unit.id, effect, result.text))
    if effect in FAULTS:
        unit.faults |= 1 << FAULTS.index(effect)
        unit.news |= GEAR
    if effect == "turning":
        unit.turn_speed = max(unit.turn_speed - result.by, min(unit.turn_speed, crawl))
    elif effect == "acceleration":
        unit.accelerate = max(unit.accelerate - result.by, min(unit.accelerate, crawl))
    elif effect == "speed":
        slow(unit, result.by, crawl)
    elif effect == "engine":
        unit.failing = result.by
        unit.tended = True
    elif effect == "steering":
        give_condition(side, unit, SKIDDING, result.turns)
    elif effect == "spin":
        give_condition(side, unit, SKIDDING, result.turns)
        _throw(unit, dice.die(CIRCLE))
        unit.speed = 0
    elif effect == "control":
        _plunge(side, unit, dice)
    elif effect == "fire" and unit.z == 0:
        give_condition(side, unit, BURNING, result.turns)
    elif effect == "fire" and not unit.has(FALLING, side.turn):
        give_condition(side, unit, FALLING, result.turns)


def control_check(side: Knowledge, unit: Unit, grip: i64, dice: Dice) -> bool:
    odds = Percentile(side.setup.figures, "", 0, 0)
    odds.add("reaction", unit.kind.reaction)
    odds.add("grip", grip)
    success = odds.succeeds(dice.die)
    side.events.ready(odds.event(unit.id, "control", side.turn, success))
    return success


def lose_control(side: Knowledge, unit: Unit, dice: Dice) -> None:
    rules = side.setup.rules.driving
    give_condition(side, unit, SKIDDING, rules.skid_turns)
    _throw(unit, dice.die(2 * rules.skid + 1) - rules.skid - 1)


def _throw(unit: Unit, angle: i64) -> None:
    if unit.kind.driven:
        unit.heading = (unit.heading + angle) % CIRCLE
    unit.news |= DRIVE


def _plunge(side: Knowledge, unit: Unit, dice: Dice) -> None:
    if control_check(side, unit, 0, dice):
        return
    drop: i64 = dice.roll(side.setup.rules.damage_table.drop) * METRE
    if drop >= unit.z:
        unit.crashed = unit.speed + unit.z
        return
    unit.z -= drop
    unit.put(side.setup.terrain, unit.x, unit.y)
    unit.tended = unit.moved = True
