"""The duel's bargain: a gun that stays is found, and one that moves is not."""

import math

from counterfire.orders import fire, move
from counterfire_engine.content.library import pin_builtin
from support.battles import Field, m

CROSSROADS = m(6400, 6400)
TRIALS = 60


def duel(seed):
    return Field(content=pin_builtin("duel"), seed=seed)


def howitzers(side):
    return [unit for unit in side.units.values() if unit.type == "howitzer"]


def dies(seed, rounds):
    """One of West's guns fires and then leaves. East's battery answers as soon as it is asked."""
    field = duel(seed)
    west, east = field.sides
    gun = howitzers(west)[0]
    west.order(fire(gun, CROSSROADS, rounds=rounds))
    steps = [move(gun, (gun.x, gun.y + m(north)), then=True) for north in (300, -300, 400, -400)]
    assert any(not west.try_orders(step) for step in steps)
    field.play()
    (origin,) = (contact for contact in east.contacts if contact.rounds)
    east.order(*(fire(unit, origin, rounds=5) for unit in howitzers(east)))
    field.play(5)
    return gun.id not in west.units


def test_a_gun_that_fires_five_rounds_from_one_place_usually_dies():
    assert sum(dies(seed, rounds=5) for seed in range(TRIALS)) > 0.6 * TRIALS


def test_a_gun_that_fires_one_round_and_moves_rarely_dies():
    assert sum(dies(seed, rounds=1) for seed in range(TRIALS)) < 0.1 * TRIALS


def test_the_guns_start_six_to_eight_kilometres_apart_and_out_of_sight():
    for seed in range(20):
        west, east = duel(seed).sides
        for gun in howitzers(west):
            for other in howitzers(east):
                assert m(6000) <= math.dist((gun.x, gun.y), (other.x, other.y)) <= m(8100)
        assert not any(contact.type == "howitzer" for contact in west.contacts + east.contacts)
