"""What a careful client could work out from bullets, barrages and minefields."""

import math

import pytest

from counterfire.orders import fire, move
from counterfire_engine.world.scar import SMOKE
from support.battles import SURE, Field, m, metres_between, unit
from support.infantry import carried, platform, soldier

FAR = unit("spotter", 19_000, 7000)
WALL = soldier(vest=12, body=30, firearms=0) | {"sensors": {"optics": 0}}
UNITS = {
    "rifleman": soldier(carried("sniper-rifle")),
    "sapper": soldier(carried("mine-tools")),
    "wall": WALL,
    "shadow": WALL | {"body": {"nature": "person", "height": 1.8, "seen_within": 1}},
    "battery": platform(carried("missile-launcher", launcher={"volley": "barrage", "rate": 9})),
    "launcher": platform(carried("missile-launcher")),
}


def field_of(west, east, catalogue=None, **scenario):
    return Field(west, east, catalogue={"units": UNITS} | (catalogue or {}), **scenario)


def test_a_bullet_that_an_unseen_enemy_stops_is_told_as_if_it_had_flown_on():
    def frames(north):
        east = [unit("wall", 1035, 1000), unit("shadow", 1017, 1000 + north)]
        field = field_of([unit("rifleman", 1000, 1000)], east)
        field.west.order(fire(field.west.units[1], field.west.contacts[0], rounds=4))
        field.play(4)
        assert len(field.west.events("roll")) == 4
        return field.west.frames, {event.unit for event in field.east.events("hit")}

    (blocked, struck), (clear, reached) = frames(0), frames(500)

    assert (struck, reached) == ({2}, {1})
    assert blocked == clear


@pytest.mark.parametrize("seed", range(4))
def test_the_step_at_which_a_soldier_places_a_contact_better_is_no_rangefinder(seed):
    """If it came at a true range, three such steps would fix the place to the metre."""
    field = field_of([unit("rifleman", 1000, 1000)], [unit("wall", 1215, 1000)], seed=seed)
    (own,), (contact,) = field.west.units.values(), field.west.contacts
    field.west.order(move(own, m(1100, 1000), speed=m(1)))

    while contact.error[0] > m(5):
        field.play()

    assert 199 <= metres_between(own, contact) <= 200.1


def test_a_soldier_behind_smoke_places_nothing_better():
    west = [unit("rifleman", 1000, 1000), unit("spotter", 1190, 1600)]
    field = field_of(west, [unit("wall", 1190, 1000)])
    (contact,) = field.west.contacts
    assert contact.error[0] <= m(10)

    field.battle.world.scar(SMOKE, *m(1050, 1000))
    field.play()

    assert contact.last_turn is None
    assert contact.error[0] >= m(30)


def test_a_barrage_gives_no_fine_bearing_on_its_battery():
    def seen(y):
        field = field_of([unit("spotter", 1000, 1000)], [unit("battery", 7000, y)])
        field.east.order(fire(field.east.units[1], m(2000, 1000), rounds=9))
        field.play(8)
        return [event.heading for event in field.west.events("barrage")]

    assert seen(1000) == seen(1200) != []


def test_a_minefield_is_lifted_without_its_owner_seeing_the_probes():
    def frames(lifting):
        west = [unit("pressure-mines", 3000, 1000), unit("spotter", 500, 1000)]
        field = field_of(west, [unit("sapper", 3085, 1000)], SURE)
        if lifting:
            field.east.order(fire(field.east.units[1], field.east.contacts[0], rounds=3))
        field.play(12)
        assert bool(field.east.events("wrecked")) == lifting
        return field.west.frames

    assert frames(True) == frames(False)


def test_the_order_of_dodges_says_nothing_of_the_enemys_roster():
    def dodges(lanes):
        west = [unit("rifleman", 1000, y) for y in (1000, 5000)]
        field = field_of(west, [unit("launcher", 1140, y) for y in lanes])
        for own in field.east.units.values():
            nearest = min(field.east.contacts, key=lambda c: math.dist((c.x, c.y), (own.x, own.y)))
            field.east.order(fire(own, nearest))
        field.play()
        return [event.unit for event in field.west.events("dodged")]

    assert dodges([1000, 5000]) == dodges([5000, 1000]) == [1, 2]


def test_the_order_of_impacts_does_not_say_that_someone_was_shot_elsewhere():
    def impacts(shooting):
        guns = [unit(kind, 1000, 1000) for kind in ("howitzer", "field-gun", "howitzer")]
        west = [*guns, unit("spotter", 4000, 2000), unit("wall", 19_035, 7000)]
        field = field_of(west, [unit("rifleman", 19_000, 7000)], SURE)
        for number in (1, 2, 3):
            field.west.order(fire(field.west.units[number], m(4000, 1000), impact_turn=9))
        field.play(8)
        if shooting:
            field.east.order(fire(field.east.units[1], field.east.contacts[0], rounds=2))
        field.play()
        return [impact.unit for impact in field.west.events("impact")]

    assert impacts(True) == impacts(False) == [1, 2, 3]
