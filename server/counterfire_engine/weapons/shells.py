"""A round leaves the gun, and comes down."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim
from counterfire_engine.damage.dodging import obscured
from counterfire_engine.sensing.gunsight import first_in_line, sighted, taken_for
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.direct import HARD, Exposure, cover_at, direct_odds
from counterfire_engine.weapons.odds import Odds
from counterfire_engine.weapons.sixes import Pool
from counterfire_engine.world.dice import SHOT, Dice
from counterfire_engine.world.geometry import CIRCLE, bearing, distance, onward, place_order
from counterfire_engine.world.gunshot import Gunshot
from counterfire_engine.world.traits import CHARGE, DODGING, NO_CLOUD, NO_SOUND, POOL, Weapon
from counterfire_engine.world.truth import Crack, Shell, Sound, World, unit_key
from counterfire_engine.world.unit import NO_CONTACT, Unit


def launch(world: World, tracker: Tracker, gun: Unit, aim: Aim, index: i64) -> Shell:
    """Roll for the round. From here on it lands, whatever becomes of gun, spotter or target.

    `index` counts the rounds of a salvo.
    """
    shell = Shell(gun.side, gun.id, aim.weapon, aim.munition, aim.contact)
    shell.from_x = gun.x
    shell.from_y = gun.y
    shell.x = aim.x
    shell.y = aim.y
    shell.impact_turn = aim.impact_turn
    dice = world.secret.dice(SHOT, gun.side, gun.id, world.turn, index << 8 | aim.mission.mount)
    if aim.direct:
        _fire_directly(world, tracker, gun, aim, shell, dice)
    elif not _roll(world, gun, aim.odds, shell, dice):
        scatter(world, aim.band.scatter, shell, dice)
    in_the_air(world, shell)
    if aim.gunshot is not None:
        _report_gunshot(world, gun, shell, aim.gunshot)
    elif index == 0:
        report(world, gun, aim.weapon)
    return shell


def in_the_air(world: World, shell: Shell) -> None:
    world.shells.append(shell)
    target = None if shell.contact == NO_CONTACT else shell.contact
    x, y, delivery = shell.x, shell.y, shell.weapon.delivery_name
    world.facts.append(
        ("shell", world.turn, shell.side, shell.gun, x, y, shell.impact_turn, target, delivery)
    )


def report(world: World, gun: Unit, weapon: Weapon) -> None:
    """The sound of a shot, and the tremor of one that shakes the ground."""
    if weapon.sound != NO_SOUND:
        _sound(world, gun, weapon.sound)
        if world.has_seismic_posts and weapon.rounds[0].bursts and gun.z == 0:
            _sound(world, gun, world.setup.tremor)


def _report_gunshot(world: World, gun: Unit, shell: Shell, shot: Gunshot) -> None:
    """Muzzle blast, the action and the bullet's crack are three sounds."""
    kinds = list(world.setup.rules.sound.audible)
    if shot.cracks:
        world.cracks.append(Crack(shell, shot.hearing))
    if shot.repeats:
        return
    _sound(world, gun, kinds.index(shot.sound)).hearing = shot.hearing
    if shot.clatters:
        _sound(world, gun, kinds.index("action")).hearing = shot.hearing


def _sound(world: World, gun: Unit, kind: i64) -> Sound:
    sound = world.sound(kind, gun.x, gun.y, world.others(gun.side))
    # Ranging is for guns that stay put: a running fight would only litter the map with fixes.
    sound.gunfire = not gun.moved and gun.z == 0
    sound.source = i64(0) if sound.gunfire else unit_key(gun)
    sound.gun = unit_key(gun)
    return sound


def land(world: World) -> list[Shell]:
    """Take this turn's shells out of the air, in an order that favours no side."""
    landed = [shell for shell in world.shells if shell.impact_turn == world.turn]
    if landed:
        world.shells = [shell for shell in world.shells if shell.impact_turn != world.turn]
    if len(landed) > 1:
        if any(shell.pips != 0 for shell in landed):  # one weapon's rounds can then differ
            landed.sort(key=_by_force)
        landed.sort(key=_by_place)
    return landed


