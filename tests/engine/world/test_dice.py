from collections import Counter

import pytest

from counterfire.orders import fire
from counterfire_engine.content.fields import Roll
from counterfire_engine.world.dice import Secret
from support.battles import WILD, Field, m, secret_of, unit


def rolls(label, seed=0, count=40):
    dice = Secret(secret_of(seed)).dice(*label)
    return [dice.die(100) for _ in range(count)]


def test_the_same_secret_and_label_give_the_same_dice():
    assert rolls([1, 2, 3, 4, 5]) == rolls([1, 2, 3, 4, 5]) != rolls([1, 2, 3, 4, 5], seed=1)


@pytest.mark.parametrize("part", range(5))
def test_every_part_of_the_label_changes_the_dice(part):
    label = [1] * 5
    label[part] = 2

    assert rolls(label) != rolls([1] * 5)


def test_a_die_is_fair_however_often_it_is_rolled():
    counts = Counter((roll - 1) // 10 for roll in rolls([1] * 5, count=10_000))

    assert sorted(counts) == list(range(10))
    assert all(900 < count < 1100 for count in counts.values())


def test_a_multiplier_applies_before_an_additive():
    dice = Secret(secret_of(0)).dice(1, 1, 1, 1, 1)

    assert {dice.roll(Roll(2, 2, 10, 5)) for _ in range(100)} == {25, 35, 45}


def test_other_guns_firing_shift_nobodys_dice():
    def fall_of_shot(busy):
        guns = [unit("howitzer", 1000, 1000, count=2)], [unit("howitzer", 19_000, 7000)]
        field = Field(*guns, catalogue=WILD)
        field.west.order(fire(field.west.units[2], m(5000, 1000), rounds=3))
        if busy:
            field.west.order(fire(field.west.units[1], m(5000, 3000), rounds=3))
            field.east.order(fire(field.east.units[1], m(15_000, 7000), rounds=3))
        field.play(9)
        return [shell for shell in field.shells if shell[1:3] == (0, 2)]

    assert len(fall_of_shot(busy=False)) == 3
    assert fall_of_shot(busy=False) == fall_of_shot(busy=True)
