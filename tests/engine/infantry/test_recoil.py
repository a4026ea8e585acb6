import pytest

from counterfire.orders import posture, switch
from support.skirmishes import forecast, hulk, open_fire, rifleman, shown, sighted, skirmish


def range_day(**kit):
    return skirmish([rifleman(**kit)], [hulk(130)])


def test_a_second_shot_has_a_point_of_recoil_which_is_gone_by_the_next_turn():
    assert sorted(shown(open_fire(range_day(), 2, rounds=4), "recoil")) == [0, 0, 1, 1]


def test_a_burst_is_three_bullets_three_power_a_level_and_three_recoil():
    field = range_day()
    assert forecast(field, mode="burst")["damage"] == "11S"

    open_fire(field, rounds=2, mode="burst")

    assert sorted(shown(field, "recoil")) == [3, 6]
    assert field.own.mounts[0].stock[0] == 200 - 6


@pytest.mark.parametrize(("bullets", "damage"), [(3, "9S"), (5, "11S"), (6, "12D"), (10, "16D")])
def test_automatic_fire_adds_power_and_recoil_by_the_bullet_and_takes_the_turn(bullets, damage):
    field = range_day(weapon="smg")
    assert forecast(field, mode="auto", bullets=bullets)["damage"] == damage

    open_fire(field, 2, rounds=2, mode="auto", bullets=bullets)

    assert (shown(field, "recoil"), field.west.turns_of("shot")) == ([bullets] * 2, [1, 2])
    assert field.own.mounts[0].stock[0] == 200 - 2 * bullets


@pytest.mark.parametrize(("bullets", "recoil"), [(3, 4), (5, 6), (9, 12)])
def test_one_hand_adds_a_point_for_every_three_bullets(bullets, recoil):
    field = range_day()
    field.west.order(switch(field.own, "one-handed", on=True))

    assert shown(open_fire(field, mode="auto", bullets=bullets), "recoil") == [recoil]


def compensation(field):
    return 10 - dict(forecast(field, mode="auto", bullets=10)["modifiers"])["recoil"]


@pytest.mark.parametrize(
    ("kit", "from_the_hip", "down_the_sights"),
    [
        ({}, 0, 0),
        ({"stock": True}, 0, 1),
        ({"stock": True, "shock_pads": True}, 0, 2),
        ({"shock_pads": True}, 0, 0),
        ({"silencing": "silencer"}, 1, 1),
        ({"silencing": "insert"}, 2, 2),
        ({"silencing": "gas"}, 2, 2),
        ({"gas_vent": True}, 2, 2),
        ({"gyro": True}, 5, 5),
    ],
)
def test_kit_takes_up_recoil_but_a_stock_only_when_sighted(kit, from_the_hip, down_the_sights):
    field = range_day(**kit)

    assert compensation(field) == from_the_hip
    assert compensation(sighted(field)) == down_the_sights


def test_a_stock_needs_both_hands():
    field = sighted(range_day(stock=True, shock_pads=True))
    field.west.order(switch(field.own, "one-handed", on=True))

    assert compensation(field) == -3


@pytest.mark.parametrize("name", ["kneeling", "prone"])
def test_kneeling_or_lying_takes_up_a_point(name):
    field = range_day()
    field.west.order(posture(field.own, name))

    assert compensation(field) == 1