def _fire_directly(
    world: World, tracker: Tracker, gun: Unit, aim: Aim, shell: Shell, dice: Dice
) -> None:
    rules = world.setup.rules
    shell.airborne = aim.airborne
    shell.flat = True
    shell.strength = aim.power or 1
    shell.gunshot = aim.gunshot
    if aim.weapon.delivery == CHARGE:
        return
    solid = shell.round.cloud == NO_CLOUD  # a cloud forms at its place, whatever is on the way
    odds = aim.odds
    target = None if aim.contact == NO_CONTACT else sighted(world, tracker, gun, aim)
    if target is not None:
        shape = taken_for(tracker, target, aim.contact)
        odds = direct_odds(world.setup, gun, aim.weapon, aim.band, _exposure(world, shape, aim))
        for name, value in aim.handicaps:
            odds.add(name, value)
    lost = aim.contact != NO_CONTACT and target is None
    if lost or not _roll(world, gun, odds, shell, dice):
        scatter(world, aim.band.scatter, shell, dice)
        near = not lost and odds.rolled <= odds.chance() + rules.anti_air.near_miss
        if aim.airborne and near and aim.weapon.bands:
            shell.struck = target
            shell.grazed = True
    elif target is not None and obscured(world.setup, target, dice):
        scatter(world, aim.band.scatter, shell, dice)
    elif solid and target is not None:
        shell.strike(target)
        shell.at_mount = aim.mission.at_mount
        if aim.gunshot is not None and isinstance(odds, Pool):
            aim.gunshot.successes = odds.successes()
    contact = tracker.knowledge.contact(aim.contact)
    if contact is not None and not contact.in_sight():
        shell.roll = b""  # its modifiers would say how a mere blip stands
    level = solid and not shell.round.harmless and not aim.airborne and gun.z == 0
    between = first_in_line(world, tracker, gun, shell.x, shell.y) if level else None
    # A bullet strays so little that a miss often passes as near to its target as that.
    if between is not None and not (between is target and aim.gunshot is not None):
        if shell.gunshot is not None and not tracker.knows(between):
            shell.unhindered = _as_it_stands(shell)
        shell.strike(between)
        shell.at_mount = False


def _as_it_stands(shell: Shell) -> Shell:
    copy = Shell(shell.side, shell.gun, shell.weapon, shell.munition, shell.contact)
    copy.x = shell.x
    copy.y = shell.y
    copy.struck = shell.struck
    return copy


def _exposure(world: World, target: Unit, aim: Aim) -> Exposure:
    cover = cover_at(world.setup.terrain, world.razed, target.x, target.y)
    if target.kind.shield or (target.prone and aim.weapon.family != POOL):
        cover = HARD
    exposure = Exposure(target.moved, cover, aim.airborne)
    exposure.dodging = target.moved and target.running & DODGING != 0
    went = distance(target.x - target.last_x, target.y - target.last_y)
    exposure.walking = went <= world.setup.walk
    return exposure


def blow_back(world: World, gun: Unit, aim: Aim) -> None:
    """The vehicle drives into its own flame."""
    shell = Shell(gun.side, gun.id, aim.weapon, aim.munition, NO_CONTACT)
    shell.strike(gun)
    shell.flat = True
    shell.impact_turn = world.turn
    in_the_air(world, shell)


def _roll(world: World, gun: Unit, odds: Odds, shell: Shell, dice: Dice) -> bool:
    success = odds.succeeds(dice.die)
    shell.automatic = odds.automatic()
    shell.roll = odds.event(gun.id, "shot", world.turn, success)
    return success


def scatter(world: World, spread: i64, shell: Shell, dice: Dice) -> None:
    direction = bearing(shell.x - shell.from_x, shell.y - shell.from_y) + dice.die(CIRCLE)
    miss: i64 = dice.roll(world.setup.figures.scatter_roll) * spread
    shell.x, shell.y = onward(shell.x, shell.y, direction, miss)


def _by_force(shell: Shell) -> tuple[i64, i64, i64]:
    return shell.pips, shell.percent, shell.count


def _by_place(shell: Shell) -> i64:
    return place_order(shell.x, shell.y) << 14 | shell.weapon.index << 4 | shell.munition
