"""Harm that a side does not learn of at once: to the unaware, and to its minefields.

A unit that dies of it stays in its side's picture, and goes through the motions of its plan there.
It senses nothing, and nothing meets it.
"""

from mypy_extensions import i64

from counterfire_engine.damage.harm import wound
from counterfire_engine.damage.wounds import stamina_lost
from counterfire_engine.knowledge.picture import Knowledge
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


def take_stock(world: World, side: Knowledge, ending: bool) -> bool:
    """At the end of a turn. Returns whether the side has found that a unit of its own is dead."""
    found = False
    for unit in [unit for unit in side.units if unit.hushed]:
        record = world.hush_of(unit)
        if not record.fatal():
            if not unit.kind.minefield and (ending or world.turn > record.turn):
                answers(world, side, unit)
            continue
        how = _how_found(world, side, record) or ("end" if ending else "")
        if how in ("remains", "end"):
            unit.x = record.x
            unit.y = record.y
        if how:
            _close(world, side, record)
            side.events.rare(("silent", unit.id, how))
            unit.destroyed = found = True
    return found


def _how_found(world: World, side: Knowledge, record: Hush) -> str:
    for hidden in world.scars:
        if hidden.number == record.wreck and not hidden.unseen_by >> side.side & 1:
            return "remains"
    if record.unit.kind.minefield:
        return ""
    if record.missed or _hitched(side, record.unit):
        return "answer"
    return "check" if world.turn % world.setup.rules.surprise.check_turns == 0 else ""


def _hitched(side: Knowledge, unit: Unit) -> bool:
    return unit.towed_by != 0 or any(other.towed_by == unit.id for other in side.units)


def _close(world: World, side: Knowledge, record: Hush) -> None:
    world.hushes.remove(record)
    record.unit.hushed = False
    side.eyes_changed = True
