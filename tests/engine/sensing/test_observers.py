"""Drones, satellites and remote cameras."""

import pytest

from counterfire.orders import climb, fire, move
from support.battles import SURE, Field, m, ridge, unit

FAR = unit("spotter", 19_000, 7000)
GUN = unit("howitzer", 1000, 1000)
CAR = unit("scout-car", 6000, 1000)
RIDGE = {"ridges": [ridge(5500, radius=300)]}


def test_a_drone_sees_over_a_ridge_until_it_comes_down():
    field = Field([unit("drone", 4800, 1000)], [CAR], chart=RIDGE)
    assert [contact.last_turn for contact in field.west.contacts] == [None]

    field.west.order(climb(field.west.units[1], m(30)))
    field.play(3)

    assert field.west.units[1].z == m(30)
    assert field.west.contacts[0].last_turn is not None


@pytest.mark.parametrize(("x", "quality"), [(3500, "seen"), (1000, "blip")])
def test_eyes_and_radar_find_a_drone_and_give_its_height(x, quality):
    (contact,) = Field([unit("radar", x, 1000)], [unit("drone", 5000, 1000)]).west.contacts

    assert (contact.quality, contact.z) == (quality, m(300))


def test_a_satellite_sees_for_five_turns_in_thirty_whatever_the_hills():
    field = Field([unit("satellite", 5000, 1000)], [CAR], chart=RIDGE)

    held = []
    for _ in range(60):
        field.play()
        held += [field.turn for contact in field.west.contacts if contact.last_turn is None]

    assert held == [*range(25, 30), *range(55, 60)]


def test_a_satellite_watches_only_around_the_place_that_it_is_sent_to():
    field = Field([unit("satellite", 15_000, 1000)], [CAR])
    field.play(25)
    assert field.west.contacts == []

    field.west.order(move(field.west.units[1], m(6000, 1000)))
    field.play(2)

    assert [contact.type for contact in field.west.contacts] == ["scout-car"]


def test_nothing_senses_a_satellite():
    def frames(*overhead):
        kinds = ("radar", "scout-car", "drone", "seismic-post", "sound-post", "satellite")
        field = Field([unit(kind, 1000, 1000) for kind in kinds], [FAR, *overhead])
        if overhead:
            field.east.order(move(field.east.units[2], m(1100, 1000), patrol=True))
        field.play(30)
        return field.west.frames

    assert frames(unit("satellite", 1000, 1000)) == frames()


@pytest.mark.parametrize(
    ("spotters", "penalty"),
    [
        ([unit("spotter", 5000, 1000)], 0),
        ([unit("drone", 5000, 1000)], 0),
        ([unit("camera", 5000, 1000)], -5),
        ([unit("satellite", 5000, 1000)], -5),
        ([unit("radar", 2000, 1000)], -10),
        ([unit("radar", 2000, 1000), unit("camera", 5000, 1000)], -5),
        ([unit("camera", 5000, 1000), unit("spotter", 4000, 1000)], 0),
        ([unit("camera", 5000, 1000), FAR], -5),
    ],
    ids=lambda value: "+".join(u["type"] for u in value) if isinstance(value, list) else None,
)
def test_fire_takes_the_grade_of_the_best_spotter_that_has_the_target(spotters, penalty):
    field = Field([GUN, *spotters], [CAR])
    field.play(25)

    modifiers = field.west.modifiers(fire(field.west.units[1], field.west.contacts[0]))

    assert modifiers.get("remote sensor", 0) == penalty
    assert "blind fire" not in modifiers


def test_fire_under_a_satellite_is_blind_between_its_passes():
    field = Field([GUN, unit("satellite", 6000, 1000)], [FAR])
    order = fire(field.west.units[1], m(6000, 1000))

    field.play(27)
    assert field.west.modifiers(order)["remote sensor"] == -5

    field.play(3)
    assert "blind fire" in field.west.modifiers(order)


@pytest.mark.parametrize(
    ("observer", "munition"), [("spotter", "foam"), ("camera", "foam"), ("camera", "electrical")]
)
def test_a_blinded_observer_loses_its_contacts_until_it_recovers(observer, munition):
    effect = {"damage": "0d10", "turns": "1d1+3"}
    catalogue = SURE | {"munitions": {munition: effect}, "damage": {"resistance": 0}}
    west = [unit("howitzer", 1000, 1000, stock={munition: 1}), unit("tractor", 7000, 1000)]
    field = Field(west, [unit(observer, 6000, 1000)], catalogue=catalogue)

    field.west.order(fire(field.west.units[1], m(6000, 1000), munition=munition))
    held = []
    for _ in range(7):
        field.play()
        held += [field.turn for contact in field.east.contacts if contact.last_turn is None]

    assert held == [6, 7]
