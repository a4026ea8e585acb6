import itertools
import random

import pytest

from counterfire.orders import fire, move
from support.battles import SURE, Field, m, unit


@pytest.mark.parametrize("turns", [1, 5, 10])
def test_a_window_has_a_frame_for_each_of_its_turns(turns):
    field = Field([unit("spotter", 1000, 1000)], [unit("spotter", 9000, 1000)], window_turns=turns)

    field.play(2)

    assert [frame["turn"] for frame in field.west.frames] == list(range(2 * turns + 1))


def test_two_guns_can_kill_each_other():
    field = Field([unit("howitzer", 1000, 1000)], [unit("howitzer", 5000, 1000)], catalogue=SURE)

    field.west.order(fire(field.west.units[1], m(5000, 1000)))
    field.east.order(fire(field.east.units[1], m(1000, 1000)))
    field.play()

    assert field.west.turns_of("lost") == field.east.turns_of("lost") == [1]
    assert field.result == (None, "destruction")


@pytest.mark.parametrize("gunner", [0, 1])
def test_units_move_before_shells_land_whichever_side_fires(gunner):
    sides = [[unit("scout-car", 5000, 1000)]]
    sides.insert(gunner, [unit("howitzer", 1000, 1000, count=2)])
    field = Field(*sides, catalogue=SURE)
    guns, runner = field.sides[gunner], field.sides[1 - gunner]

    guns.order(fire(guns.units[1], m(5000, 1000)))
    runner.order(move(runner.units[1], m(5100, 1000)))
    field.play()
    assert runner.events("hit") == []

    guns.order(fire(guns.units[2], m(5200, 1000)))
    runner.order(move(runner.units[1], m(5200, 1000)))
    field.play()
    assert runner.turns_of("lost") == [2]


def test_the_order_of_submissions_changes_nothing():
    def frames(sequence):
        field = Field(
            *([unit("howitzer", x, 1000), unit("scout-car", x, 2000)] for x in (1000, 3000))
        )
        west, east = field.sides
        submissions = [
            (west, fire(west.units[1], m(3000, 1000), rounds=2)),
            (west, move(west.units[2], m(2000, 3000))),
            (east, fire(east.units[1], m(1000, 1000), rounds=2)),
            (east, move(east.units[2], m(2000, 3000))),
        ]
        for index in sequence:
            side, order = submissions[index]
            side.order(order)
        field.play(6)
        assert field.shells
        return west.frames, east.frames

    first, *others = map(frames, itertools.permutations(range(4)))

    assert all(other == first for other in others)


def test_mirrored_battles_are_even():
    winners = []
    for seed in random.Random(0).sample(range(10**6), 200):
        guns = [unit("howitzer", 9000, 4000)], [unit("howitzer", 11_000, 4000)]
        field = Field(*guns, seed=seed, window_turns=10, turn_limit=20)
        for side in field.sides:
            side.order(fire(side.units[1], side.contacts[0], rounds=5))
        field.play(2)
        winners.append(field.result[0])

    west, east = winners.count(0), winners.count(1)
    assert west + east > 60
    assert abs(west - east) < 3 * (west + east) ** 0.5
