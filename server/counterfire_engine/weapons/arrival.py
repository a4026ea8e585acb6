"""A missile or a bomb reaches its target, with the roll that it was sent with."""

from counterfire_engine.damage.dodging import can_dodge, dodge
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.ordnance import dodge_needed
from counterfire_engine.weapons.shells import in_the_air, scatter
from counterfire_engine.world.dice import SEEKER, Dice
from counterfire_engine.world.traits import BOMB
from counterfire_engine.world.truth import Missile, Shell, World
from counterfire_engine.world.unit import Unit


def arrive(world: World, trackers: list[Tracker], missile: Missile, target: Unit | None) -> bool:
    """Returns whether it bursts. A missile that is dodged flies on, and a bomb lands wide."""
    shell = final_approach(world, missile)
    dice = world.secret.dice(SEEKER, missile.side, missile.gun, world.turn, missile.number)
    if missile.odds < missile.difficulty:
        scatter(world, missile.scatter, shell, dice)
    elif target is not None:
        if not _dodged(world, trackers, missile, target, dice):
            shell.strike(target)
        elif missile.weapon.delivery == BOMB:
            scatter(world, missile.scatter, shell, dice)
        else:
            return False
    in_the_air(world, shell)
    return True


def _dodged(
    world: World, trackers: list[Tracker], missile: Missile, target: Unit, dice: Dice
) -> bool:
    if not can_dodge(target, world.turn):
        return False
    count = missile.count if missile.committed else 1
    dodged = dodge(target, dodge_needed(world.setup.rules.ordnance, missile.odds, count), dice)
    theirs = trackers[target.side]
    if theirs.knowledge.unit(target.id) is target:  # a decoy has nobody to tell
        theirs.dodges.append((target.id, dodged))
    return dodged


def homes(missile: Missile) -> bool:
    warhead = missile.weapon.rounds[missile.munition].spec.warhead
    return warhead is not None and warhead.homing


def final_approach(world: World, missile: Missile) -> Shell:
    """From here on it is a round like any other, about to land where it was sent."""
    shell = Shell(missile.side, missile.gun, missile.weapon, missile.munition, missile.contact)
    shell.from_x = missile.x
    shell.from_y = missile.y
    shell.x = missile.to_x
    shell.y = missile.to_y
    shell.impact_turn = world.turn
    shell.tracked_by = missile.tracked_by
    shell.flat = True
    shell.airborne = missile.to_z > 0
    shell.pips = missile.pips
    shell.count = missile.count
    shell.step = missile.step
    shell.area = missile.area
    return shell
