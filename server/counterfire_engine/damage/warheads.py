"""What a warhead does at each distance, alone or in a barrage."""

from mypy_extensions import i64

from counterfire_engine.content.fields import Roll
from counterfire_engine.damage.dodging import can_dodge, dodge
from counterfire_engine.damage.harm import Blow, harm, through_screen
from counterfire_engine.damage.munitions import is_electronic, short_out
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.ordnance import (
    barrage_damage,
    barrage_difficulty,
    blast_damage,
    in_d10,
)
from counterfire_engine.weapons.twenties import average, ship_damage
from counterfire_engine.world.dice import Dice
from counterfire_engine.world.geometry import distance
from counterfire_engine.world.traits import D20, GUN
from counterfire_engine.world.truth import Shell
from counterfire_engine.world.unit import Unit


def pips_at(shell: Shell, x: i64, y: i64) -> i64:
    """On the ground."""
    dx = x - shell.x
    dy = y - shell.y
    area = shell.area
    increment = shell.round.blast
    outside = distance(dx, dy) if area is None else area.outside(dx, dy)
    if outside == 0:
        return barrage_damage(shell.pips, _depth(shell, dx, dy), increment > 0)
    return blast_damage(shell.pips, outside // increment) if increment else 0


def _depth(shell: Shell, dx: i64, dy: i64) -> i64:
    """Autofire is alike all over, even at the one point that is a whole space from its edge."""
    area = shell.area
    return 0 if area is None or shell.weapon.delivery == GUN else area.depth(dx, dy)


def pips_on(shell: Shell, unit: Unit) -> i64:
    if shell.struck is unit:
        return shell.pips
    if shell.airborne or unit.absent or unit.z > shell.round.secondary:
        return 0
    return pips_at(shell, unit.x, unit.y)


def roll_points(shell: Shell, worth: i64, dice: Dice) -> i64:
    """In d10. Only ships' weapons are averaged."""
    roll = Roll(worth, 10, 1, 0)
    return average(roll) if shell.average and shell.weapon.family == D20 else dice.roll(roll)


def ship_points(shell: Shell, pips: i64, dice: Dice) -> i64:
    """In a ship weapon's own dice."""
    roll = ship_damage(shell.weapon.spec.damage, pips)
    return (average(roll) if shell.average else dice.roll(roll)) * shell.percent // 100


def detonate(side: Knowledge, unit: Unit, shell: Shell, dice: Dice) -> None:
    rules = side.setup.rules
    warhead = shell.round.spec.warhead
    assert warhead is not None
    if _dodges_barrage(side, unit, shell, dice):
        return
    pips = pips_on(shell, unit)
    worth = in_d10(rules.ordnance, pips) * shell.weapon.spec.damage.times * shell.percent // 100
    if warhead.ion:
        exposed = is_electronic(unit) and not unit.kind.spec.protection.insulated
        if exposed and through_screen(side, unit, Blow("electrical", 0, worth, 0, 0)):
            short_out(side, unit, pips // 3)
        return
    for _ in range(warhead.heads):
        native = shell.weapon.family == D20 and unit.kind.ship is not None
        points = ship_points(shell, pips, dice) if native else roll_points(shell, worth, dice)
        blow = Blow(
            shell.weapon.spec.harm, points, worth, dice.roll(rules.damage.stun), rules.damage.ducked
        )
        blow.heavy = True
        blow.from_ship = shell.weapon.spec.ship if native else None
        if native and shell.percent > 100:
            side.events.rare(("damaged", unit.id, "critical", "It has taken a critical hit."))
        if unit.prone and shell.struck is not unit:
            blow.on_people = rules.damage.prone_percent
            blow.stun = blow.stun * blow.on_people // 100
        if not unit.destroyed:
            harm(side, unit, blow, dice)


def _dodges_barrage(side: Knowledge, unit: Unit, shell: Shell, dice: Dice) -> bool:
    area = shell.area
    dx = unit.x - shell.x
    dy = unit.y - shell.y
    if area is None or area.outside(dx, dy) > 0 or not can_dodge(unit, side.turn):
        return False
    dodged = dodge(unit, barrage_difficulty(side.setup.rules.ordnance, _depth(shell, dx, dy)), dice)
    side.events.rare(("dodged", unit.id, "barrage", dodged))
    return dodged
