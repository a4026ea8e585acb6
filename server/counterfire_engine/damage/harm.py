"""The one damage path: screen, then armour, then effect."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.rule_spec import DamageRules
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.dice import Dice
from counterfire_engine.world.geometry import clamp
from counterfire_engine.world.unit import HEALTH, POWER, Unit


@mypyc_attr(acyclic=True)
class Blow:
    """What any weapon delivers: points, their worth in d10 on the vehicle table, and turns of stun.

    With no dice it is too light to harm a vehicle. A Reaction check lets people escape `dodged`
    percent of the points, and escaping them all escapes the stun too.
    """

    def __init__(self, points: i64, dice: i64, stun: i64, dodged: i64) -> None:
        self.points = points
        self.dice = dice
        self.stun = stun
        self.dodged = dodged
        self.on_people: i64 = 100  # percent of the points
        self.armour: i64 = 100  # percent of armour that counts against it


def harm(side: Knowledge, unit: Unit, blow: Blow, dice: Dice) -> None:
    rules = side.setup.rules.damage
    _screen(unit, blow, rules)
    structure = clamp(_through_armour(unit, blow, dice, rules), 0, unit.structure)
    stamina: i64 = 0
    stunned: i64 = 0
    if not unit.kind.spec.protection.closed:
        stamina = blow.points * blow.on_people // 100
        if not unit.kind.robot and dice.check(unit.kind.spec.crew.reaction):
            stamina -= stamina * blow.dodged // 100
        if stamina > 0 and not unit.kind.robot:
            stunned = blow.stun
    stamina = clamp(stamina, 0, unit.stamina)
    wound(unit, structure, stamina)
    stun(unit, side.turn, stunned)
    side.events.hit(unit.id, structure, stamina, stunned)


def wound(unit: Unit, structure: i64, stamina: i64) -> None:
    if structure or stamina:
        unit.structure -= structure
        unit.stamina -= stamina
        unit.destroyed = unit.stamina == 0 or (unit.kind.vehicle and unit.structure == 0)
        unit.news |= HEALTH


def stun(unit: Unit, turn: i64, turns: i64) -> None:
    if turns and turn + turns + 1 > unit.recovers_turn:
        unit.recovers_turn = turn + turns + 1
        unit.news |= HEALTH


def _screen(unit: Unit, blow: Blow, rules: DamageRules) -> None:
    if not unit.screen_on:
        return
    soaked = clamp(blow.dice * rules.screen_percent // 100, 0, unit.power)
    if soaked:
        unit.power -= soaked
        unit.news |= POWER
        blow.points = blow.points * (blow.dice - soaked) // blow.dice
        blow.dice -= soaked


def _through_armour(unit: Unit, blow: Blow, dice: Dice, rules: DamageRules) -> i64:
    """The structure points that the blow costs a vehicle."""
    if not unit.kind.vehicle or blow.dice == 0:
        return 0
    coats: i64 = unit.kind.spec.protection.coats
    result = dice.roll(rules.table_roll) + blow.dice - coats * rules.per_coat * blow.armour // 100
    if result >= rules.wrecks:
        return unit.structure
    return blow.points if result >= rules.has_effect else 0
