"""Harm that a side has not been told of, done by hand."""

from counterfire_engine.damage.surprise import hush
from counterfire_engine.world.truth import Shell


def harm_unawares(battle, unit, stamina=None):
    """Without `stamina`, it kills."""
    world = battle.world
    bullet = Shell(1 - unit.side, 1, world.setup.named_weapons["sniper-rifle"], 0, 0)
    hush(world, unit, unit.stamina if stamina is None else stamina, bullet)
