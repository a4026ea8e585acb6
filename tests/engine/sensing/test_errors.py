"""Stated errors hold the truth nine times in ten, and patience does not beat them."""

import math
from statistics import fmean, pstdev

import pytest

from counterfire.orders import fire, move
from counterfire_engine.world.geometry import place_order
from support.battles import DUDS, Field, m, ridge, scattered, share, unit

HONEST = pytest.approx(0.9, abs=0.045)  # about three deviations, for 400 trials
RIDGE = {"ridges": [ridge(3000)]}
NO_RADAR = {"units": {"radar": {"sensors": {"radar": None}}}}


def inside(contact, truth):
    major, minor, bearing = contact.error
    east, north = math.sin(math.radians(bearing / 10)), math.cos(math.radians(bearing / 10))
    dx, dy = truth.x - contact.x, truth.y - contact.y
    return math.hypot((dx * east + dy * north) / major, (dx * north - dy * east) / minor) <= 1


def skew(report, x, y):
    """How far a reported bearing points to one side of a place."""
    true = math.degrees(math.atan2(x - report.x, y - report.y)) * 10
    return (report.bearing - true + 1800) % 3600 - 1800


def sightings(field):
    """West's contacts, each with the unit that it really is."""
    return [(trace.contact, trace.unit) for trace in field.battle.trackers[0].traces]


def origins(field):
    """West's firing positions, each with the gun that is really there."""
    guns = {place_order(gun.x, gun.y): gun for gun in field.east.units.values()}
    places = field.battle.trackers[0].firing_positions
    return [(field.west.view.contacts[c.id], guns[key]) for key, c in places.items()]


def barrage(west, guns=400, rounds=1, **scenario):
    """East's guns stand behind a ridge and fire into empty ground."""
    east = scattered("howitzer", guns, (500, 3000), (2000, 5000))
    field = Field(west, east, chart=RIDGE, **scenario)
    field.east.order(
        *(fire(gun, m(1000, 7900), rounds=rounds) for gun in field.east.units.values())
    )
    return field


def spread(offsets):
    return math.sqrt(fmean(abs(offset) ** 2 for offset in offsets))


def offset(estimate, truth):
    return complex(estimate.x - truth.x, estimate.y - truth.y)


@pytest.mark.parametrize(
    ("watcher", "x", "quality"),
    [("spotter", 2000, "identified"), ("spotter", 3500, "seen"), ("radar", 5000, "blip")],
)
def test_a_unit_lies_inside_its_contacts_circle(watcher, x, quality):
    field = Field(
        [unit(watcher, 1000, 1000)], scattered("scout-car", 400, (x, 900), (x + 200, 1100))
    )
    contacts = field.west.view.contacts

    assert {contact.quality for contact in contacts.values()} == {quality}
    assert share(inside(contacts[c.id], truth) for c, truth in sightings(field)) == HONEST


def test_a_corrected_position_is_honest_too():
    west = [unit("howitzer", 1000, 1000, count=400), unit("spotter", 6000, 3000)]
    field = Field(west, scattered("scout-car", 400, (5900, 900), (6100, 1100)), catalogue=DUDS)
    guns = list(field.west.units.values())
    field.west.order(*map(fire, guns[:400], field.west.contacts))

    field.play()

    contacts = field.west.view.contacts
    assert {contact.error.major for contact in contacts.values()} == {m(30)}
    assert share(inside(contacts[c.id], truth) for c, truth in sightings(field)) == HONEST


def test_a_gun_lies_inside_the_estimate_of_its_origin_after_every_round():
    quick = {"weapons": {"howitzer": {"reload_turns": 1}}}
    field = barrage([unit("radar", 8000, 4000)], rounds=4, catalogue=quick, atmosphere="vacuum")

    for _ in range(4):
        field.play()
        assert share(inside(*pair) for pair in origins(field)) == HONEST


def test_a_shell_lands_inside_its_predicted_circle():
    field = barrage([unit("radar", 8000, 4000)])

    field.play()

    fallen = {gun: complex(x, y) for _, _, gun, x, y, _ in field.shells}
    guns = {contact.id: gun.id for contact, gun in origins(field)}
    tracks = field.west.events("track")
    assert len(tracks) == 400
    assert share(abs(complex(t.x, t.y) - fallen[guns[t.contact]]) <= t.error for t in tracks) == (
        HONEST
    )


@pytest.mark.parametrize(
    ("listener", "kind"), [("spotter", "heard"), ("radar", "heard"), ("scout-car", "emission")]
)
def test_a_source_lies_within_the_error_of_its_bearing(listener, kind):
    east = [unit("howitzer", 1000, 1000), unit("radar", 1000, 1000)]
    honest = []
    for seed in range(400):
        field = Field([unit(listener, 2500, 2000)], east, seed=seed)
        gun = field.east.units[1]
        field.east.order(fire(gun, m(15_000, 1000)))
        field.play()
        (report,) = field.west.events(kind)
        honest.append(abs(skew(report, gun.x, gun.y)) <= report.error)

    assert share(honest) == HONEST


