"""A round leaves the gun, and comes down."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim, allow_for_crew
from counterfire_engine.sensing.gunsight import first_in_line, sighted
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.direct import HARD, Exposure, cover_at, direct_odds
from counterfire_engine.weapons.odds import Odds
from counterfire_engine.world.dice import SHOT, Dice
from counterfire_engine.world.geometry import CIRCLE, ONE, bearing, cosine, place_order, sine
from counterfire_engine.world.traits import NO_CLOUD
from counterfire_engine.world.truth import Shell, World, unit_key
from counterfire_engine.world.unit import NO_CONTACT, Unit


def launch(world: World, tracker: Tracker, gun: Unit, aim: Aim) -> Shell:
    """Roll for the round. From here on it lands, whatever becomes of gun, spotter or target."""
    shell = Shell(gun.side, gun.id, aim.weapon, aim.munition, aim.contact)
    shell.from_x = gun.x
    shell.from_y = gun.y
    shell.x = aim.x
    shell.y = aim.y
    shell.impact_turn = aim.impact_turn
    dice = world.secret.dice(SHOT, gun.side, gun.id, world.turn, 0)
    if aim.direct:
        _fire_directly(world, tracker, gun, aim, shell, dice)
    elif not _roll(world, gun, aim.odds, shell, dice):
        _scatter(world, aim, shell, dice)
    world.shells.append(shell)
    _report(world, gun, aim.weapon.sound)
    if world.setup.has_seismic_posts:
        _report(world, gun, world.setup.tremor)
    target = None if aim.contact == NO_CONTACT else aim.contact
    world.facts.append(
        ("shell", world.turn, gun.side, gun.id, shell.x, shell.y, shell.impact_turn, target)
    )
    return shell


def _report(world: World, gun: Unit, kind: i64) -> None:
    sound = world.sound(kind, gun.x, gun.y, world.others(gun.side))
    sound.gunfire = True
    sound.gun = unit_key(gun)


def land(world: World) -> list[Shell]:
    """Take this turn's shells out of the air, in an order that favours no side."""
    landed = [shell for shell in world.shells if shell.impact_turn == world.turn]
    if landed:
        world.shells = [shell for shell in world.shells if shell.impact_turn != world.turn]
        landed.sort(key=_by_place)
    return landed


def _fire_directly(
    world: World, tracker: Tracker, gun: Unit, aim: Aim, shell: Shell, dice: Dice
) -> None:
    shell.airborne = aim.airborne
    shell.flat = True
    solid = shell.round.cloud == NO_CLOUD  # a cloud forms at its place, whatever is on the way
    odds = aim.odds
    target = None if aim.contact == NO_CONTACT else sighted(world, tracker, gun, aim.contact)
    if target is not None:
        cover = cover_at(world.setup.terrain, world.razed, target.x, target.y)
        if target.prone or target.kind.shield:
            cover = HARD
        odds = direct_odds(
            world.setup.rules, gun, aim.band, Exposure(target.moved, cover, aim.airborne)
        )
        allow_for_crew(world.setup, gun, aim.weapon, odds)
    lost = aim.contact != NO_CONTACT and target is None
    if lost or not _roll(world, gun, odds, shell, dice):
        _scatter(world, aim, shell, dice)
        near = not lost and odds.rolled <= odds.chance() + world.setup.rules.anti_air.near_miss
        if aim.airborne and near:
            shell.struck = target
            shell.grazed = True
    elif solid:
        shell.struck = target
        if target is not None:
            shell.x = target.x
            shell.y = target.y
    between = first_in_line(world, gun, shell.x, shell.y) if solid and not aim.airborne else None
    if between is not None:
        shell.struck = between
        shell.x = between.x
        shell.y = between.y


def _roll(world: World, gun: Unit, odds: Odds, shell: Shell, dice: Dice) -> bool:
    success = odds.succeeds(dice.die)
    shell.automatic = odds.automatic()
    shell.roll = odds.event(gun.id, "shot", world.turn, success)
    return success


def _scatter(world: World, aim: Aim, shell: Shell, dice: Dice) -> None:
    direction = bearing(aim.x - shell.from_x, aim.y - shell.from_y) + dice.die(CIRCLE)
    miss: i64 = dice.roll(world.setup.rules.artillery.scatter_roll) * aim.band.scatter
    shell.x += miss * sine(direction) // ONE
    shell.y += miss * cosine(direction) // ONE


def _by_place(shell: Shell) -> i64:
    return place_order(shell.x, shell.y) << 14 | shell.weapon.index << 4 | shell.munition
