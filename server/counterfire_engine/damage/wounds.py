"""What a bullet does to a person."""

from mypy_extensions import i64

from counterfire_engine.content.infantry_spec import FirearmRules
from counterfire_engine.weapons.firearms import boxes_filled
from counterfire_engine.weapons.sixes import Pool
from counterfire_engine.world.dice import Dice
from counterfire_engine.world.gunshot import Gunshot
from counterfire_engine.world.unit import Unit


def resisting_target(rules: FirearmRules, power: i64, vest: i64, armour_percent: i64) -> i64:
    return max(power - vest * armour_percent // 100, rules.least_target)


def staged(rules: FirearmRules, level: i64, net: i64) -> i64:
    """The level of the wound, after `net` successes. Below 0 there is none."""
    steps: i64 = rules.successes_a_level
    return min(level + (net // steps if net > 0 else -(-net // steps)), 3)


def stamina_lost(
    rules: FirearmRules, unit: Unit, stamina: i64, shot: Gunshot, power: i64, body: i64, dice: Dice
) -> i64:
    """Of the `stamina` that it has left, resisting with `body` dice."""
    resistance = Pool(body, rules.least_target)
    vest: i64 = unit.kind.spec.protection.vest
    resistance.add("power", resisting_target(rules, power, vest, shot.armour))
    resistance.succeeds(dice.die)
    level = staged(rules, shot.level, shot.successes - resistance.successes())
    if level < 0:
        return 0
    full = unit.kind.stamina
    boxes: i64 = rules.boxes[-1]
    left = max(boxes - boxes_filled(rules, stamina, full) - rules.boxes[level], 0)
    return stamina - min(full * left // boxes, stamina)
