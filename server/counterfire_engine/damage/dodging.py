"""Getting out of the way of a missile, a barrage or a mine."""

from mypy_extensions import i64

from counterfire_engine.weapons.sixes import Wild
from counterfire_engine.world.dice import Dice
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import CLOAK, STEALTH
from counterfire_engine.world.unit import TANGLED, Unit


def can_dodge(unit: Unit, turn: i64) -> bool:
    """A vehicle must be under way; a person need only be on their feet."""
    if turn < unit.recovers_turn or unit.has(TANGLED, turn) or unit.towed_by or unit.prone:
        return False
    return unit.moved if unit.kind.vehicle else unit.kind.speed > 0


def obscured(setup: Setup, target: Unit, dice: Dice) -> bool:
    """Whether a cloak or a stealth screen turns a hit, of any family, into a miss."""
    if target.running & CLOAK:
        return dice.check(setup.rules.starships.cloak_miss)
    return target.running & STEALTH != 0 and dice.check(setup.rules.starships.stealth_miss)


def dodge(unit: Unit, difficulty: i64, dice: Dice) -> bool:
    odds = Wild(difficulty)
    odds.add("dodge", unit.kind.spec.crew.dodge)
    return odds.succeeds(dice.die)
