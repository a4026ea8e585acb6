"""How fast a guided missile goes."""

from mypy_extensions import i64

from counterfire_engine.world.geometry import turns_later
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import MISSILE, Weapon


def next_speed(setup: Setup, speed: i64) -> i64:
    rules = setup.rules.missiles
    return min(speed + rules.accelerate, rules.top_speed)


def steady_speed(setup: Setup, weapon: Weapon) -> i64:
    """A launcher's missiles leave at their full speed."""
    assert weapon.spec.ordnance is not None
    unit: i64 = setup.rules.starships.square if setup.space else setup.rules.ordnance.unit
    return weapon.spec.ordnance.speed * unit


def flight_time(setup: Setup, weapon: Weapon, length: i64) -> i64:
    """The turns after its launch on which it reaches a still target; 0 for any other weapon."""
    if weapon.delivery != MISSILE:
        return 0
    if weapon.spec.ordnance is not None:
        return turns_later(length, steady_speed(setup, weapon))
    turns: i64 = 0
    speed = next_speed(setup, 0)
    while length > speed:
        length -= speed
        speed = next_speed(setup, speed)
        turns += 1
    return turns
