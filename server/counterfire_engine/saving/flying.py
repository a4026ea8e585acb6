"""Saves and loads what is on its way: shells, missiles, sounds, and news of harm."""

from librt.strings import BytesWriter

from counterfire_engine.saving.numbers import Reader, put, put_bytes, put_flag, put_wide
from counterfire_engine.world.area import Area
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import CHARGE
from counterfire_engine.world.truth import Bearing, Hush, Missile, Shell, Sound, World, unit_key


def save_shell(out: BytesWriter, shell: Shell) -> None:
    put(out, shell.side)
    put(out, shell.gun)
    put(out, shell.weapon.index)
    put(out, shell.munition)
    put(out, shell.contact)
    put_flag(out, shell.automatic)
    put_bytes(out, shell.roll)
    put_wide(out, shell.from_x)
    put_wide(out, shell.from_y)
    put_wide(out, shell.x)
    put_wide(out, shell.y)
    put(out, shell.impact_turn)
    put(out, shell.tracked_by)


def load_shell(read: Reader, setup: Setup) -> Shell:
    shell = Shell(
        read.number(), read.number(), setup.weapons[read.number()], read.number(), read.number()
    )
    shell.automatic = read.flag()
    shell.roll = read.data()
    shell.from_x = read.wide()
    shell.from_y = read.wide()
    shell.x = read.wide()
    shell.y = read.wide()
    shell.impact_turn = read.number()
    shell.tracked_by = read.number()
    shell.flat = shell.weapon.delivery == CHARGE
    return shell


def save_missile(out: BytesWriter, missile: Missile) -> None:
    put(out, missile.side)
    put(out, missile.number)
    put(out, missile.gun)
    put(out, missile.weapon.index)
    put(out, missile.contact)
    put(out, missile.odds)
    put(out, missile.from_x)
    put(out, missile.from_y)
    put(out, missile.x)
    put(out, missile.y)
    put(out, missile.z)
    put(out, missile.to_x)
    put(out, missile.to_y)
    put(out, missile.to_z)
    put(out, missile.heading)
    put(out, missile.speed)
    put(out, missile.flown)
    put(out, missile.tracked_by)
    put(out, missile.munition)
    put(out, missile.range)
    put(out, missile.difficulty)
    put(out, missile.scatter)
    put(out, missile.count)
    put(out, missile.pips)
    put(out, missile.step)
    put(out, missile.natural)
    put(out, missile.confirming)
    put_flag(out, missile.committed)
    area = missile.area
    put_flag(out, area is not None)
    if area is not None:
        for figure in (area.heading, area.width, area.length, area.space):
            put(out, figure)


def load_missile(read: Reader, setup: Setup) -> Missile:
    missile = Missile(
        read.number(), read.number(), read.number(), setup.weapons[read.number()], read.number()
    )
    missile.odds = read.number()
    missile.from_x = read.number()
    missile.from_y = read.number()
    missile.x = read.number()
    missile.y = read.number()
    missile.z = read.number()
    missile.to_x = read.number()
    missile.to_y = read.number()
    missile.to_z = read.number()
    missile.heading = read.number()
    missile.speed = read.number()
    missile.flown = read.number()
    missile.tracked_by = read.number()
    missile.munition = read.number()
    missile.range = read.number()
    missile.difficulty = read.number()
    missile.scatter = read.number()
    missile.count = read.number()
    missile.pips = read.number()
    missile.step = read.number()
    missile.natural = read.number()
    missile.confirming = read.number()
    missile.committed = read.flag()
    if read.flag():
        missile.area = Area(read.number(), read.number(), read.number(), read.number())
    return missile


def save_sound(out: BytesWriter, sound: Sound) -> None:
    put(out, sound.kind)
    put_wide(out, sound.x)
    put_wide(out, sound.y)
    put(out, sound.turn)
    put(out, sound.awaited_by)
    put(out, sound.source)
    put_flag(out, sound.gunfire)
    put(out, sound.gun)
    put(out, sound.hearing)
    put(out, len(sound.bearings))
    for bearing in sound.bearings:
        put(out, bearing.side)
        put_wide(out, bearing.x)
        put_wide(out, bearing.y)
        put_wide(out, bearing.angle)
        put(out, bearing.error)


def load_sound(read: Reader) -> Sound:
    sound = Sound(read.number(), read.wide(), read.wide(), read.number(), read.number())
    sound.source = read.number()
    sound.gunfire = read.flag()
    sound.gun = read.number()
    sound.hearing = read.number()
    sound.bearings = [
        Bearing(read.number(), read.wide(), read.wide(), read.wide(), read.number())
        for _ in range(read.number())
    ]
    return sound


def save_hushes(out: BytesWriter, world: World) -> None:
    put(out, len(world.hushes))
    for hush in world.hushes:
        put(out, unit_key(hush.unit))
        put(out, hush.turn)
        put(out, hush.lost)
        put(out, hush.x)
        put(out, hush.y)
        put(out, hush.wreck)
    for points in world.unearned:
        put(out, points)


def load_hushes(read: Reader, world: World) -> None:
    """Once the units are loaded."""
    for hush in world.hushes:
        hush.unit.hushed = False
    world.hushes = []
    for _ in range(read.number()):
        key = read.number()
        unit = next(unit for unit in world.forces[key & 7] if unit_key(unit) == key)
        unit.hushed = True
        hush = Hush(unit, read.number())
        hush.lost = read.number()
        hush.x = read.number()
        hush.y = read.number()
        hush.wreck = read.number()
        world.hushes.append(hush)
    for side in range(len(world.unearned)):
        world.unearned[side] = read.number()
