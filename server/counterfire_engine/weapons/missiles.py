"""Guided missiles fly at their side's estimate, and at the end look for the target themselves."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim
from counterfire_engine.knowledge.contact import HELD
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.sensing.gunsight import sought
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.missile_flight import next_speed
from counterfire_engine.weapons.odds import Percentile
from counterfire_engine.weapons.shells import in_the_air, report, scatter
from counterfire_engine.world.dice import SEEKER
from counterfire_engine.world.geometry import bearing, clamp, distance, onward
from counterfire_engine.world.traits import DODGING, JAMMER
from counterfire_engine.world.truth import Missile, Shell, World
from counterfire_engine.world.unit import BLINDED, Unit


def launch_missile(world: World, side: Knowledge, gun: Unit, aim: Aim) -> None:
    side.missiles_launched += 1
    missile = Missile(gun.side, side.missiles_launched, gun.id, aim.weapon, aim.contact)
    missile.odds = aim.odds.total
    missile.x = missile.from_x = gun.x
    missile.y = missile.from_y = gun.y
    missile.z = gun.z
    _head_for_contact(side, missile)
    world.missiles.append(missile)
    report(world, gun, aim.weapon)
    chance = aim.odds.chance()
    side.events.rare(("launched", gun.id, aim.mission.mount, missile.number, aim.contact, chance))


def fly_missiles(world: World, trackers: list[Tracker]) -> None:
    flying: list[Missile] = []
    for missile in world.missiles:
        tracker = trackers[missile.side]
        side = tracker.knowledge
        arrived = _fly(world, tracker, missile)
        if arrived or missile.flown >= world.setup.rules.missiles.range:
            side.events.rare(("spent", missile.number, arrived))
            continue
        flying.append(missile)
        place = missile.x, missile.y, missile.z, missile.heading
        side.events.rare(("missile", missile.number, *place, 0, False))
        world.facts.append(("flown", world.turn, missile.side, missile.number, *place))
    world.missiles = flying


def _fly(world: World, tracker: Tracker, missile: Missile) -> bool:
    """Returns whether it has struck or burst."""
    rules = world.setup.rules.missiles
    guided = _guided(tracker.knowledge, missile)
    if guided:
        _head_for_contact(tracker.knowledge, missile)
    missile.speed = next_speed(world.setup, missile.speed)
    step: i64 = min(missile.speed, rules.range - missile.flown)
    missile.flown += step
    dx = missile.to_x - missile.x
    dy = missile.to_y - missile.y
    length = distance(dx, dy)
    if length:
        missile.heading = bearing(dx, dy)
    if length > step:
        missile.x += dx * step // length
        missile.y += dy * step // length
        missile.z += (max(missile.to_z, rules.height) - missile.z) * step // length
        return False
    target = sought(tracker, missile, guided)
    # A target that is still being tracked, but has drawn ahead, must be chased.
    if guided and target is not None and target.moved:
        if distance(target.x - missile.x, target.y - missile.y) > step:
            _fly_past(world, missile, step)
            return False
    _strike(world, missile, target, guided)
    return True


def _fly_past(world: World, missile: Missile, step: i64) -> None:
    """On through the estimate: stopping at it, a missile could catch nothing half as fast."""
    terrain = world.setup.terrain
    x, y = onward(missile.x, missile.y, missile.heading, step)
    missile.x = clamp(x, 0, terrain.width * terrain.cell - 1)
    missile.y = clamp(y, 0, terrain.height * terrain.cell - 1)
    missile.z = max(missile.to_z, world.setup.rules.missiles.height)


def _guided(side: Knowledge, missile: Missile) -> bool:
    """A steered missile also needs its gunner."""
    contact = side.contact(missile.contact)
    if contact is None or contact.last_turn != HELD:
        return False
    if not missile.weapon.steered:
        return True
    gun = side.unit(missile.gun)
    return gun is not None and side.turn >= gun.recovers_turn and not gun.has(BLINDED, side.turn)


def _head_for_contact(side: Knowledge, missile: Missile) -> None:
    contact = side.contact(missile.contact)
    assert contact is not None
    missile.to_x = contact.x
    missile.to_y = contact.y
    missile.to_z = contact.z


def _strike(world: World, missile: Missile, target: Unit | None, guided: bool) -> None:
    """No roll is shown, since the side cannot know of a jammer."""
    rules = world.setup.rules
    shell = Shell(missile.side, missile.gun, missile.weapon, 0, missile.contact)
    shell.from_x = missile.x
    shell.from_y = missile.y
    shell.x = missile.to_x
    shell.y = missile.to_y
    shell.impact_turn = world.turn
    shell.tracked_by = missile.tracked_by
    shell.flat = True
    shell.airborne = missile.to_z > 0
    odds = Percentile(rules.percentile, "", 0, 0)
    odds.add("launch", missile.odds)
    if missile.weapon.steered and not guided:
        odds.leave_to_luck("unguided")
    elif missile.weapon.steered and target is not None:
        if target.running & JAMMER:
            odds.add("jammer", rules.missiles.jammed)
        if target.moved and target.running & DODGING:
            odds.add("target dodging", rules.gunnery.dodging - rules.direct.moving)
    dice = world.secret.dice(SEEKER, missile.side, missile.number, world.turn, 0)
    if odds.succeeds(dice.die) and target is not None:
        shell.strike(target)
        shell.automatic = odds.automatic()
    else:
        scatter(world, missile.weapon.direct[-1].scatter, shell, dice)
    in_the_air(world, shell)
