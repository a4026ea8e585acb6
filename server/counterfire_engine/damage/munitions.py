"""What shells do besides explode, and the fires and gas that they leave."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.damage.conditions import give_condition
from counterfire_engine.damage.harm import Blow, harm, stun, through_screen, wound
from counterfire_engine.damage.surprise import answers
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.dice import LINGERING, Dice
from counterfire_engine.world.geometry import clamp, within
from counterfire_engine.world.scar import GAS
from counterfire_engine.world.traits import POWERED
from counterfire_engine.world.truth import Shell, World
from counterfire_engine.world.unit import (
    BLINDED,
    BURNING,
    FOAMED,
    GEAR,
    POWER,
    RADAR,
    SHORTED,
    STATE,
    TANGLED,
    Unit,
)

_HARMS: Final = {"shock": "electrical", "fire": "flame", "stun": "sonic"}


def afflict(side: Knowledge, unit: Unit, shell: Shell, percent: i64, dice: Dice) -> None:
    """`percent` is how much of the effect reaches the unit."""
    munition = shell.round.spec
    points = dice.roll(munition.damage) * percent // 100
    turns = dice.roll(munition.turns) * percent // 100
    effect = munition.effect
    kind = unit.kind
    blow = Blow(_HARMS.get(effect, ""), points, munition.damage.dice or munition.turns.dice, 0, 0)
    blow.automatic = shell.automatic
    if effect == "shock" and not kind.spec.protection.insulated:
        through = harm(side, unit, blow, dice)
        if through and is_electronic(unit) and not dice.check(side.setup.rules.damage.resistance):
            short_out(side, unit, turns)
    elif effect == "fire":
        blow.dodged = side.setup.rules.damage.ducked
        if harm(side, unit, blow, dice):
            give_condition(side, unit, BURNING, turns)
    elif effect == "dazzle":
        gear = side.setup.rules.gear
        near = within(shell.from_x - unit.x, shell.from_y - unit.y, gear.dazzle_range)
        give_condition(side, unit, BLINDED, turns if near else turns - gear.dazzle_less)
    elif effect == "stun" and _breathes(unit) and turns > 0 and through_screen(side, unit, blow):
        stun(unit, side.turn, turns)
        side.events.hit(unit.id, 0, 0, turns)
    elif effect == "tangle":
        give_condition(side, unit, TANGLED, turns)
    elif effect == "foam":
        give_condition(side, unit, FOAMED, turns)
        unit.conditions[BURNING] = 0
        unit.news |= STATE
    elif effect == "crush" and (unit.power > 0 or unit.screen_on):
        unit.power -= clamp(points, 0, unit.power)
        unit.screen_on = False
        unit.news |= POWER | STATE
        side.events.hit(unit.id, 0, 0, 0)


def is_electronic(unit: Unit) -> bool:
    kind = unit.kind
    return kind.robot or kind.has_laser or kind.has_radar or kind.spec.power > 0


def short_out(side: Knowledge, unit: Unit, turns: i64) -> None:
    give_condition(side, unit, SHORTED, turns)
    unit.radar_on = unit.screen_on = False
    unit.running &= ~POWERED
    unit.news |= RADAR | STATE | GEAR


def linger(world: World, side: Knowledge, unit: Unit) -> None:
    """One turn of burning, and of breathing gas."""
    burning = unit.has(BURNING, world.turn)
    gassed = unit.z == 0 and not unit.absent and _in_gas(world, unit) and _breathes(unit)
    if unit.destroyed or not (burning or gassed) or world.fallen(unit):
        return
    if unit.hushed:
        answers(world, side, unit)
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


def _breathes(unit: Unit) -> bool:
    return not unit.kind.robot and not unit.kind.closed


def _in_gas(world: World, unit: Unit) -> bool:
    radius = world.setup.scar_radii[GAS]
    return any(c.what == GAS and within(c.x - unit.x, c.y - unit.y, radius) for c in world.clouds)
