"""Shells burst on whoever and whatever is there, friend or enemy."""

from mypy_extensions import i64

from counterfire_engine.damage.harm import Blow, strike
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.dice import BLAST, STRUCTURE
from counterfire_engine.world.geometry import clamp, within
from counterfire_engine.world.scar import RUBBLE
from counterfire_engine.world.truth import Shell, World
from counterfire_engine.world.unit import Unit


def blast_units(world: World, side: Knowledge, landed: list[Shell]) -> None:
    for unit in side.units:
        blasts: i64 = 0
        for shell in landed:
            if within(shell.x - unit.x, shell.y - unit.y, shell.weapon.secondary):
                structure, stamina, stun = _blast(world, unit, shell, blasts)
                blasts += 1
                side.events.hit(unit.id, structure, stamina, stun)


def _blast(world: World, unit: Unit, shell: Shell, index: i64) -> tuple[i64, i64, i64]:
    dice = world.secret.dice(BLAST, unit.side, unit.id, world.turn, index)
    rules = world.setup.rules.damage
    spec = shell.weapon.spec
    if within(shell.x - unit.x, shell.y - unit.y, shell.weapon.blast):
        blow = Blow(dice.roll(spec.damage), spec.table_dice, dice.roll(rules.stun), rules.ducked)
    else:
        secondary = spec.secondary
        blow = Blow(dice.roll(secondary.damage), 0, dice.roll(secondary.stun), rules.dived)
    return strike(unit, blow, dice, rules, world.turn)


def blast_structures(world: World, landed: list[Shell]) -> None:
    """Every structure that an immediate radius touches takes the full damage."""
    terrain = world.setup.terrain
    size = terrain.cell
    blasts: dict[int, int] = {}
    for shell in landed:
        reach = shell.weapon.blast
        first = terrain.cell_at(shell.x - reach, shell.y - reach)
        last = terrain.cell_at(shell.x + reach, shell.y + reach)
        for row in range(first // terrain.width, last // terrain.width + 1):
            for column in range(first % terrain.width, last % terrain.width + 1):
                cell = row * terrain.width + column
                points = terrain.structure[terrain.ground[cell]]
                if points == 0 or cell in world.razed:
                    continue
                x = clamp(shell.x, column * size, column * size + size)
                y = clamp(shell.y, row * size, row * size + size)
                if not within(x - shell.x, y - shell.y, reach):
                    continue
                world.unsaved_damage = True
                blasts[cell] = blasts.get(cell, 0) + 1
                dice = world.secret.dice(STRUCTURE, 0, cell, world.turn, blasts[cell])
                lost = world.battered.pop(cell, 0) + dice.roll(shell.weapon.spec.damage)
                if lost < points:
                    world.battered[cell] = lost
                else:
                    world.razed.add(cell)
                    world.scar(RUBBLE, terrain.middle(column), terrain.middle(row))
