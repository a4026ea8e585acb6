"""A ship's orders can be taken back, and outlast a restart."""

import pytest

from counterfire.orders import drop, fuse, move, switch
from support.battles import unit
from support.duels import broadside, duel, hulk, middle, square, warship
from support.ships import array
from support.undoing import check_undoing

MOUNTS = [
    array("rail-cannon", 4, "variable"),
    array("needle-driver"),
    array("che-missile", ammo=40, launcher={"volley": "committed", "rate": 9}),
    array("minelayer"),
]
WEST = [warship(*MOUNTS, gear=["cloak"], speed=0.4), unit("fusion-mine", *middle(20))]
ORDERS = {
    "pairs": lambda field: broadside(field, link="pairs", rounds=4),
    "autofire": lambda field: broadside(field, mount=1, mode="auto", rounds=4),
    "volley": lambda field: broadside(field, mount=2, rounds=9),
    "lay": lambda field: drop(field.own, rounds=3, size="colossal", ships=2),
    "fuse": lambda field: fuse(field.west.units[2], ships=2),
    "cloak": lambda field: switch(field.own, "cloak", on=False),
}


def staged(name):
    field = duel(WEST, [hulk(30), hulk(24)])
    field.east.order(move(field.east.units[2], square(19)))
    return field, ORDERS[name](field)


@pytest.mark.parametrize("name", ORDERS)
def test_an_order_that_is_undone_or_previewed_leaves_no_trace(name):
    check_undoing(lambda: staged(name))


@pytest.mark.parametrize("name", ORDERS)
def test_a_restart_on_every_turn_changes_nothing(name):
    def ending(restarting):
        field, order = staged(name)
        field.west.order(order, move(field.own, square(3)))
        for _ in range(6):
            if restarting:
                field.restart()
            field.play()
        return [side.frames for side in field.sides]

    assert ending(restarting=True) == ending(restarting=False)
