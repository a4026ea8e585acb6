import pytest

from counterfire.orders import fire
from support.battles import Field, m, unit


@pytest.mark.parametrize(("metres", "later"), [(5000, 0), (6000, 0), (6001, 1), (12_001, 2)])
def test_a_shell_lands_a_turn_later_for_each_6000_metres(metres, later):
    field = Field([unit("howitzer", 1000, 1000)], [unit("spotter", 1000 + metres, 1600)])

    field.west.order(fire(field.west.units[1], m(1000 + metres, 1000)))
    field.play(4)

    assert field.west.events("shot")[0].impact_turn == 1 + later
    assert field.east.turns_of("impact") == [1 + later]
