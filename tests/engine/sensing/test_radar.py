import pytest

from counterfire.orders import fire, radar
from support.battles import Field, m, metres_between, patch, ridge, unit

RADAR = [unit("radar", 1000, 1000)]
CAR = [unit("scout-car", 6000, 1000)]


def test_radar_gives_a_blip_without_identity_at_night_and_through_woods():
    wood = {"strips": [patch("woods", (3000, 0), (3000, 8000), radius=300)]}

    (blip,) = Field(RADAR, CAR, light="night", chart=wood).west.contacts

    assert (blip.quality, blip.nature, blip.type, blip.side) == ("blip", "unknown", None, None)
    assert (blip.error, blip.last_turn) == ((m(150), m(150), 0), None)


@pytest.mark.parametrize(
    ("target", "chart"),
    [
        (unit("scout-car", 6001, 1000), {}),
        (unit("scout-car", 6000, 1000), {"ridges": [ridge(3000, height=20)]}),
        (unit("spotter", 3000, 1000), {}),
    ],
    ids=["out of range", "behind a hill", "on foot"],
)
def test_radar_misses(target, chart):
    assert Field(RADAR, [target], chart=chart).west.contacts == []


def test_a_radar_switched_off_draws_no_power_and_leaves_ghosts():
    field = Field(RADAR, CAR)
    field.play(3)

    field.west.order(radar(field.west.units[1], on=False))
    field.play(3)

    assert field.west.units[1].power == 500 - 3 * 2
    assert field.west.contacts[0].last_turn == 3


def test_a_radar_goes_off_when_its_power_runs_out():
    field = Field([unit("radar", 1000, 1000, power=5)], CAR)

    field.play(4)

    assert (field.west.units[1].radar, field.west.contacts[0].last_turn) == (False, 2)


def test_a_warning_receiver_has_a_bearing_when_a_radar_comes_on_and_while_it_stays_on():
    field = Field(RADAR, [unit("scout-car", 11_000, 1000), unit("scout-car", 11_001, 1000)])

    for turns, on in [(6, False), (5, True), (5, False)]:
        field.play(turns)
        field.west.order(radar(field.west.units[1], on=on))
    field.play(5)

    assert field.east.turns_of("emission") == [0, 5, 12, 15]
    for emission in field.east.events("emission"):
        assert (emission.unit, emission.error) == (1, 50)
        assert emission.bearing == pytest.approx(2700, abs=100)
    assert field.east.contacts == []


def test_two_warning_receivers_fix_a_radar_that_guns_can_then_fire_on():
    receivers = [unit("scout-car", 7000, 1000), unit("scout-car", 5000, 6000)]
    field = Field(RADAR, [unit("howitzer", 12_000, 1000), *receivers])

    (fix,) = field.east.contacts
    assert (fix.quality, fix.nature, fix.type, fix.last_turn) == ("heard", "emitter", None, 0)
    assert m(metres_between(fix, field.west.units[1])) < 2 * fix.error.major
    assert field.east.modifiers(fire(field.east.units[1], fix))["remote sensor"] == -15


def test_a_fix_on_a_radar_ages_once_it_is_switched_off():
    field = Field(RADAR, [unit("scout-car", 7000, 1000), unit("scout-car", 5000, 6000)])
    field.play(7)

    field.west.order(radar(field.west.units[1], on=False))
    field.play(10)

    assert [fix.last_turn for fix in field.east.contacts] == [5]
