"""Smoke and flares."""

import pytest

from counterfire.orders import fire, move
from support.battles import SURE, Field, m, ridge, unit

FAR = unit("spotter", 19_000, 7000)
GUN = unit("howitzer", 4000, 6000, stock={"smoke": 1, "illumination": 1})


def lay(munition, at, west, east, **scenario):
    """West's gun, too far off to see, lands the round on turn 1."""
    field = Field([GUN, *west], east, catalogue=SURE, **scenario)
    field.west.order(fire(field.west.units[1], m(*at), munition=munition))
    field.play()
    return field


def held(side):
    return [contact.quality for contact in side.contacts if contact.last_turn is None]


def scars(side):
    return [(scar.what, scar.until) for scar in side.view.scars]


def test_smoke_blocks_sight_both_ways_for_ten_turns():
    field = lay("smoke", (4000, 1000), [unit("tractor", 3000, 1000)], [unit("tractor", 5000, 1000)])
    assert held(field.west) == held(field.east) == []

    field.play(9)
    assert held(field.west) == held(field.east) == []

    field.play()
    assert held(field.west) == held(field.east) == ["seen"]


@pytest.mark.parametrize(("aside", "seen"), [(74, []), (76, ["seen"])])
def test_smoke_blocks_only_a_line_that_passes_through_it(aside, seen):
    pair = [unit("tractor", 3000, 1000)], [unit("tractor", 5000, 1000)]

    assert held(lay("smoke", (4000, 1000 + aside), *pair).west) == seen


def test_radar_sees_through_smoke():
    field = lay("smoke", (4000, 1000), [unit("radar", 3000, 1000)], [unit("tractor", 5000, 1000)])

    assert held(field.west) == ["blip"]


def test_smoke_blinds_a_spotter_to_the_ground_behind_it():
    west = lay("smoke", (4000, 1000), [unit("spotter", 3000, 1000)], [FAR]).west

    assert "blind fire" in west.modifiers(fire(west.units[1], m(5000, 1000)))
    assert "blind fire" not in west.modifiers(fire(west.units[1], m(5000, 2000)))


def test_smoke_is_known_only_to_a_side_that_sees_it_even_if_it_fired_the_round():
    field = lay("smoke", (4000, 1000), [], [unit("spotter", 6000, 1000)])

    assert scars(field.west) == []
    assert scars(field.east) == [("smoke", 11)]


def test_smoke_is_found_on_the_turn_that_it_comes_into_sight():
    field = lay("smoke", (4000, 1000), [], [unit("tractor", 8050, 1000)])
    assert scars(field.east) == []

    field.east.order(move(field.east.units[1], m(7990, 1000)))
    field.play()
    assert scars(field.east) == [("smoke", 11)]

    field.play(9)
    assert scars(field.east) == []


def test_a_flare_shows_what_is_under_it_as_by_day_for_eight_turns():
    east = [unit("tractor", 5000, 1000), unit("tractor", 5000, 300)]
    field = lay("illumination", (5000, 1000), [unit("tractor", 3000, 1000)], east, light="night")
    assert (held(field.west), held(field.east)) == (["seen"], [])

    field.play(7)
    assert held(field.west) == ["seen"]

    field.play()
    assert held(field.west) == []


def test_a_flare_lights_its_own_side_too():
    pair = [unit("tractor", 3000, 1000)], [unit("tractor", 5000, 1000)]

    field = lay("illumination", (3000, 1000), *pair, light="night")

    assert (held(field.west), held(field.east)) == ([], ["seen"])


def test_a_flare_lets_a_spotter_guide_fire_at_night():
    west = lay(
        "illumination", (5000, 1000), [unit("spotter", 3000, 1000)], [FAR], light="night"
    ).west

    assert "blind fire" not in west.modifiers(fire(west.units[1], m(5000, 1000)))
    assert "blind fire" in west.modifiers(fire(west.units[1], m(5000, 1700)))


def test_a_flare_is_seen_from_afar_over_a_ridge():
    chart = {"ridges": [ridge(7000, height=50)]}
    east = [unit("tractor", 11_000, 1000)]

    field = lay("illumination", (4000, 1000), [], east, light="night", chart=chart)

    assert scars(field.east) == [("flare", 9)]


@pytest.mark.parametrize("lit", [True, False])
def test_a_flare_shows_a_wreck_that_the_night_hid(lit):
    west = [GUN, unit("tractor", 4000, 1000)]
    field = Field(west, [unit("tractor", 5000, 1000), FAR], catalogue=SURE, light="night")
    gun = field.west.units[1]

    field.west.order(
        fire(gun, m(5000, 1000)),
        fire(gun, m(5000, 1000 if lit else 2000), munition="illumination", then=True),
    )
    field.play(10)

    assert field.east.events("lost")
    assert ("wreck" in dict(scars(field.west))) == lit
