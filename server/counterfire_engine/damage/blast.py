"""Shells burst on whoever and whatever is there, friend or enemy."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.damage.conditions import give_condition
from counterfire_engine.damage.harm import Blow, harm, through_hull, through_screen
from counterfire_engine.damage.munitions import afflict
from counterfire_engine.damage.reach import Reach
from counterfire_engine.damage.surprise import ambush, answers, hush, unaware
from counterfire_engine.damage.warheads import detonate, pips_at, pips_on, roll_points, ship_points
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.ordnance import in_d10
from counterfire_engine.world.dice import BLAST, STRUCTURE, Dice
from counterfire_engine.world.geometry import CIRCLE, ONE, bearing, clamp, cosine, sine, within
from counterfire_engine.world.gunshot import Gunshot
from counterfire_engine.world.scar import RUBBLE
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import D20, MINES, SURFACE_MOUNT
from counterfire_engine.world.truth import Shell, World
from counterfire_engine.world.unit import BURNING, MOUNTS, Unit

_CLEAR: Final = 0
_SECONDARY: Final = 1
_IMMEDIATE: Final = 2


def blast_units(world: World, side: Knowledge, landed: list[Shell], reach: Reach) -> None:
    for unit in side.units:
        if not reach.holds(unit.x, unit.y):
            continue
        blasts: i64 = 0
        for shell in landed:
            area = _area(unit, shell)
            if area != _CLEAR and not world.fallen(unit):
                dice = world.secret.dice(BLAST, unit.side, unit.id, world.turn, blasts)
                _reach(world, side, unit, shell, area, dice)
                blasts += 1


def _reach(world: World, side: Knowledge, unit: Unit, shell: Shell, area: i64, dice: Dice) -> None:
    shot = shell.gunshot
    if unit.kind.minefield:
        _clear_mines(world, unit, shell, area, dice)
        return
    if shot is not None and not unit.destroyed and unaware(side, unit, shell):
        ambush(world, unit, shell, shot, dice)
        return
    if unit.hushed:
        answers(world, side, unit)
    side.note_burst(unit.x, unit.y)
    alive = not unit.destroyed
    if shot is not None:
        _shoot(side, unit, shot, dice)
    elif shell.pips:
        detonate(side, unit, shell, dice)
    else:
        _blast(side, unit, shell, area, dice)
    if alive and unit.destroyed:
        world.note_loss(unit, "shell", shell)


def _shoot(side: Knowledge, unit: Unit, shot: Gunshot, dice: Dice) -> None:
    worth: i64 = shot.power // side.setup.rules.firearms.power_a_die
    blow = Blow("ballistic", sum([dice.die(10) for _ in range(worth)]), worth, 0, 0)
    blow.heavy = True
    blow.gunshot = shot
    harm(side, unit, blow, dice)


def _clear_mines(world: World, field: Unit, shell: Shell, area: i64, dice: Dice) -> None:
    if shell.round.disarms:
        lifted: i64 = field.stamina * world.setup.rules.ordnance.disarm_percent // 100
        hush(world, field, lifted, shell)
    elif shell.round.explosive and area == _IMMEDIATE and shell.weapon.delivery != MINES:
        points = _points(world.setup, shell, pips_on(shell, field) if shell.pips else 0, dice)
        if field.kind.ship is not None:
            blow = Blow(shell.weapon.spec.harm, points, 0, 0, 0)
            if shell.weapon.family == D20:
                blow.points = ship_points(shell, pips_on(shell, field), dice)
                blow.from_ship = shell.weapon.spec.ship
            points = through_hull(world.setup.rules, field.kind.ship, blow)
        hush(world, field, points, shell)


def _points(setup: Setup, shell: Shell, pips: i64, dice: Dice) -> i64:
    """Against something that has no armour, and feels no shock."""
    warhead = shell.round.spec.warhead
    if warhead is None:
        return dice.roll(shell.weapon.spec.damage) * shell.round.spec.soft_percent // 100
    worth = in_d10(setup.rules.ordnance, pips * warhead.heads)
    return 0 if warhead.ion else roll_points(shell, worth, dice)


def _area(unit: Unit, shell: Shell) -> i64:
    if shell.struck is unit:
        return _SECONDARY if shell.grazed else _IMMEDIATE
    if shell.pips:
        return _IMMEDIATE if pips_on(shell, unit) else _CLEAR
    dx = unit.x - shell.x
    dy = unit.y - shell.y
    reach = shell.round.secondary
    if not within(dx, dy, reach) or reach == 0 or unit.z >= reach or shell.airborne or unit.absent:
        return _CLEAR
    if shell.round.cone:
        return _IMMEDIATE if _in_cone(shell, dx, dy) else _CLEAR
    return _IMMEDIATE if within(dx, dy, shell.round.blast) else _SECONDARY


def _in_cone(shell: Shell, dx: i64, dy: i64) -> bool:
    """A shaped charge goes off one blast radius short, and jets on along the line of fire."""
    line = bearing(shell.x - shell.from_x, shell.y - shell.from_y)
    short = shell.round.blast
    off = (
        bearing(dx + short * sine(line) // ONE, dy + short * cosine(line) // ONE) - line
    ) % CIRCLE
    half = shell.round.cone // 2
    return off <= half or off >= CIRCLE - half


def _blast(side: Knowledge, unit: Unit, shell: Shell, area: i64, dice: Dice) -> None:
    rules = side.setup.figures
    munition = shell.round
    percent: i64 = 100
    if unit.prone and area == _SECONDARY:
        return
    if unit.prone and not shell.automatic:
        if munition.spec.prone == "secondary":
            area = _SECONDARY
        else:
            percent = rules.prone_percent
    if not (munition.explosive or munition.strikes):
        afflict(side, unit, shell, percent if area == _IMMEDIATE else percent // 2, dice)
        return
    weapon = shell.weapon
    if area == _IMMEDIATE:
        points: i64 = 0
        for _ in range(shell.strength):
            points += dice.roll(weapon.damage)
        blow = Blow(weapon.harm, points, weapon.table_dice * shell.strength, 0, 0)
        blow.heavy = True
        if shell.round.explosive:
            blow.stun = dice.roll(rules.stun)
            blow.dodged = rules.ducked
    elif (secondary := weapon.spec.secondary) is not None:
        worth = 0 if unit.kind.closed else secondary.damage.dice
        blow = Blow(weapon.harm, dice.roll(secondary.damage), worth, 0, rules.dived)
        blow.stun = dice.roll(secondary.stun)
    else:
        return
    blow.automatic = shell.automatic
    blow.stun = blow.stun * percent // 100
    blow.on_people = percent * (i64(100) if unit.kind.robot else munition.soft_percent) // 100
    blow.armour = munition.armour_percent
    if shell.at_mount and shell.struck is unit and _wrecks_mount(side, unit, blow):
        return
    if harm(side, unit, blow, dice):
        give_condition(side, unit, BURNING, weapon.burn_turns)


def _wrecks_mount(side: Knowledge, unit: Unit, blow: Blow) -> bool:
    """A surface mount is outside the armour, but inside the screen."""
    for mount in unit.mounts:
        if mount.fitting.sign == SURFACE_MOUNT and not mount.wrecked:
            if through_screen(side, unit, blow):
                mount.wrecked = True
                unit.news |= MOUNTS
                text = f"Its {mount.weapon.title} is wrecked."
                side.events.rare(("damaged", unit.id, "mount", text))
            return True
    return False


def blast_structures(world: World, landed: list[Shell]) -> None:
    """Every structure that an explosive's immediate radius touches takes the full damage."""
    terrain = world.setup.terrain
    size = terrain.cell
    blasts: dict[int, int] = {}
    for shell in landed:
        if not shell.round.explosive or shell.airborne:
            continue
        reach = shell.round.blast
        if shell.pips:
            reach = reach * (shell.pips // 3) + (0 if shell.area is None else shell.area.reach())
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
                if not within(x - shell.x, y - shell.y, 0 if shell.round.cone else reach):
                    continue
                pips = pips_at(shell, x, y) if shell.pips else 0
                if shell.pips and not pips:
                    continue
                world.unsaved_cells.append(cell)
                blasts[cell] = blasts.get(cell, 0) + 1
                dice = world.secret.dice(STRUCTURE, 0, cell, world.turn, blasts[cell])
                damage = _points(world.setup, shell, pips, dice)
                lost = world.battered.pop(cell, 0) + damage
                if lost < points:
                    world.battered[cell] = lost
                else:
                    world.razed.add(cell)
                    world.scar(RUBBLE, terrain.middle(column), terrain.middle(row))
