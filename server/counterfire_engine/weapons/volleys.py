"""A launcher, a bomb rack or a ship's gun lets go. The roll is made now, and kept."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim
from counterfire_engine.knowledge.picture import Flight
from counterfire_engine.sensing.gunsight import sighted
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.arrival import arrive
from counterfire_engine.weapons.missile_flight import steady_speed
from counterfire_engine.weapons.missiles import new_missile, send
from counterfire_engine.weapons.odds import Odds
from counterfire_engine.weapons.ordnance import autofire_missiles, volley_step, warhead_damage
from counterfire_engine.weapons.shells import report
from counterfire_engine.weapons.sixes import Wild
from counterfire_engine.weapons.twenties import Twenty
from counterfire_engine.world.dice import SHOT
from counterfire_engine.world.traits import GUN, MISSILE
from counterfire_engine.world.truth import Missile, World
from counterfire_engine.world.unit import NO_CONTACT, Unit


def release(world: World, trackers: list[Tracker], gun: Unit, aim: Aim) -> None:
    """Autofire lowers the aim's rounds to those that it uses."""
    side = trackers[gun.side].knowledge
    launcher = gun.mounts[aim.mission.mount].fitting.spec.launcher
    volley = launcher.volley
    singly = volley in ("single", "rapid")
    odds = aim.odds
    together = _rolls_together(gun, aim)
    for index in range((aim.rounds if singly else 1) * together * _attacks(gun, aim)):
        which = index << 8 | aim.mission.mount
        if index and index % together == 0 and aim.weapon.delivery == GUN:
            odds.add("further attack", world.setup.rules.starships.further_attack)
        success = odds.succeeds(world.secret.dice(SHOT, gun.side, gun.id, world.turn, which).die)
        if aim.known:
            side.events.ready(odds.event(gun.id, "shot", world.turn, success))
        missile = new_missile(gun, aim)
        margin = _keep_roll(missile, odds)
        if volley == "autofire":
            aim.rounds = autofire_missiles(margin, aim.rounds)
        missile.count = 1 if singly else aim.rounds
        missile.committed = volley == "committed"
        missile.pips = warhead_damage(gun.mounts[aim.mission.mount], aim.mission, missile.count)
        missile.step = volley_step(launcher)
        missile.area = aim.area
        missile.scatter = aim.band.scatter
        if aim.weapon.delivery != MISSILE:
            _at_once(world, trackers, gun, aim, missile, which)
        else:
            missile.speed = steady_speed(world.setup, aim.weapon)
            missile.range = aim.weapon.direct_range
            send(world, side, missile, aim)
    report(world, gun, aim.weapon)


def _keep_roll(missile: Missile, odds: Odds) -> i64:
    """Returns the margin by which it succeeded, as far as the side knows."""
    if isinstance(odds, Twenty):
        missile.odds = odds.total
        missile.natural = odds.rolled
        missile.confirming = odds.confirming
        missile.difficulty = odds.threat
        return odds.rolled + odds.total - odds.defense
    assert isinstance(odds, Wild)
    missile.odds = odds.rolled
    missile.difficulty = odds.difficulty
    return odds.rolled - odds.difficulty


def _rolls_together(gun: Unit, aim: Aim) -> i64:
    """A variable link that is split makes a roll for each part."""
    return gun.mounts[aim.mission.mount].fitting.spec.array.barrels // aim.mission.group


def _attacks(gun: Unit, aim: Aim) -> i64:
    """A gunner's further attacks need a weapon that fires fast enough."""
    weapon = aim.weapon.spec.ship
    if weapon is None or weapon.rate == "single" or aim.area is not None or gun.kind.ship is None:
        return 1
    return gun.kind.ship.attacks if aim.weapon.delivery == GUN else 1


def _at_once(
    world: World, trackers: list[Tracker], gun: Unit, aim: Aim, shot: Missile, which: i64
) -> None:
    """Bombs, beams and slugs arrive on the turn that they leave."""
    tracker = trackers[gun.side]
    shot.to_z = 1 if aim.airborne else 0
    shot.number = -1 - which  # it is never in the air at a turn's end, so this only keys its dice
    target = None if aim.contact == NO_CONTACT else sighted(world, tracker, gun, aim)
    arrive(world, trackers, shot, target)
    flight = Flight(True, gun.id, aim.x, aim.y, world.turn)
    flight.chance = aim.odds.chance()
    flight.mount = aim.mission.mount
    tracker.knowledge.add_flight(flight)