@pytest.mark.parametrize(
    "listeners",
    [
        [unit("radar", 6000, 1000), unit("radar", 6000, 7000)],
        [unit("radar", 6000, 1000), unit("spotter", 4000, 7000)],
        [unit("spotter", 4000, 1000), unit("spotter", 6500, 7900)],
        [unit("radar", x, y) for x in (5000, 9000) for y in (1000, 7000)],
        [unit("spotter", *at) for at in [(1000, 2500), (4500, 4000), (4500, 7900), (8000, 100)]],
    ],
    ids=["arrays", "array and ear", "ears", "four arrays", "four ears"],
)
def test_a_gun_lies_inside_the_ellipse_of_a_sound_fix(listeners):
    field = barrage(listeners, guns=300, catalogue=NO_RADAR)

    field.play(5)

    fixes = origins(field)
    assert len(fixes) > 200
    assert share(inside(*pair) for pair in fixes) == pytest.approx(0.9, abs=0.06)


@pytest.mark.parametrize("post", ["sound-post", "seismic-post"])
def test_the_fixes_of_posts_are_honest_too(post):
    field = barrage([unit(post, 4500, 1500), unit(post, 5000, 6500)], guns=300)

    field.play(4)

    fixes = origins(field)
    assert len(fixes) > 290
    assert share(inside(*pair) for pair in fixes) == pytest.approx(0.9, abs=0.06)


@pytest.mark.parametrize("turns", [0, 20])
def test_a_radar_lies_inside_the_ellipse_of_its_crossed_warning_bearings(turns):
    receivers = [unit("scout-car", 4500, 1500), unit("scout-car", 5000, 6500)]
    radars = scattered("radar", 300, (500, 3000), (2000, 5000))
    field = Field(receivers, radars, chart=RIDGE, catalogue={"tracking": {"drift_turns": 4}})

    field.play(turns)

    fixes = origins(field)
    assert len(fixes) > 290
    assert share(inside(*pair) for pair in fixes) == pytest.approx(0.9, abs=0.06)


def test_a_unit_that_seismic_posts_feel_lies_inside_its_circle():
    cars = scattered("scout-car", 400, (4900, 900), (5100, 1100))
    field = Field([unit("seismic-post", 5000, 1000, count=2)], cars)

    field.east.order(*(move(car, (car.x + m(50), car.y)) for car in field.east.units.values()))
    field.play()

    pairs = [(field.west.view.contacts[contact.id], car) for contact, car in sightings(field)]
    assert share(inside(*pair) for pair in pairs) == HONEST


def test_a_hundred_turns_of_averaging_gain_little():
    cars = scattered("scout-car", 100, (3400, 900), (3600, 1100))
    field = Field([unit("spotter", 1000, 1000)], cars)

    turns = []
    for _ in range(100):
        field.play()
        turns.append([offset(*pair) for pair in sightings(field)])

    averaged = [sum(offsets) / 100 for offsets in zip(*turns, strict=True)]
    assert turns[0] != turns[-1]
    assert spread(averaged) > 0.9 * spread(turns[0])


def test_losing_and_finding_a_unit_again_gives_no_fresh_error_to_average():
    field = Field([unit("spotter", 1000, 1000)], [unit("scout-car", 3990, 1000)])
    car = field.east.units[1]

    field.east.order(move(car, m(5500, 1000)), move(car, m(3990, 1000), then=True))
    field.play(28)

    ghost, found = field.west.contacts
    assert ghost.last_turn is not None and found.last_turn is None
    assert offset(found, car).imag == offset(ghost, car).imag != 0


def test_extrapolating_or_averaging_successive_origins_gains_nothing():
    field = barrage([unit("radar", 8000, 4000)], rounds=2, atmosphere="vacuum")
    field.play()
    first = [offset(*pair) for pair in origins(field)]
    field.play(4)
    second = [offset(*pair) for pair in origins(field)]

    for lean in (-0.5, -0.2, 0.2, 0.5, 1):
        guesses = [b + lean * (b - a) for a, b in zip(first, second, strict=True)]
        assert spread(guesses) > 0.98 * spread(second)


def test_a_moving_listener_cannot_cancel_its_error_by_comparing_its_own_bearings():
    """If all its bearings were off by one angle, only the true place would make them agree."""
    disagreement = []
    for seed in range(10):
        field = Field([unit("scout-car", 9000, 4000)], [unit("radar", 2000, 4000)], seed=seed)
        car, source = field.west.units[1], field.east.units[1]
        field.west.order(move(car, m(7500, 4000)), move(car, m(7500, 5500), then=True))
        field.play(25)
        reports = field.west.events("emission")
        skews = [skew(report, source.x, source.y) / report.error for report in reports]
        disagreement.append(pstdev(skews))

    assert fmean(disagreement) > 0.1
