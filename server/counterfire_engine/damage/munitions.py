"""What shells do besides explode, and the fires and gas that they leave."""

from mypy_extensions import i64

from counterfire_engine.content.weapon_spec import MunitionSpec
from counterfire_engine.damage.harm import Blow, harm, stun, wound
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.dice import LINGERING, Dice
from counterfire_engine.world.geometry import clamp, within
from counterfire_engine.world.scar import GAS
from counterfire_engine.world.truth import World
from counterfire_engine.world.unit import (
    BURNING,
    CONDITIONS,
    FOAMED,
    POWER,
    RADAR,
    SHORTED,
    STATE,
    TANGLED,
    Unit,
)


def afflict(side: Knowledge, unit: Unit, munition: MunitionSpec, percent: i64, dice: Dice) -> None:
    """`percent` is how much of the effect reaches the unit."""
    points = dice.roll(munition.damage) * percent // 100
    turns = dice.roll(munition.turns) * percent // 100
    effect = munition.effect
    kind = unit.kind
    if effect == "shock" and not kind.spec.protection.insulated:
        harm(side, unit, Blow(points, 0, 0, 0), dice)
        electronic = kind.robot or kind.has_radar or kind.has_screen or kind.has_laser
        if electronic and not dice.check(side.setup.rules.damage.resistance):
            _give(side, unit, SHORTED, turns)
            unit.radar_on = unit.screen_on = False
            unit.news |= RADAR | STATE
    elif effect == "fire":
        harm(side, unit, Blow(points, 0, 0, side.setup.rules.damage.ducked), dice)
        _give(side, unit, BURNING, turns)
    elif effect == "stun" and _breathes(unit) and turns > 0:
        stun(unit, side.turn, turns)
        side.events.hit(unit.id, 0, 0, turns)
    elif effect == "tangle":
        _give(side, unit, TANGLED, turns)
    elif effect == "foam":
        _give(side, unit, FOAMED, turns)
        unit.conditions[BURNING] = 0
        unit.news |= STATE
    elif effect == "crush" and (unit.power > 0 or unit.screen_on):
        unit.power -= clamp(points, 0, unit.power)
        unit.screen_on = False
        unit.news |= POWER | STATE
        side.events.hit(unit.id, 0, 0, 0)
    if unit.refocus(side.turn):
        side.eyes_changed = True


def linger(world: World, side: Knowledge, unit: Unit) -> None:
    """One turn of burning, and of breathing gas."""
    burning = unit.has(BURNING, world.turn)
    gassed = unit.z == 0 and _in_gas(world, unit) and _breathes(unit)
    if not (burning or gassed):
        return
    rules = world.setup.rules.damage
    dice = world.secret.dice(LINGERING, unit.side, unit.id, world.turn, 0)
    burnt = dice.roll(rules.burning) if burning else 0
    choked = dice.roll(rules.gas) if gassed else 0
    structure = clamp(burnt if unit.kind.vehicle else 0, 0, unit.structure)
    stamina = clamp(choked if unit.kind.vehicle else burnt + choked, 0, unit.stamina)
    wound(unit, structure, stamina)
    side.events.hit(unit.id, structure, stamina, 0)
    if unit.destroyed:
        world.note_loss(unit, "fire" if burning and (unit.stamina or not gassed) else "gas")


def _give(side: Knowledge, unit: Unit, condition: i64, turns: i64) -> None:
    if turns > 0:
        unit.afflict(condition, side.turn + turns + 1)
        side.events.rare(("afflicted", unit.id, CONDITIONS[condition], unit.conditions[condition]))


def _breathes(unit: Unit) -> bool:
    return not unit.kind.robot and not unit.kind.spec.protection.closed


def _in_gas(world: World, unit: Unit) -> bool:
    radius = world.setup.scar_radii[GAS]
    return any(c.what == GAS and within(c.x - unit.x, c.y - unit.y, radius) for c in world.clouds)
