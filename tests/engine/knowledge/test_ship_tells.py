"""Ways in which a careful client could find what a cloak hides, or beat a stated error."""

import math
from statistics import fmean

import pytest

from counterfire.orders import drop, fire, move, switch
from support.battles import Field, m, unit
from support.ships import SPACE, SQUARE, VOID, array, ship

SHIPS = {
    "hunter": ship(array("laser"), array("che-missile"), array("missile-launcher"), gunner=40),
    "heavy": ship(array("laser", 8), gunner=40),
    "shade": ship(
        array("laser"),
        array("minelayer", stock={"cloaked-mine": 4}),
        gear=["cloak"],
        hit_points=90_000,
    ),
    "drifter": ship(array("laser"), gear=["cloak"]) | {"movement": {"going": "space", "speed": 20}},
    "hulk": ship(hit_points=90_000),
}
NEVER_FOUND = {"cloak_miss": 100}
ALWAYS_FOUND = {"cloak_miss": 0}
FAR = unit("hulk", 15_000, 3000)


def at(kind, column, row=10.5):
    return unit(kind, column * SQUARE, row * SQUARE)


def place(column, row=10.5):
    return m(column * SQUARE, row * SQUARE)


def space(west, east, rules=None, seed=0):
    """With every radar off."""
    dark = {name: spec | {"sensors": {"optics": 100}} for name, spec in SHIPS.items()}
    catalogue = {"units": dark, "starships": rules or {}}
    return Field(west, [*east, FAR], chart=VOID, catalogue=catalogue, seed=seed, **SPACE)


def uncloak(field):
    field.east.order(switch(field.east.units[1], "cloak", on=False))
    field.play()
    (contact,) = field.west.contacts
    field.east.order(switch(field.east.units[1], "cloak", on=True))
    return contact


def test_a_cloaked_ship_lays_mines_without_a_flash():
    field = space([at("hunter", 2.5)], [at("shade", 10.5)])

    field.east.order(drop(field.east.units[1], "cloaked-mine", rounds=2))
    field.play(3)

    assert len(field.east.events("dropped")) == 2
    assert field.west.contacts == []


def test_a_mines_burst_neither_counts_nor_places_the_ships_in_it():
    def frames(*columns):
        west = [at("hunter", 2.5), at("cloaked-mine", 10.5)]
        field = space(west, [at("shade", column) for column in columns])
        field.play(2)
        assert len(field.east.events("hit")) == len(columns)
        assert field.west.events("impact")
        return field.west.frames

    assert frames(9.5) == frames(10.2, 11.5)


def test_guesses_find_a_cloaked_ships_square_and_nothing_finer():
    """If the square went with the point aimed at, its edge could be walked up to the ship."""

    def frames(column):
        field = space([at("hunter", 2.5)], [at("shade", column)], ALWAYS_FOUND)
        for aim in (9.8, 10.05, 10.5, 10.95, 11.2):
            field.west.order(fire(field.west.units[1], place(aim)))
            field.play()
        assert field.west.events("impact")
        return field.west.frames

    assert frames(10.1) == frames(10.9)


def test_a_shot_does_not_follow_a_ship_that_has_cloaked_and_gone():
    field = space([at("hunter", 2.5)], [at("shade", 10.5)], ALWAYS_FOUND)
    contact = uncloak(field)

    field.east.order(move(field.east.units[1], place(15.5)))
    field.west.order(fire(field.west.units[1], contact))
    field.play()

    assert field.west.events("roll")[0].success
    assert field.west.events("impact") == field.east.events("hit") == []


def test_a_cloaked_ship_draws_no_fire_from_one_in_plain_view():
    def frames(*hidden):
        field = space([at("hunter", 2.5)], [at("hulk", 10.4), *hidden], NEVER_FOUND)
        field.west.order(fire(field.west.units[1], place(10.8), rounds=3))
        field.play(3)
        return field.west.events("impact")

    assert frames(at("shade", 10.8)) == frames() != []


@pytest.mark.parametrize("mount", [1, 2], ids=["d20", "wild"])
def test_a_missile_that_a_cloak_fools_ends_as_if_nothing_were_there(mount):
    def frames(leaving, seed):
        field = space([at("hunter", 6.5)], [at("shade", 10.5)], NEVER_FOUND, seed)
        contact = uncloak(field)
        if leaving:
            field.east.order(move(field.east.units[1], place(16.5)))
        field.west.order(fire(field.west.units[1], contact, mount=mount))
        field.play(4)
        assert field.west.events("spent")
        return field.west.frames

    assert all(frames(True, seed) == frames(False, seed) for seed in range(4))


def test_the_flashes_of_a_ship_under_way_do_not_average_out():
    def miss(seed):
        field = space([at("hulk", 2.5)], [at("drifter", 10.5)], seed=seed)
        shade = field.east.units[1]
        field.east.order(move(shade, place(30.5)), fire(shade, place(20), rounds=16))
        errors = []
        for _ in range(16):
            field.play()
            (flash,) = [c for c in field.west.contacts if c.last_turn == field.turn]
            errors.append((flash.x - field.east.units[1].x, flash.y - field.east.units[1].y))
        return math.hypot(*map(fmean, zip(*errors, strict=True))) / flash.error[0]

    assert fmean(map(miss, range(8))) > 0.35  # of one report it is 0.58, and of 16 fresh ones 0.15


def test_the_order_of_hits_says_nothing_of_the_enemys_roster():
    def hits(*kinds):
        field = space([at("hulk", 2.5)], [at(kind, 10.5) for kind in kinds])
        field.east.order(*(fire(field.east.units[n], field.east.contacts[0]) for n in (1, 2)))
        field.play()
        return field.west.events("hit")

    assert len(hits("hunter", "heavy")) == 2
    assert hits("hunter", "heavy") == hits("heavy", "hunter")


def test_a_missile_does_not_chase_a_ship_that_has_just_cloaked():
    """The ship draws out of the missile's first turn of flight, within its square or beyond it."""

    def ended(column):
        field = space([at("hunter", 0.5)], [at("shade", 10.1)], NEVER_FOUND)
        contact = uncloak(field)
        field.east.order(move(field.east.units[1], place(column)))
        field.west.order(fire(field.west.units[1], contact, mount=1))
        field.play(3)
        return field.west.turns_of("spent")

    assert ended(10.9) == ended(14.5) != []
