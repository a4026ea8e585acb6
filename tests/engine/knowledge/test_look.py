"""What a place can see, as far as the side knows."""

import pytest

from counterfire.orders import fire
from support.battles import SURE, Field, m, patch, ridge, unit

FAR = unit("spotter", 19_000, 7000)
HOME = {"x": 1000, "y": 7000}
POST = m(10_100, 1100)


def shows(looked, x, y):
    column = (m(x) - looked["west"]) // looked["step"]
    row = (m(y) - looked["south"]) // looked["step"]
    inside = 0 <= column < looked["width"] and 0 <= row < looked["width"]
    return inside and looked["visible"][row * looked["width"] + column] == 1


def look(kind="tractor", east=(FAR,), **scenario):
    west = Field([unit(kind, **HOME)], list(east), **scenario).west
    return west.look(west.units[1], POST)


@pytest.mark.parametrize(
    ("kind", "light", "metres"),
    [("tractor", "day", 3000), ("spotter", "day", 3600), ("tractor", "dusk", 1200)],
)
def test_a_look_reaches_as_far_as_the_optics_and_the_light_allow(kind, light, metres):
    looked = look(kind, light=light)

    assert shows(looked, 10_100 + metres, 1100)
    assert not shows(looked, 10_100 + metres + 200, 1100)


def test_a_look_shows_nothing_off_the_map_and_nothing_to_a_unit_without_eyes():
    assert not shows(look(), 10_100, -100)
    assert not any(look("sound-post")["visible"])


def test_a_look_agrees_with_what_a_unit_standing_there_sees():
    chart = {
        "ridges": [ridge(11_000, height=30)],
        "strips": [patch("woods", (9000, 2000), radius=400)],
    }
    looked = look(chart=chart)
    places = [(x, y) for x in range(6900, 13_400, 400) for y in range(100, 4400, 400)]
    # Cameras can stand anywhere, and these are as easy to see as a vehicle.
    catalogue = {"units": {"camera": {"body": {"seen_within": 3000}}}}
    cameras = [unit("camera", x, y) for x, y in places]

    field = Field([unit("tractor", 10_100, 1100)], cameras, chart=chart, catalogue=catalogue)

    seen = [trace.held() for trace in field.battle.trackers[0].traces]
    assert seen == [shows(looked, x, y) for x, y in places]
    assert 20 < sum(seen) < len(places) - 20


def test_a_look_is_the_same_whoever_is_hidden_there():
    assert look(east=[unit("howitzer", 10_500, 1100), FAR]) == look()


@pytest.mark.parametrize("munition", ["smoke", "illumination", "standard"])
@pytest.mark.parametrize("watched", [True, False])
def test_a_look_allows_for_smoke_flares_and_rubble_only_once_the_side_has_seen_them(
    munition, watched
):
    catalogue = SURE | {"grounds": {"buildings": {"structure": 1}}}
    chart = {"strips": [patch("buildings", (10_500, 1100), radius=100)] * (munition == "standard")}
    watcher = unit("tractor", 10_500, 1900) if watched else unit("tractor", **HOME)
    gun = unit("howitzer", 15_500, 1100, stock={"smoke": 1, "illumination": 1})
    field = Field([watcher], [gun], catalogue=catalogue, chart=chart, light="dusk")
    before = field.west.look(field.west.units[1], m(9700, 1100))

    field.east.order(fire(field.east.units[1], m(10_500, 1100), munition=munition))
    field.play()

    assert (field.west.look(field.west.units[1], m(9700, 1100)) != before) == watched
