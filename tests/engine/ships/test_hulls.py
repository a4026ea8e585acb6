"""The five hulls, as their stock designs fight and move."""

import pytest

from counterfire.orders import move, switch
from support.battles import patch, unit
from support.duels import STRIP, duel, hulk, losses, middle, odds, square, warship
from support.ships import array

# Defense, hardness, hit points, and feet a turn.
HULLS = {
    "interceptor": (19, 20, 160, 3500),
    "cloaked-corvette": (7, 30, 800, 3500),
    "missile-destroyer": (11, 30, 1600, 3000),
    "line-cruiser": (7, 30, 4000, 3000),
    "flagship": (11, 30, 8000, 3000),
}


@pytest.mark.parametrize("design", HULLS)
def test_each_hull_has_its_figures(design):
    defense, hardness, hit_points, feet = HULLS[design]
    field = duel([warship(array("fusion-beam"))], [unit(design, *middle(2))])
    field.east.order(*(switch(field.foe, device, on=False) for device in field.foe.running))
    field.play()

    assert field.foe.structure == hit_points
    assert f"Defense {defense}," in odds(field)["test"]
    assert min(losses(field, 3)) == 45 - hardness

    field.east.order(move(field.foe, square(99)))
    field.play()

    assert field.foe.x == square(2 + feet // 500)[0]


@pytest.mark.parametrize(("ground", "squares"), [("dust", 7), ("asteroids", 4)])
def test_dust_and_asteroids_slow_a_ship(ground, squares):
    chart = STRIP | {"strips": [patch(ground, (0, 0), radius=99_000)]}
    field = duel([warship(speed=10)], [hulk(99)], chart=chart)

    field.west.order(move(field.own, square(50)))
    field.play()

    assert field.own.x == square(squares)[0]
