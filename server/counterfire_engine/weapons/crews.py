"""A gun with too few hands is slower, and less sure."""

from mypy_extensions import i64

from counterfire_engine.world.traits import Weapon
from counterfire_engine.world.unit import Unit


def _missing(gun: Unit, weapon: Weapon) -> i64:
    """Wounds take hands away in proportion."""
    full = gun.kind.stamina
    hands = (gun.force.crew * gun.stamina + full - 1) // full + gun.kind.extra_hands
    return max(weapon.crew - hands, 0)


def thirds_short(gun: Unit, weapon: Weapon) -> i64:
    return (3 * _missing(gun, weapon) + weapon.crew - 1) // weapon.crew


def reload_turns(gun: Unit, weapon: Weapon) -> i64:
    needed = weapon.crew
    return (weapon.reload_turns * (needed + _missing(gun, weapon)) + needed - 1) // needed
