import pytest

from counterfire.orders import fire, move
from support.battles import SURE, Field, m, unit

ENEMY = [unit("spotter", 19_000, 7000)]
WEST = [unit("howitzer", 1000, 1000), unit("spotter", 5000, 1000)]


@pytest.mark.parametrize(("metres", "codes"), [(600, ["danger_close"]), (601, [])])
def test_aiming_within_600_metres_of_a_friend_must_be_marked(metres, codes):
    field = Field(WEST, ENEMY)

    refused = field.west.try_orders(fire(field.west.units[1], m(5000 + metres, 1000)))

    assert [refusal["code"] for refusal in refused] == codes


def test_a_marked_order_is_fired_whoever_is_there():
    field = Field(WEST, ENEMY, catalogue=SURE)

    field.west.order(fire(field.west.units[1], m(5000, 1000), danger_close=True))
    field.play()

    assert [lost.unit for lost in field.west.events("lost")] == [2]


def test_an_unmarked_mission_stops_when_a_friend_comes_near_its_target():
    field = Field(WEST, ENEMY)
    gun, spotter = field.west.units.values()

    field.west.order(fire(gun, m(5700, 1000), rounds=3), move(spotter, m(5200, 1000)))
    field.play(9)

    assert (field.west.turns_of("shot"), field.west.turns_of("aborted")) == ([1], [5])
    assert field.west.events("aborted")[0].code == "danger_close"


def test_the_gun_counts_as_a_friend_at_the_place_from_which_it_will_fire():
    field = Field(WEST, ENEMY)
    gun = field.west.units[1]
    mission = fire(gun, m(1500, 1000), then=True)
    assert field.west.preview(mission)["refusal"]["code"] == "danger_close"

    field.west.order(move(gun, m(800, 1000)), mission)
    field.play(11)

    assert field.west.turns_of("shot") == [11]
