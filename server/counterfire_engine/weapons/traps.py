"""What vehicles drop behind them, and what it does to those who follow."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim
from counterfire_engine.damage.conditions import give_condition
from counterfire_engine.damage.effects import control_check, lose_control
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.sensing.aftermath import reveal, watch_clearing
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.shells import in_the_air
from counterfire_engine.world.dice import TRAP, Dice
from counterfire_engine.world.geometry import distance, near_line, place_order, within
from counterfire_engine.world.scar import MINE, OIL, PAINT, SMOKESCREEN
from counterfire_engine.world.traits import MINES
from counterfire_engine.world.truth import Hidden, Shell, World, unit_key
from counterfire_engine.world.unit import BLINDED, GEAR, NO_CONTACT, PAINT_RUINED, PAINTED, Unit


def lay(world: World, tracker: Tracker, unit: Unit, aim: Aim) -> None:
    """Along this turn's track. Each goes in the middle of its cell, so as not to place the unit."""
    setup = world.setup
    terrain = setup.terrain
    weapon = aim.weapon
    dropped = weapon.rounds[aim.munition]
    count: i64 = weapon.spec.mines
    what = MINE if weapon.delivery == MINES else dropped.cloud
    tracker.knowledge.events.rare(("dropped", unit.id, dropped.name))
    for i in range(count):
        x, y = _along(unit, 2 * i + 1, 2 * count)
        x = terrain.middle(x // terrain.cell)
        y = terrain.middle(y // terrain.cell)
        if unit.z <= setup.rules.gunnery.mine_drop:
            hidden = world.scar(what, x, y)
            hidden.layer = unit_key(unit)
            hidden.weapon = weapon.index
            reveal(tracker, hidden)
        elif what == MINE:
            shell = Shell(unit.side, unit.id, weapon, aim.munition, NO_CONTACT)
            shell.x = x
            shell.y = y
            _burst(world, shell)


def spring_traps(world: World, trackers: list[Tracker]) -> None:
    """Vehicles that cross one mine in the same turn each take their chance with it."""
    traps = sorted([hidden for hidden in world.traps if not hidden.scar.gone(world.turn)], key=_key)
    burst: list[Hidden] = []
    for tracker in trackers:
        for unit in tracker.knowledge.units:
            if unit.moved and unit.kind.vehicle and not world.fallen(unit):
                trail = unit.trail()
                met = [hidden for hidden in traps if _enters(world, unit, trail, hidden)]
                if met:
                    burst += _spring(world, tracker.knowledge, unit, met)
    spent = [hidden for hidden in traps if hidden in burst]
    for hidden in spent:
        hidden.spent = True
    world.unsaved_scars += spent
    watch_clearing(world, trackers, spent)
    world.traps = [hidden for hidden in traps if not hidden.spent]


def _enters(world: World, unit: Unit, trail: list[tuple[i64, i64]], hidden: Hidden) -> bool:
    scar = hidden.scar
    radius = world.setup.scar_radii[scar.what]
    highest = world.setup.scar_heights[scar.what] if scar.what == SMOKESCREEN else 0
    if unit.z > highest or within(unit.last_x - scar.x, unit.last_y - scar.y, radius):
        return False
    for i in range(1, len(trail)):
        x0, y0 = trail[i - 1]
        x1, y1 = trail[i]
        if near_line(x0, y0, x1, y1, scar.x, scar.y, radius):
            return True
    return False


def _spring(world: World, side: Knowledge, unit: Unit, met: list[Hidden]) -> list[Hidden]:
    """Returns the mines that burst. They count as one hit."""
    rules = world.setup.rules
    dice = world.secret.dice(TRAP, unit.side, unit.id, world.turn, 0)
    kinds = [hidden.scar.what for hidden in met]
    if SMOKESCREEN in kinds:
        give_condition(side, unit, BLINDED, 1)
    if PAINT in kinds:
        give_condition(side, unit, PAINTED, rules.driving.scrub_turns)
        if unit.kind.spec.protection.reflective:
            unit.faults |= PAINT_RUINED
            unit.news |= GEAR
    if OIL in kinds:
        _slide(side, unit, dice)
    burst = [h for h in met if h.scar.what == MINE and dice.check(rules.gunnery.mine_chance)]
    if burst:
        first = burst[0]
        weapon = world.setup.weapons[first.weapon]
        shell = Shell(first.layer & 7, first.layer >> 3, weapon, 0, NO_CONTACT)
        shell.strike(unit)
        shell.strength = len(burst)
        _burst(world, shell)
    return burst


def _slide(side: Knowledge, unit: Unit, dice: Dice) -> None:
    movement = unit.kind.spec.movement
    if unit.kind.driven and not movement.hovers and unit.speed > unit.turn_speed:
        if not control_check(side, unit, movement.grip, dice):
            lose_control(side, unit, dice)


def _burst(world: World, shell: Shell) -> None:
    shell.from_x = shell.x
    shell.from_y = shell.y
    shell.flat = True
    shell.impact_turn = world.turn
    in_the_air(world, shell)


def _along(unit: Unit, part: i64, parts: i64) -> tuple[i64, i64]:
    trail = unit.trail()
    legs = [distance(b[0] - a[0], b[1] - a[1]) for a, b in zip(trail, trail[1:])]
    left: i64 = sum(legs) * part // parts
    for i, length in enumerate(legs):
        if left < length:
            x0, y0 = trail[i]
            x1, y1 = trail[i + 1]
            return x0 + (x1 - x0) * left // length, y0 + (y1 - y0) * left // length
        left -= length
    return unit.x, unit.y


def _key(hidden: Hidden) -> tuple[i64, i64, i64]:
    return place_order(hidden.scar.x, hidden.scar.y), hidden.scar.until, hidden.layer
