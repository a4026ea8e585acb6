import math
from collections import Counter

import pytest

from counterfire.orders import fire
from support.battles import WILD, Field, m, unit

ENEMY = [unit("spotter", 19_000, 7000)]


def misses(kind, metres):
    """How far east and north of the aim point 200 misses land, in metres."""
    field = Field([unit(kind, 1000, 4000, count=200)], ENEMY, catalogue=WILD)
    x, y = m(1000 + metres, 4000)
    field.west.order(*(fire(gun, (x, y)) for gun in field.west.units.values()))
    field.play()
    return [((shell[3] - x) / m(1), (shell[4] - y) / m(1)) for shell in field.shells]


@pytest.mark.parametrize(
    ("kind", "metres", "step"),
    [("gun-car", 900, 2), ("howitzer", 2000, 5), ("howitzer", 5000, 10), ("howitzer", 9000, 20)],
)
def test_a_miss_lands_a_d10_of_steps_away_by_range_band(kind, metres, step):
    lengths = {round(math.hypot(*miss)) for miss in misses(kind, metres)}

    assert lengths == {step * roll for roll in range(1, 11)}


def test_misses_fall_evenly_all_round():
    quarters = Counter((east > 0, north > 0) for east, north in misses("howitzer", 5000))

    assert len(quarters) == 4
    assert all(32 <= count <= 68 for count in quarters.values())


def test_a_miss_can_destroy_the_gun_that_fired_it():
    point_blank = WILD | {"weapons": {"howitzer": {"min_range": 10}}}
    killed = 0
    for seed in range(30):
        field = Field([unit("howitzer", 1000, 1000)], ENEMY, catalogue=point_blank, seed=seed)
        field.west.order(fire(field.west.units[1], m(1040, 1000), danger_close=True))
        field.play()
        killed += len(field.west.events("lost"))

    assert 0 < killed < 15


def test_a_miss_can_fall_off_the_map():
    field = Field([unit("howitzer", 1000, 1000, count=10)], ENEMY, catalogue=WILD)

    field.west.order(*(fire(gun, m(0, 0)) for gun in field.west.units.values()))
    field.play()
    field.restart()

    assert len(field.west.events("impact")) == 10
    assert any(scar.x < 0 for scar in field.west.view.scars)
    assert field.west.fresh_view().scars == field.west.view.scars
