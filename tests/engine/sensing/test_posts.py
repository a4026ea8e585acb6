"""Sound-ranging and seismic posts."""

import pytest

from counterfire.orders import fire, move
from support.battles import SURE, Field, m, metres_between, ridge, unit

RIDGE = {"ridges": [ridge(2000)]}
FAR = unit("spotter", 19_000, 7000)
GUN = unit("howitzer", 14_000, 1000)


def one_shot(*listeners, turns=6, **scenario):
    """West's gun, behind a ridge, fires on turn 1."""
    field = Field([unit("howitzer", 1000, 4000)], list(listeners), chart=RIDGE, **scenario)
    field.west.order(fire(field.west.units[1], m(1000, 7900)))
    field.play(turns)
    return field


def passing(kind, metres, *watchers, **scenario):
    """East's unit takes a step, to end so many metres from West's seismic post."""
    west = [unit("seismic-post", 5000, 1000), *watchers]
    field = Field(west, [unit(kind, 5000 + metres + 10, 1000)], **scenario)
    assert all(contact.quality == "blip" for contact in field.west.contacts)
    field.east.order(move(field.east.units[1], m(5000 + metres, 1000)))
    field.play()
    return field


def test_two_sound_posts_fix_a_gun_once_the_sound_has_reached_both():
    field = one_shot(unit("sound-post", 4000, 2000), unit("sound-post", 6000, 7000), GUN)

    (fix,) = field.east.contacts
    reports = [(turn, heard.unit, heard.error) for turn, heard in field.east.heard("artillery")]
    assert reports == [(2, 1, 10), (3, 2, 10)]
    assert field.east.turns_of("found") == [3]
    assert (fix.quality, fix.nature) == ("heard", "firing-position")
    assert m(metres_between(fix, field.west.units[1])) < 2 * fix.error.major < m(400)
    assert field.east.modifiers(fire(field.east.units[3], fix))["remote sensor"] == -15


def test_posts_far_apart_give_a_tighter_fix_than_posts_close_together():
    def error(metres):
        posts = (unit("sound-post", 7000, 4000 + side * metres) for side in (-1, 1))
        return one_shot(*posts).east.contacts[0].error.major

    assert 3 * error(3000) < error(500)


@pytest.mark.parametrize("post", ["sound-post", "seismic-post"])
def test_a_post_sees_nothing_not_even_a_muzzle_flash(post):
    field = Field([unit("howitzer", 1000, 1000)], [unit(post, 1000, 1000)])

    field.west.order(fire(field.west.units[1], m(3000, 1000)))
    field.play()

    assert [event.kind for _, event in field.east.log if event.kind != "heard"] == []
    assert field.east.events("heard")


@pytest.mark.parametrize(
    ("kind", "metres", "felt"),
    [
        ("spotter", 50, True),
        ("spotter", 51, False),
        ("scout-car", 350, True),
        ("scout-car", 351, False),
        ("drone", 20, False),
    ],
)
def test_a_seismic_post_feels_feet_at_50_metres_and_vehicles_at_350(kind, metres, felt):
    contacts = passing(kind, metres).west.contacts

    assert [(c.quality, c.nature, c.last_turn) for c in contacts] == [
        ("heard", "unknown", None)
    ] * felt


def test_a_seismic_post_loses_a_unit_that_halts():
    field = passing("scout-car", 200)

    field.play(3)

    assert [ghost.last_turn for ghost in field.west.contacts] == [1]


@pytest.mark.parametrize(("posts", "error"), [(1, 60), (2, 30), (3, 20)])
def test_each_seismic_post_that_feels_a_unit_narrows_its_place(posts, error):
    others = [unit("seismic-post", 5200, 1100)] * (posts - 1)

    (contact,) = passing("scout-car", 200, *others).west.contacts

    assert contact.error == (m(error), m(error), 0)


def test_a_radar_blip_keeps_the_tighter_error_of_a_seismic_post():
    (contact,) = passing("scout-car", 200, unit("radar", 1000, 1000)).west.contacts

    assert (contact.quality, contact.error.major) == ("blip", m(60))


def test_fire_at_a_unit_that_only_a_seismic_post_feels_is_at_minus_fifteen():
    west = passing("scout-car", 200, GUN).west

    order = fire(west.units[2], west.contacts[0], danger_close=True)

    assert west.modifiers(order)["remote sensor"] == -15


@pytest.mark.parametrize(("metres", "turns"), [(8000, [1]), (8001, [])])
def test_a_seismic_post_feels_a_shot_at_once_within_eight_kilometres(metres, turns):
    field = one_shot(unit("seismic-post", 1000 + metres, 4000))

    assert field.east.turns_of("heard") == turns
    for heard in field.east.events("heard"):
        assert (heard.sound, heard.error) == ("tremor", 30)
        assert heard.bearing == pytest.approx(2700, abs=90)


@pytest.mark.parametrize("atmosphere", [{}, {"atmosphere": "vacuum"}])
def test_seismic_posts_triangulate_a_gun_with_or_without_air(atmosphere):
    posts = unit("seismic-post", 4000, 2000), unit("seismic-post", 4000, 6000)
    field = one_shot(*posts, GUN, turns=1, **atmosphere)

    (fix,) = field.east.contacts
    assert (fix.quality, fix.nature) == ("heard", "firing-position")
    assert m(metres_between(fix, field.west.units[1])) < 2 * fix.error.major
    assert field.east.modifiers(fire(field.east.units[3], fix))["remote sensor"] == -15


def test_in_a_vacuum_sound_posts_are_deaf_and_seismic_posts_still_feel_movement():
    posts = unit("sound-post", 4000, 2000), unit("sound-post", 4000, 6000)

    assert one_shot(*posts, atmosphere="vacuum").east.log == []
    assert passing("scout-car", 200, atmosphere="vacuum").west.contacts


@pytest.mark.parametrize("post", ["sound-post", "seismic-post"])
def test_a_post_that_is_shorted_out_reports_nothing_until_it_recovers(post):
    shock = {"damage": "0d10", "turns": "1d1+9"}
    catalogue = SURE | {"munitions": {"electrical": shock}, "damage": {"resistance": 0}}
    west = [unit("howitzer", 1000, 1000, stock={"electrical": 1}), unit("scout-car", 2900, 1000)]
    field = Field(west, [unit(post, 2700, 1000), FAR], catalogue=catalogue)
    gun, car = field.west.units.values()

    field.west.order(
        fire(gun, m(2700, 1000), munition="electrical", danger_close=True),
        fire(gun, m(1000, 7900), rounds=3, then=True),
        move(car, m(2900, 1100), patrol=True),
    )
    field.play(13)

    assert [(a.condition, a.until) for a in field.east.events("afflicted")] == [("shorted", 12)]
    assert min(t for t, heard in field.east.log if heard.kind == "heard" and heard.unit == 1) >= 12
    assert all(turn >= 12 for turn in field.east.turns_of("found"))


def test_fire_at_a_unit_that_posts_no_longer_feel_is_blind():
    west = [unit("howitzer", 1000, 1000), unit("seismic-post", 9000, 1000)]
    field = Field(west, [unit("scout-car", 9000, 1200)])
    field.east.order(move(field.east.units[1], m(9100, 1200)))
    field.play()
    order = fire(field.west.units[1], field.west.contacts[0], danger_close=True)
    assert field.west.modifiers(order)["remote sensor"] == -15

    field.play()

    assert "blind fire" in field.west.modifiers(order)
