import itertools
import math
import random

import pytest

from counterfire.orders import move
from counterfire_engine.command.desk import take_orders
from counterfire_engine.movement.routing import Budget
from support.battles import FINE, Field, m, patch, ridge, unit

RIVER = patch("water", (1000, 0), (1000, 1000), radius=50)
BRIDGE = patch("road", (900, 825), (1100, 825), radius=20)


def crossing(kind, *strips, **chart):
    chart = FINE | {"strips": list(strips), **chart}
    field = Field([unit(kind, 200, 225)], [unit("spotter", 25, 975)], chart=chart)
    return field, move(field.west.units[1], m(1800, 225))


def corners(field, order):
    route = field.west.preview(order)["move"]["route"]
    return list(zip(route[::2], route[1::2], strict=True))


def test_open_ground_is_crossed_in_a_straight_line():
    assert corners(*crossing("scout-car")) == [m(1800, 225)]


def test_a_river_is_crossed_by_its_bridge_without_a_long_detour():
    route = [m(200, 225), *corners(*crossing("scout-car", RIVER, BRIDGE))]

    assert max(y for _, y in route) >= m(800)
    assert sum(itertools.starmap(math.dist, itertools.pairwise(route))) < m(2200)


@pytest.mark.parametrize(
    ("ground", "stopped"),
    [
        ("woods", {"scout-car"}),
        ("buildings", {"scout-car", "howitzer"}),
        ("water", {"scout-car", "howitzer", "spotter"}),
    ],
)
def test_ground_stops_some_kinds_of_movement(ground, stopped):
    for kind in ("scout-car", "howitzer", "spotter"):
        field, order = crossing(kind, RIVER | {"ground": ground})

        codes = [refusal["code"] for refusal in field.west.try_orders(order)]
        assert codes == (["unreachable"] if kind in stopped else [])


def test_a_slope_too_steep_for_wheels_is_climbed_on_foot_or_by_road():
    hills = [ridge(1000, height=100, radius=300)]
    road = patch("road", (600, 825), (1400, 825), radius=20)

    field, order = crossing("scout-car", ridges=hills)
    assert field.west.preview(order)["refusal"]["code"] == "unreachable"
    assert corners(*crossing("spotter", ridges=hills)) == [m(1800, 225)]
    assert len(corners(*crossing("scout-car", road, ridges=hills))) > 1


def test_no_unit_slips_between_obstacles_that_touch_at_a_corner():
    wall = [patch("water", (525 + 50 * i, 975 - 50 * i), radius=1) for i in range(20)]
    field, _ = crossing("spotter", *wall)

    forecast = field.west.preview(move(field.west.units[1], m(925, 950)))

    assert forecast["refusal"]["code"] == "unreachable"


def test_a_spent_budget_refuses_detours_but_not_straight_moves():
    field, detour = crossing("scout-car", RIVER, BRIDGE)
    straight = move(field.west.units[1], m(500, 225))

    taken, refused = take_orders(field.west.knowledge, 0, [detour, straight], {}, Budget(1))

    assert taken == [straight]
    assert [refusal["code"] for refusal in refused] == ["too_much_routing"]


def test_an_unreachable_place_is_refused_without_a_search():
    field, order = crossing("scout-car", RIVER)
    budget = Budget(100)

    _, (refusal,) = take_orders(field.west.knowledge, 0, [order], {}, budget)

    assert (refusal["code"], budget.nodes) == ("unreachable", 100)


@pytest.mark.parametrize("seed", range(4))
def test_units_keep_to_passable_ground_and_arrive_on_the_previewed_turn(seed):
    rng = random.Random(seed)
    rubble = patch("buildings", (400, 300), radius=1000) | {"density": 15}
    chart = {"width": 40, "height": 30, "cell": 20, "seed": seed, "relief": 25, "hill_cells": 12}
    chart |= {"woods_percent": 10, "water_percent": 8, "strips": [rubble]}
    kinds = ("scout-car", "howitzer", "spotter")
    west = [{"type": kind, "callsign": "A", "zone": "All", "count": 8} for kind in kinds]
    field = Field(west, [west[2] | {"arrives_turn": 999}], chart=chart, seed=seed)
    due = {}
    arrivals = detours = 0

    for _ in range(80):
        for own in field.west.units.values():
            if own.id not in due or rng.random() < 0.03:
                # Round numbers put many goals on the edges and corners of cells.
                order = move(own, m(10 * rng.randrange(80), 10 * rng.randrange(60)))
                if forecast := field.west.preview(order).get("move"):
                    field.west.order(order)
                    due[own.id] = (forecast["arrival_turn"], order["x"], order["y"])
                    detours += len(forecast["route"]) > 2
        field.play()
        for own in field.west.knowledge.units:
            assert own.kind.going.allows(own.x, own.y)
            if own.id in due and (not own.plan or due[own.id][0] == field.turn):
                assert due.pop(own.id) == (field.turn, own.x, own.y)
                assert not own.plan
                arrivals += 1

    assert arrivals > 50 and detours > 50


def test_where_a_route_turns_within_its_cell_cannot_be_guessed():
    corners = set()
    for seed in range(8):
        west, east = [unit("scout-car", 500, 500)], [unit("spotter", 100, 100)]
        field = Field(west, east, chart=FINE | {"strips": [RIVER, BRIDGE]}, seed=seed)
        route = field.west.preview(move(field.west.units[1], m(1500, 500)))["move"]["route"]
        corners.add((route[0] % m(FINE["cell"]), route[1] % m(FINE["cell"])))

    assert len(corners) == 8


def test_near_changes_a_place_in_the_water_for_the_nearest_bank_that_can_be_reached():
    chart = FINE | {"strips": [RIVER]}
    field = Field([unit("scout-car", 200, 500)], [unit("spotter", 1900, 900)], chart=chart)
    car = field.west.units[1]

    assert field.west.try_orders(move(car, m(1025, 510)))[0]["code"] == "impassable"
    field.west.order(move(car, m(1025, 510), near=True))
    field.play(8)

    assert (car.x, car.y) == m(925, 510)
