import pytest

from counterfire.orders import fire, move, radar
from support.battles import DUDS, SURE, Field, m, metres_between, ridge, unit

RIDGE = {"ridges": [ridge(2000)]}
NOWHERE = m(1000, 7000)


def facing(metres=7000, *others, **scenario):
    """West's gun is hidden from east's radar (unit 1) and gun (unit 2)."""
    east = [unit("radar", 1000 + metres, 1000), unit("howitzer", 6500, 1000), *others]
    field = Field([unit("howitzer", 1000, 1000)], east, **{"chart": RIDGE, **scenario})
    return field, field.west.units[1]


def answer(field, contact):
    return fire(field.east.units[2], contact)


def test_a_shell_in_flight_is_tracked_once_to_its_origin_and_its_impact():
    field, gun = facing(catalogue=SURE)

    field.west.order(fire(gun, m(14_000, 1000)))
    field.play()
    (track,), (origin,) = field.east.view.flying, field.east.contacts
    field.play(3)

    assert field.east.events("track") == [track]
    assert (track.contact, track.impact_turn, track.error) == (origin.id, 3, m(50))
    assert (track.x, track.y) == pytest.approx(m(14_000, 1000), abs=m(100))
    assert (origin.nature, origin.type, origin.rounds) == ("firing-position", None, 1)
    assert metres_between(origin, gun) < 300


@pytest.mark.parametrize(("x", "alarm"), [(8000, True), (8300, False)])
def test_the_alarm_sounds_before_a_shell_falls_near_a_unit(x, alarm):
    field, gun = facing(catalogue=SURE)

    field.west.order(fire(gun, m(x, 1000)))
    field.play()

    assert [track.alarm for track in field.east.view.flying] == [alarm]


@pytest.mark.parametrize(
    ("metres", "errors"), [(7000, (150, 75, 50, 38, 35, 35)), (15_000, (150, 75, 60, 60, 60, 60))]
)
def test_the_origin_narrows_with_each_round_to_a_limit_set_by_range(metres, errors):
    field, gun = facing(metres)
    field.west.order(fire(gun, NOWHERE, rounds=6))

    for error in errors:
        field.play(4)
        (origin,) = field.east.contacts
        assert origin.error.major == m(error)


def test_each_round_tracked_from_one_place_adds_five_up_to_twenty_without_penalty():
    field, gun = facing()
    field.west.order(fire(gun, NOWHERE, rounds=5))

    for chance in (45, 50, 55, 60, 60):
        field.play(4)
        assert field.east.preview(answer(field, field.east.contacts[0]))["fire"]["chance"] == chance


def test_tracked_rounds_and_registering_share_the_cap():
    field, gun = facing(7000, unit("spotter", 1000, 3500), catalogue=DUDS)
    field.west.order(fire(gun, NOWHERE, rounds=3))
    field.play(9)
    (origin,) = (contact for contact in field.east.contacts if contact.rounds)

    field.east.order(answer(field, origin))
    field.play(4)

    modifiers = field.east.modifiers(answer(field, origin))
    assert (modifiers["tracked rounds"], modifiers["registering"]) == (15, 5)


def test_fire_from_a_new_place_starts_a_new_estimate():
    field, gun = facing()

    field.west.order(fire(gun, NOWHERE, rounds=2), move(gun, m(1000, 1300), then=True))
    field.west.order(fire(gun, NOWHERE, then=True))
    field.play(20)

    assert [(c.rounds, c.error.major) for c in field.east.contacts] == [(2, m(75)), (1, m(150))]


def test_a_radar_that_is_off_tracks_nothing_and_guides_nothing():
    field, gun = facing()
    field.west.order(fire(gun, NOWHERE, rounds=2))
    field.play()

    field.east.order(radar(field.east.units[1], on=False))
    field.play(5)

    assert field.east.turns_of("track") == [1]
    assert "blind fire" in field.east.modifiers(answer(field, field.east.contacts[0]))


def test_a_shell_that_stays_beyond_the_radars_reach_is_not_tracked():
    field, gun = facing(15_001)

    field.west.order(fire(gun, NOWHERE), fire(gun, m(4000, 1000), then=True))
    field.play(6)

    assert field.east.turns_of("track") == [5]


@pytest.mark.parametrize(("relocates", "least", "most"), [(False, 14, 20), (True, 0, 1)])
def test_counter_fire_kills_a_gun_that_stays_and_misses_one_that_relocates(relocates, least, most):
    killed = 0
    for seed in range(20):
        field, gun = facing(seed=seed, window_turns=5)
        field.west.order(fire(gun, NOWHERE, rounds=1 if relocates else 10))
        if relocates:
            field.west.order(move(gun, m(1000, 1500), then=True))
        field.play()
        field.east.order(answer(field, field.east.contacts[0]) | {"rounds": 10})
        field.play(8)
        killed += len(field.west.events("lost"))

    assert least <= killed <= most
