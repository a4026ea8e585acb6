"""A round leaves the gun."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim
from counterfire_engine.world.dice import SHOT
from counterfire_engine.world.geometry import CIRCLE, ONE, bearing, cosine, place_order, sine
from counterfire_engine.world.truth import Shell, World
from counterfire_engine.world.unit import Unit


def launch(world: World, gun: Unit, aim: Aim) -> Shell:
    """Roll for the round. From here on it lands, whatever becomes of gun, spotter or target."""
    shell = Shell(gun.side, gun.id, aim.weapon, aim.contact)
    shell.from_x = gun.x
    shell.from_y = gun.y
    shell.x = aim.x
    shell.y = aim.y
    shell.impact_turn = world.turn + aim.flight_turns
    dice = world.secret.dice(SHOT, gun.side, gun.id, world.turn, 0)
    if not aim.odds.succeeds(dice.die):
        direction = bearing(aim.x - gun.x, aim.y - gun.y) + dice.die(CIRCLE)
        miss: i64 = dice.roll(world.setup.rules.artillery.scatter_roll) * aim.band.scatter
        shell.x += miss * sine(direction) // ONE
        shell.y += miss * cosine(direction) // ONE
    world.shells.append(shell)
    world.sound(aim.weapon.sound, gun.x, gun.y, world.others(gun.side)).gunfire = True
    return shell


def land(world: World) -> list[Shell]:
    """Take this turn's shells out of the air, in an order that favours no side."""
    landed = [shell for shell in world.shells if shell.impact_turn == world.turn]
    if landed:
        world.shells = [shell for shell in world.shells if shell.impact_turn != world.turn]
        landed.sort(key=_by_place)
    return landed


def _by_place(shell: Shell) -> i64:
    return place_order(shell.x, shell.y) << 12 | shell.weapon.index
