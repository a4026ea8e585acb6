import pytest

from counterfire.orders import hold, move
from support.battles import FINE, Field, m, patch, unit

ENEMY = [unit("spotter", 1975, 975)]


@pytest.mark.parametrize(
    ("kind", "ground", "metres"),
    [
        ("spotter", "open", 30),
        ("spotter", "woods", 15),
        ("spotter", "buildings", 15),
        ("gun-car", "road", 150),
        ("gun-car", "open", 105),
        ("howitzer", "open", 50),
        ("howitzer", "woods", 20),
    ],
)
def test_speed_depends_on_the_unit_and_the_ground(kind, ground, metres):
    chart = FINE | {"strips": [patch(ground, (0, 100), (2000, 100), radius=100)]}
    field = Field([unit(kind, 100, 100)], ENEMY, chart=chart)
    mover = field.west.units[1]
    field.west.order(move(mover, m(1900, 100)))
    field.play(3)
    before = mover.x

    field.play()

    assert mover.x - before == m(metres)


def test_a_unit_goes_on_through_a_waypoint_in_the_same_turn():
    field = Field([unit("spotter", 100, 100)], ENEMY, chart=FINE)
    spotter = field.west.units[1]

    field.west.order(move(spotter, m(110, 100)), move(spotter, m(110, 500), then=True))
    field.play()

    assert (spotter.x, spotter.y) == m(110, 120)


def test_a_patrol_shuttles_until_it_is_told_to_hold():
    field = Field([unit("spotter", 100, 100)], ENEMY, chart=FINE)
    spotter = field.west.units[1]
    field.west.order(move(spotter, m(160, 100), patrol=True))

    trail = []
    for turn in range(7):
        if turn == 5:
            field.west.order(hold(spotter))
        field.play()
        trail.append(spotter.x)

    assert tuple(trail) == m(130, 160, 130, 100, 130, 130, 130)


def test_a_move_to_where_the_unit_stands_ends_at_once():
    field = Field([unit("spotter", 100, 100)], ENEMY, chart=FINE)

    field.west.order(move(field.west.units[1], m(100, 100)))
    field.play()

    assert field.west.units[1].plan == []
