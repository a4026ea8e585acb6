import pytest

from counterfire.orders import fire, move
from support.battles import DUDS, Field, m, ridge, unit

GUN = unit("howitzer", 1000, 1000)
SPOTTER = unit("spotter", 6000, 3000)
ENEMY = [unit("spotter", 19_000, 7000)]
POINT = m(6000, 1000)


def registered():
    field = Field([GUN, SPOTTER], ENEMY)
    gun = field.west.units[1]
    field.west.order(fire(gun, POINT))
    field.play(4)
    assert field.west.modifiers(fire(gun, POINT))["registering"] == 20
    return field, gun


def chances(field):
    return [shot.chance for shot in field.west.events("shot")]


def test_each_turn_of_a_spotters_reports_adds_five_up_to_twenty():
    quick = {"weapons": {"howitzer": {"reload_turns": 1}}}
    field = Field([GUN, SPOTTER], ENEMY, catalogue=quick)
    mission = fire(field.west.units[1], POINT)

    previews = []
    for _ in range(7):
        previews.append(field.west.preview(mission)["fire"]["chance"])
        field.west.order(mission)
        field.play()

    assert chances(field) == previews == [40, 45, 50, 55, 60, 60, 60]


def test_a_surveyed_point_needs_no_spotter_but_does_not_register_without_one():
    surveyed = [{"name": "Ford", "at": [6000, 1000], "radius": 50}]
    field = Field({"forces": [GUN], "surveyed": surveyed}, ENEMY)
    gun = field.west.units[1]

    field.west.order(fire(gun, POINT, rounds=2), fire(gun, m(6051, 1000), then=True))
    field.play(9)

    assert chances(field) == [40, 40, 5]


def test_a_spotter_behind_a_hill_is_no_help():
    west = [GUN, unit("spotter", 4000, 1000)]
    field = Field(west, ENEMY, chart={"ridges": [ridge(5000)]})

    assert "blind fire" in field.west.modifiers(fire(field.west.units[1], POINT))


def test_a_new_target_loses_the_registering():
    field, gun = registered()

    field.west.order(fire(gun, m(6100, 1000)), fire(gun, POINT, then=True))
    field.play(5)

    # The last round registers afresh during the three turns in which the gun reloads.
    assert chances(field) == [40, 40, 55]


def test_moving_the_gun_loses_the_registering():
    field, gun = registered()

    field.west.order(move(gun, m(1010, 1000)), fire(gun, POINT, then=True))
    field.play(7)

    assert chances(field) == [40, 40]


def test_each_observed_impact_halves_the_error_of_the_target_down_to_ten_metres():
    field = Field([GUN, SPOTTER], [unit("scout-car", 6000, 1000)], catalogue=DUDS)
    (contact,) = field.west.contacts
    field.west.order(fire(field.west.units[1], contact, rounds=4))

    errors = [contact.error.major]
    for _ in range(4):
        field.play(4)
        errors.append(contact.error.major)
    assert tuple(errors) == m(60, 30, 15, 10, 10)

    field.east.order(move(field.east.units[1], m(6010, 1000)))
    field.play()
    assert contact.error.major == m(60)


def test_each_round_at_a_contact_goes_to_its_latest_estimate():
    field = Field([GUN, SPOTTER], [unit("scout-car", 6000, 1000)], catalogue=DUDS)
    (contact,) = field.west.contacts
    field.west.order(fire(field.west.units[1], contact, rounds=2))
    field.east.order(move(field.east.units[1], m(7000, 1000)))
    field.play(4)
    latest = (contact.x, contact.y)

    field.play()

    first, second = field.west.events("shot")
    assert (second.x, second.y) == latest
    assert second.x - first.x > m(300)


@pytest.mark.parametrize(("x", "penalty"), [(5500, -10), (3500, None)])
def test_a_radar_blip_is_fired_on_at_a_penalty_unless_someone_sees_its_place(x, penalty):
    field = Field([GUN, unit("radar", 1000, 1000)], [unit("howitzer", x, 1000)])
    (blip,) = field.west.contacts

    modifiers = field.west.modifiers(fire(field.west.units[1], blip))

    assert blip.quality == "blip"
    assert modifiers.get("remote sensor") == penalty
    assert "blind fire" not in modifiers
