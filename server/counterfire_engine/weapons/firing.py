"""A turn's shots leave, once everyone has moved."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim, take_aim
from counterfire_engine.command.engagements import spend_shot
from counterfire_engine.command.mining import has_room
from counterfire_engine.command.mounts import backdraught
from counterfire_engine.command.plans import finish_task
from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.damage.surprise import answers
from counterfire_engine.forces import lay_mine
from counterfire_engine.knowledge.picture import Flight
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.missiles import launch_missile
from counterfire_engine.weapons.shells import blow_back, launch
from counterfire_engine.weapons.spotters import call_spotters
from counterfire_engine.weapons.traps import lay
from counterfire_engine.weapons.volleys import release
from counterfire_engine.world.dice import RECOIL
from counterfire_engine.world.traits import MISSILE
from counterfire_engine.world.truth import World
from counterfire_engine.world.unit import Mission, Unit


def fire_mission(world: World, trackers: list[Tracker], gun: Unit, mission: Mission) -> None:
    """The round that is due from the gun's plan."""
    side = trackers[gun.side].knowledge
    try:
        aim = take_aim(side, gun, mission, world.turn)
    except RefusalError as refusal:
        side.events.rare(("aborted", gun.id, refusal.code, refusal.text))
        finish_task(gun)
        return
    fire(world, trackers, gun, aim)


def fire(world: World, trackers: list[Tracker], gun: Unit, aim: Aim) -> None:
    tracker = trackers[gun.side]
    side = tracker.knowledge
    weapon = aim.weapon
    if gun.hushed and not answers(world, side, gun):
        return
    laid = weapon.rounds[aim.munition].lays
    if laid is not None and not has_room(side, gun, gun.cell):
        return  # another layer has just filled the square
    if world.hushes and not aim.direct:
        call_spotters(world, side, gun, aim)
    if weapon.launched:
        release(world, trackers, gun, aim)
    relay_turns: i64 = 0
    if not gun.kind.recoils:
        dice = world.secret.dice(RECOIL, gun.side, gun.id, world.turn, 0)
        relay_turns = dice.roll(world.setup.rules.artillery.no_recoil)
    spend_shot(gun, aim, world.turn, relay_turns)
    for index in range(i64(0) if weapon.launched else aim.rounds):
        if laid is not None:
            lay_mine(world, side, trackers, gun, laid).fuse = aim.mission.fuse
            side.events.rare(("dropped", gun.id, weapon.rounds[aim.munition].name))
        elif weapon.drops:
            lay(world, tracker, gun, aim)
        elif weapon.delivery == MISSILE:
            launch_missile(world, side, gun, aim)
        else:
            shell = launch(world, tracker, gun, aim, index + aim.sequence)
            flight = Flight(True, gun.id, aim.x, aim.y, shell.impact_turn)
            flight.chance = aim.odds.chance()
            flight.mount = aim.mission.mount
            side.add_flight(flight)
    if weapon.flames and backdraught(world.setup, gun, aim.x, aim.y):
        blow_back(world, gun, aim)
