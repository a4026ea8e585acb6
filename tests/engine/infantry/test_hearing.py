"""Muzzle blast, crack and action are three sounds, and each takes a roll to hear."""

from statistics import median

import pytest

from counterfire.orders import face, move, switch
from support.battles import m, share, unit
from support.infantry import soldier
from support.skirmishes import dummy, made, open_fire, rifleman, skirmish
from support.vehicles import RANGE, Y, at


def ear(x, y=Y, perception=30):
    return made(soldier(perception=perception) | {"sensors": {"optics": 0, "hearing": 15}}, x, y)


def sounds(field):
    return {event.sound for event in field.east.events("heard")}


@pytest.mark.parametrize(
    ("silencing", "munition", "sound", "reach"),
    [
        ("none", "ball", "rifle", 2500),
        ("gas", "ball", "suppressed", 400),
        ("silencer", "subsonic", "subsonic", 150),
        ("gas", "subsonic", "action", 30),
    ],
)
def test_each_sound_carries_so_far(silencing, munition, sound, reach):
    def heard(metres):
        field = skirmish([rifleman(silencing=silencing)], [ear(100 + metres)], chart=RANGE)
        open_fire(field, target=0, munition=munition).restart()
        field.play()
        return [turn for turn, _ in field.east.heard(sound)]

    assert heard(reach) == [1 if reach <= 1988 else 2]
    assert heard(reach + 1) == []


@pytest.mark.parametrize(
    ("silencing", "munition", "cracks"),
    [("none", "ball", True), ("none", "subsonic", False), ("gas", "ball", False)],
)
def test_a_fast_bullet_cracks_along_its_path_and_gives_no_bearing(silencing, munition, cracks):
    shooter = rifleman("sniper-rifle", silencing=silencing)
    field = skirmish([shooter], [ear(400, Y + 60), ear(400, Y + 160)])

    open_fire(field, target=500, munition=munition)

    told = [(event.unit, event.bearing, event.error) for _, event in field.east.heard("crack")]
    assert told == ([(1, 0, 1800)] if cracks else [])


def test_a_repeater_makes_no_noise_with_its_action():
    field = skirmish([rifleman(silencing="gas")], [ear(120)])
    field.west.order(switch(field.own, "repeater", on=True))

    assert sounds(open_fire(field, target=0)) == {"suppressed"}


def heard_with_one_die(silencing, mode, repeater=False, facing=None):
    def trial(seed):
        shooter = rifleman(silencing=silencing)
        field = skirmish([shooter], [ear(300, perception=1)], seed=seed)
        if repeater:
            field.west.order(switch(field.own, "repeater", on=True))
        if facing is not None:
            field.east.order(switch(field.foe, "sights", on=True), face(field.foe, at(facing)))
        return bool(sounds(open_fire(field, target=0, mode=mode)))

    return share(map(trial, range(160)))


@pytest.mark.parametrize(
    ("how", "number"),
    [
        (("none", "single"), 2),
        (("none", "auto"), 2),
        (("gas", "single"), 4),
        (("gas", "burst"), 2),
        (("gas", "single", True), 5),
        (("gas", "single", False, 0), 3),
        (("gas", "single", False, 900), 6),
        (("gas", "auto", False, 900), 2),
        (("none", "single", False, 900), 4),
        (("none", "burst", False, 900), 2),
    ],
)
def test_hearing_is_a_roll_against_four_that_the_shot_and_the_listeners_sights_shift(how, number):
    assert heard_with_one_die(*how) == pytest.approx((7 - number) / 6, abs=0.08)


@pytest.mark.parametrize(("angle", "x", "y", "seen"), [(29, 962, 533, True), (31, 943, 567, False)])
def test_a_sighted_soldier_sees_further_in_the_front_sixty_degrees(angle, x, y, seen):
    field = skirmish([dummy(100, 100)], [dummy(100 + x, 100 + y, eyes=False)], chart=RANGE)
    assert field.west.contacts == []

    field.west.order(switch(field.own, "sights", on=True), face(field.own, at(900, 100)))
    field.play()

    assert bool(field.west.contacts) == seen


def test_a_sighted_soldier_loses_what_is_behind_it():
    field = skirmish([dummy(700)], [dummy(100, eyes=False)])
    assert field.west.contacts[0].last_turn is None

    field.west.order(switch(field.own, "sights", on=True), face(field.own, at(1900)))
    field.play()

    assert field.west.contacts[0].last_turn is not None


def turn_located(silencing, munition, seed):
    """By night, a raider works towards two sound-ranging posts: a shot, then a dash of 90 m."""
    posts = [unit("sound-post", 1000, y) for y in (Y - 80, Y + 80)]
    field = skirmish([rifleman(x=300, silencing=silencing)], posts, light="night", seed=seed)
    while field.turn < 50:
        x = field.own.x // m(1)
        open_fire(field, target=x - 20, munition=munition)
        if field.east.contacts:
            break
        field.west.order(move(field.own, at(x + 90)))
        field.play(3)
    return field.turn


def test_suppressed_raiders_are_located_later_than_loud_ones():
    loud, suppressed, subsonic = (
        [turn_located(*kit, seed) for seed in range(20)]
        for kit in (("none", "ball"), ("gas", "ball"), ("gas", "subsonic"))
    )

    assert max(loud) < min(suppressed) and median(suppressed) < min(subsonic)
    assert (median(loud), median(suppressed), median(subsonic)) == (1, 17, 29)
