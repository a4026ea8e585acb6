"""Harm that a side does not learn of at once: to the unaware, and to its minefields.

A unit that dies of it stays in its side's picture, and goes through the motions of its plan there.
It senses nothing, and nothing meets it.
"""

from mypy_extensions import i64

from counterfire_engine.damage.harm import wound
from counterfire_engine.damage.wounds import stamina_lost
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.victory import destroyed, points_held
from counterfire_engine.world.dice import Dice
from counterfire_engine.world.gunshot import Gunshot
from counterfire_engine.world.truth import Hush, Shell, World
from counterfire_engine.world.unit import Unit


def unaware(side: Knowledge, unit: Unit, shell: Shell) -> bool:
    """People in the open, or a halted crew, on a side that expects no trouble."""
    if side.turn <= side.alert_until or shell.side == side.side or unit.kind.spec.protection.closed:
        return False
    if unit.kind.vehicle and (unit.moved or unit.z > 0 or unit.screen_on or _hitched(side, unit)):
        return False
    return not unit.fired


def ambush(world: World, unit: Unit, shell: Shell, shot: Gunshot, dice: Dice) -> None:
    rules = world.setup.rules
    stamina = unit.stamina - (world.hush_of(unit).lost if unit.hushed else 0)
    body: i64 = unit.kind.spec.crew.body * rules.surprise.body_percent // 100
    hush(
        world,
        unit,
        stamina_lost(rules.firearms, unit, stamina, shot, shot.power, body, dice),
        shell,
    )


def hush(world: World, unit: Unit, stamina: i64, shell: Shell) -> None:
    if not unit.hushed:
        unit.hushed = True
        world.hushes.append(Hush(unit, world.turn))
    record = world.hush_of(unit)
    if record.fatal():
        return
    record.lost += stamina
    record.x = unit.x
    record.y = unit.y
    if record.fatal():
        record.turn = world.turn
        world.note_loss(unit, "shell", shell)


def newly_fallen(world: World) -> list[Unit]:
    return [record.unit for record in world.hushes if record.fatal() and record.wreck == 0]


def answers(world: World, side: Knowledge, unit: Unit) -> bool:
    """A hushed unit is called on. If it lives, it reports what has happened to it."""
    record = world.hush_of(unit)
    if record.fatal():
        record.missed = True
        return False
    _close(world, side, record)
    wound(unit, 0, record.lost)
    side.events.hit(unit.id, 0, record.lost, 0)
    side.note_burst(unit.x, unit.y)
    return True


def call_hitched(world: World, side: Knowledge) -> None:
    """Before anyone moves, so that the dead neither tow nor ride."""
    for unit in [unit for unit in side.units if unit.hushed and _hitched(side, unit)]:
        if not answers(world, side, unit):
            _give_up(world, side, world.hush_of(unit), "answer")


def take_stock(world: World, side: Knowledge) -> None:
    """At the end of a turn, the wounded report and the dead may be missed."""
    fallen = [unit for unit in side.units if world.fallen(unit)]
    beaten = len(fallen) > 0 and destroyed(side, fallen)
    for unit in [unit for unit in side.units if unit.hushed]:
        record = world.hush_of(unit)
        crewed = not unit.kind.minefield
        if record.fatal():
            how = _how_found(world, side, record) or ("end" if beaten and crewed else "")
            if how:
                _give_up(world, side, record, how)
        elif crewed and (beaten or world.turn > record.turn):
            answers(world, side, unit)


def note_unearned(world: World, side: Knowledge) -> None:
    """The dead must seem to score, or the score would say that they are dead."""
    living = [unit for unit in side.units if not world.fallen(unit)]
    if len(living) < len(side.units):
        world.unearned[side.side] += points_held(side, side.units) - points_held(side, living)


def strike_off(world: World, side: Knowledge) -> None:
    """When a score is about to count, the side loses what the dead added, and misses them."""
    side.score -= world.unearned[side.side]
    world.unearned[side.side] = 0
    living = [unit for unit in side.units if not world.fallen(unit)]
    held = points_held(side, living)
    for unit in [unit for unit in side.units if unit not in living]:
        if points_held(side, [*living, unit]) > held:
            _give_up(world, side, world.hush_of(unit), "answer")


def tell_all(world: World, side: Knowledge) -> None:
    """The match is over."""
    for unit in [unit for unit in side.units if unit.hushed]:
        if world.fallen(unit):
            _give_up(world, side, world.hush_of(unit), "end")
        elif not unit.kind.minefield:
            answers(world, side, unit)


def _give_up(world: World, side: Knowledge, record: Hush, how: str) -> None:
    unit = record.unit
    if how in ("remains", "end"):
        unit.x = record.x
        unit.y = record.y
    _close(world, side, record)
    side.events.rare(("silent", unit.id, how))
    unit.destroyed = True


def _how_found(world: World, side: Knowledge, record: Hush) -> str:
    for hidden in world.scars:
        if hidden.number == record.wreck and not hidden.unseen_by >> side.side & 1:
            return "remains"
    if record.unit.kind.minefield:
        return "remains" if record.missed else ""
    if record.missed:
        return "answer"
    return "check" if world.turn % world.setup.rules.surprise.check_turns == 0 else ""


def _hitched(side: Knowledge, unit: Unit) -> bool:
    return unit.towed_by != 0 or any(other.towed_by == unit.id for other in side.units)


def _close(world: World, side: Knowledge, record: Hush) -> None:
    world.hushes.remove(record)
    record.unit.hushed = False
    side.eyes_changed = True
