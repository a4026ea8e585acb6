"""The one damage path: screen, then armour, then effect."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.catalogue_spec import DamageRules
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


def strike(
    unit: Unit, blow: Blow, dice: Dice, rules: DamageRules, turn: i64
) -> tuple[i64, i64, i64]:
    """Returns the structure and stamina lost, and the turns of stun."""
    _screen(unit, blow, rules)
    structure = _through_armour(unit, blow, dice, rules)
    stamina: i64 = 0
    stun: i64 = 0
    if not unit.kind.spec.protection.closed:
        stamina = blow.points
        if dice.check(unit.kind.spec.crew.reaction):
            stamina -= stamina * blow.dodged // 100
        if stamina > 0:
            stun = blow.stun
    structure = clamp(structure, 0, unit.structure)
    stamina = clamp(stamina, 0, unit.stamina)
    if structure or stamina:
        unit.structure -= structure
        unit.stamina -= stamina
        if stun and turn + stun + 1 > unit.recovers_turn:
            unit.recovers_turn = turn + stun + 1
        unit.destroyed = unit.stamina == 0 or (unit.kind.vehicle and unit.structure == 0)
        unit.news |= HEALTH
    return structure, stamina, stun


def _screen(unit: Unit, blow: Blow, rules: DamageRules) -> None:
    if not unit.kind.spec.protection.screen:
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
    result = dice.roll(rules.table_roll) + blow.dice - coats * rules.per_coat
    if result >= rules.wrecks:
        return unit.structure
    return blow.points if result >= rules.has_effect else 0
