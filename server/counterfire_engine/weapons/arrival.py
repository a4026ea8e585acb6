"""A missile or a bomb reaches its target, with the roll that it was sent with."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import defense_of
from counterfire_engine.damage.dodging import can_dodge, dodge, obscured
from counterfire_engine.sensing.gunsight import guessed
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.weapons.ordnance import dodge_needed
from counterfire_engine.weapons.shells import in_the_air, scatter
from counterfire_engine.weapons.twenties import hits, is_critical
from counterfire_engine.world.dice import SEEKER, Dice
from counterfire_engine.world.traits import BOMB, CLOAK, D20
from counterfire_engine.world.truth import Missile, Shell, World
from counterfire_engine.world.unit import Unit


def arrive(world: World, trackers: list[Tracker], missile: Missile, target: Unit | None) -> bool:
    """Returns whether it bursts. A missile that is dodged flies on, and a bomb lands wide."""
    shell = final_approach(world, missile)
    dice = world.secret.dice(SEEKER, missile.side, missile.gun, world.turn, missile.number)
    if missile.weapon.family == D20:
        _attack(world, trackers[missile.side], missile, target, shell, dice)
        return True
    if missile.odds < missile.difficulty:
        scatter(world, missile.scatter, shell, dice)
    elif target is not None:
        fooled = obscured(world.setup, target, dice)
        if not (fooled or _dodged(world, trackers, missile, target, dice)):
            shell.strike(target)
        elif target.running & CLOAK:
            pass  # it bursts where it was sent, as it would if nothing were there
        elif fooled or missile.weapon.delivery == BOMB:
            scatter(world, missile.scatter, shell, dice)
        else:
            return False
    in_the_air(world, shell)
    return True


def _attack(
    world: World, tracker: Tracker, missile: Missile, target: Unit | None, shell: Shell, dice: Dice
) -> None:
    """A ship's weapon meets the true Defense. In space, what misses is never seen again."""
    setup = world.setup
    rules = setup.rules.starships
    defense: i64 = rules.place_defense if shell.area is None else rules.area_defense
    if shell.area is None and setup.space:
        target = target or guessed(tracker, shell.x, shell.y)
        shell.airborne = True
    if target is not None:
        defense = defense_of(setup, target.kind)
    hit = hits(missile.natural, missile.odds, defense)
    if hit and target is not None and not obscured(world.setup, target, dice):
        shell.strike(target)
        if is_critical(
            missile.natural, missile.confirming, missile.odds, defense, missile.difficulty
        ):
            shell.percent = 200
    elif shell.airborne or (setup.space and not hit):
        return
    elif not hit or target is not None:
        scatter(world, missile.scatter, shell, dice)
    in_the_air(world, shell)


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
    shell.average = world.average_damage
    shell.count = missile.count
    shell.step = missile.step
    shell.area = missile.area
    return shell
