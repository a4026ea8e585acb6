"""The vehicle damage table."""

from mypy_extensions import i64

from counterfire_engine.content.vehicle_spec import DamageTable, Result


def table_modifier(
    table: DamageTable, dice: i64, coats: i64, reflected: bool, chassis: i64, armour: i64 = 100
) -> i64:
    """What is added to the roll. `reflected` is a laser on reflective paint.

    `armour` is the percentage of the coats that count.
    """
    reflective: i64 = table.reflective if reflected else 0
    return dice - coats * table.per_coat * armour // 100 + reflective + chassis


def overload(table: DamageTable, points: i64) -> i64:
    """What these points add, in place of their dice, when a screen runs out of power on them."""
    return (points + table.overload_points - 1) // table.overload_points


def result_of(table: DamageTable, roll: i64, flying: bool) -> Result | None:
    found: Result | None = None
    best: i64 = 0
    for result in table.air if flying else table.ground:
        needed: i64 = result.roll
        if roll >= needed and (found is None or needed > best):
            found = result
            best = needed
    return found
