"""Guided missiles fly at their side's estimate, and at the end look for the target themselves."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim
from counterfire_engine.damage.dodging import obscured
from counterfire_engine.damage.surprise import answers
from counterfire_engine.knowledge.contact import HELD
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.sensing.gunsight import sought
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.arrival import arrive, final_approach, homes
from counterfire_engine.weapons.missile_flight import next_speed
from counterfire_engine.weapons.odds import Percentile
from counterfire_engine.weapons.shells import in_the_air, report, scatter
from counterfire_engine.world.dice import SEEKER
from counterfire_engine.world.geometry import bearing, clamp, distance, onward
from counterfire_engine.world.traits import CLOAK, DODGING, JAMMER
from counterfire_engine.world.truth import Missile, World
from counterfire_engine.world.unit import BLINDED, NO_CONTACT, Unit


def launch_missile(world: World, side: Knowledge, gun: Unit, aim: Aim) -> None:
    missile = new_missile(gun, aim)
    missile.odds = aim.odds.total
    missile.range = world.setup.rules.missiles.range
    send(world, side, missile, aim)
    report(world, gun, aim.weapon)


def new_missile(gun: Unit, aim: Aim) -> Missile:
    missile = Missile(gun.side, 0, gun.id, aim.weapon, aim.contact)
    missile.munition = aim.munition
    missile.to_x = aim.x
    missile.to_y = aim.y
    missile.x = missile.from_x = gun.x
    missile.y = missile.from_y = gun.y
    missile.z = gun.z
    return missile


def send(world: World, side: Knowledge, missile: Missile, aim: Aim) -> None:
    side.missiles_launched += 1
    missile.number = side.missiles_launched
    contact: int | None = None
    if aim.contact != NO_CONTACT:
        contact = aim.contact
        _head_for_contact(side, missile)
    world.missiles.append(missile)
    launched = "launched", missile.gun, aim.mission.mount, missile.number
    side.events.rare((*launched, contact, aim.odds.chance(), missile.count))


def fly_missiles(world: World, trackers: list[Tracker]) -> None:
    flying: list[Missile] = []
    for missile in world.missiles:
        tracker = trackers[missile.side]
        side = tracker.knowledge
        arrived = _fly(world, trackers, missile)
        if arrived or missile.flown >= missile.range:
            side.events.rare(("spent", missile.number, arrived))
            continue
        flying.append(missile)
        place = missile.x, missile.y, missile.z, missile.heading
        side.events.rare(("missile", missile.number, *place, 0, False))
        world.facts.append(("flown", world.turn, missile.side, missile.number, *place))
    world.missiles = flying


def _fly(world: World, trackers: list[Tracker], missile: Missile) -> bool:
    """Returns whether it has struck or burst."""
    rules = world.setup.rules.missiles
    tracker = trackers[missile.side]
    guided = _guided(world, tracker.knowledge, missile)
    if guided:
        _head_for_contact(tracker.knowledge, missile)
    if not missile.weapon.launched:
        missile.speed = next_speed(world.setup, missile.speed)
    step: i64 = min(missile.speed, missile.range - missile.flown)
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
    target = None if missile.contact == NO_CONTACT else sought(tracker, missile, guided)
    # A target that is still being tracked, but has drawn ahead, must be chased.
    if guided and target is not None and target.moved and not target.running & CLOAK:
        if distance(target.x - missile.x, target.y - missile.y) > step:
            _fly_past(world, missile, step)
            return False
    if not missile.weapon.launched:
        _strike(world, missile, target, guided)
    elif not arrive(world, trackers, missile, target) and guided and homes(missile):
        _fly_past(world, missile, step)
        return False
    return True


def _fly_past(world: World, missile: Missile, step: i64) -> None:
    """On through the estimate: stopping at it, a missile could catch nothing half as fast."""
    terrain = world.setup.terrain
    x, y = onward(missile.x, missile.y, missile.heading, step)
    missile.x = clamp(x, 0, terrain.width * terrain.cell - 1)
    missile.y = clamp(y, 0, terrain.height * terrain.cell - 1)
    missile.z = max(missile.to_z, world.setup.rules.missiles.height)


def _guided(world: World, side: Knowledge, missile: Missile) -> bool:
    """A steered missile also needs its gunner."""
    contact = side.contact(missile.contact)
    if contact is None or contact.last_turn != HELD:
        return False
    if not missile.weapon.steered:
        return True
    gun = side.unit(missile.gun)
    if gun is None or (gun.hushed and not answers(world, side, gun)):
        return False
    return side.turn >= gun.recovers_turn and not gun.has(BLINDED, side.turn)


def _head_for_contact(side: Knowledge, missile: Missile) -> None:
    contact = side.contact(missile.contact)
    assert contact is not None
    missile.to_x = contact.x
    missile.to_y = contact.y
    missile.to_z = contact.z


def _strike(world: World, missile: Missile, target: Unit | None, guided: bool) -> None:
    """No roll is shown, since the side cannot know of a jammer."""
    rules = world.setup.rules
    shell = final_approach(world, missile)
    odds = Percentile(world.setup.figures, "", 0, 0)
    odds.add("launch", missile.odds)
    if missile.weapon.steered and not guided:
        odds.leave_to_luck("unguided")
    elif missile.weapon.steered and target is not None:
        if target.running & JAMMER:
            odds.add("jammer", rules.missiles.jammed)
        if target.moved and target.running & DODGING:
            odds.add("target dodging", rules.gunnery.dodging - rules.direct.moving)
    dice = world.secret.dice(SEEKER, missile.side, missile.number, world.turn, 0)
    if odds.succeeds(dice.die) and target is not None and not obscured(world.setup, target, dice):
        shell.strike(target)
        shell.automatic = odds.automatic()
    else:
        scatter(world, missile.weapon.direct[-1].scatter, shell, dice)
    in_the_air(world, shell)
