"""A launcher or a bomb rack lets go. The roll is made now, and kept for the whole flight."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim
from counterfire_engine.knowledge.picture import Flight
from counterfire_engine.sensing.gunsight import sighted
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.arrival import arrive
from counterfire_engine.weapons.missile_flight import steady_speed
from counterfire_engine.weapons.missiles import new_missile, send
from counterfire_engine.weapons.ordnance import autofire_missiles, volley_step, warhead_damage
from counterfire_engine.weapons.shells import report
from counterfire_engine.weapons.sixes import Wild
from counterfire_engine.world.dice import SHOT
from counterfire_engine.world.traits import BOMB
from counterfire_engine.world.truth import Missile, World
from counterfire_engine.world.unit import NO_CONTACT, Unit


def release(world: World, trackers: list[Tracker], gun: Unit, aim: Aim) -> None:
    """Autofire lowers the aim's rounds to those that it uses."""
    side = trackers[gun.side].knowledge
    launcher = gun.mounts[aim.mission.mount].fitting.spec.launcher
    volley = launcher.volley
    singly = volley in ("single", "rapid")
    odds = aim.odds
    assert isinstance(odds, Wild)
    for index in range(aim.rounds if singly else 1):
        which = index << 8 | aim.mission.mount
        success = odds.succeeds(world.secret.dice(SHOT, gun.side, gun.id, world.turn, which).die)
        side.events.ready(odds.event(gun.id, "shot", world.turn, success))
        if volley == "autofire":
            aim.rounds = autofire_missiles(odds.rolled - odds.difficulty, aim.rounds)
        missile = new_missile(gun, aim)
        missile.odds = odds.rolled
        missile.difficulty = odds.difficulty
        missile.count = 1 if singly else aim.rounds
        missile.committed = volley == "committed"
        missile.pips = warhead_damage(gun.mounts[aim.mission.mount], aim.munition, missile.count)
        missile.step = volley_step(launcher)
        missile.area = aim.area
        missile.scatter = aim.band.scatter
        if aim.weapon.delivery == BOMB:
            _drop(world, trackers, gun, aim, missile, which)
        else:
            missile.speed = steady_speed(world.setup, aim.weapon)
            missile.range = aim.weapon.direct_range
            send(world, side, missile, aim)
    report(world, gun, aim.weapon)


def _drop(
    world: World, trackers: list[Tracker], gun: Unit, aim: Aim, bomb: Missile, which: i64
) -> None:
    tracker = trackers[gun.side]
    bomb.number = -1 - which  # it is never in the air at a turn's end, so this only keys its dice
    target = None if aim.contact == NO_CONTACT else sighted(world, tracker, gun, aim)
    arrive(world, trackers, bomb, target)
    flight = Flight(True, gun.id, aim.x, aim.y, world.turn)
    flight.chance = aim.odds.chance()
    flight.mount = aim.mission.mount
    tracker.knowledge.add_flight(flight)
