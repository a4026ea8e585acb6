import pytest

from counterfire.orders import fire, move
from support.battles import SURE, Field, m, unit


@pytest.mark.parametrize(("metres", "later"), [(5000, 0), (6000, 0), (6001, 1), (12_001, 2)])
def test_a_shell_lands_a_turn_later_for_each_6000_metres(metres, later):
    field = Field([unit("howitzer", 1000, 1000)], [unit("spotter", 1000 + metres, 1600)])

    field.west.order(fire(field.west.units[1], m(1000 + metres, 1000)))
    field.play(4)

    assert field.west.events("shot")[0].impact_turn == 1 + later
    assert field.east.turns_of("impact") == [1 + later]


@pytest.mark.parametrize("restart", [False, True])
def test_a_shell_lands_after_its_gun_and_spotter_are_destroyed(restart):
    west = [unit("howitzer", 1000, 1000), unit("spotter", 14_000, 2000), unit("spotter", 1, 7000)]
    east = [unit("scout-car", 14_000, 1000), unit("howitzer", 5000, 1000)]
    field = Field(west, [*east, unit("howitzer", 14_000, 7000)], catalogue=SURE)
    field.west.order(fire(field.west.units[1], m(14_000, 1000)))
    field.east.order(fire(field.east.units[2], m(1000, 1000)))
    field.east.order(fire(field.east.units[3], m(14_000, 2000)))

    field.play()
    if restart:
        field.restart()
    assert [shot.impact_turn for shot in field.west.fresh_view().flying] == [3]
    field.play(3)

    assert (field.west.turns_of("lost"), field.east.turns_of("lost")) == ([1, 1], [3])


def test_a_shell_flies_at_a_place_and_does_not_follow_its_target():
    west = [unit("howitzer", 1000, 1000), unit("spotter", 14_000, 2000)]
    field = Field(west, [unit("scout-car", 14_000, 1000)], catalogue=SURE)
    (contact,) = field.west.contacts
    aim = (contact.x, contact.y)

    field.west.order(fire(field.west.units[1], contact))
    field.east.order(move(field.east.units[1], m(15_000, 1000)))
    field.play(3)

    assert [(impact.x, impact.y) for impact in field.west.events("impact")] == [aim]
    assert field.east.events("hit") == []
