import math
import random
from itertools import pairwise

import pytest

from counterfire.orders import hold, move, switch
from counterfire_protocol import DEGREE
from support.battles import m, patch
from support.vehicles import RANGE, TARMAC, arena, at, built, onlooker, speeds

# Top speed, turn speed, acceleration and braking.
CHASSIS = {
    "hovercycle": (175, 90, 100, 40),
    "groundcycle": (200, 100, 100, 40),
    "hovercar": (250, 70, 80, 40),
    "groundcar": (175, 80, 60, 40),
    "hover-transport": (250, 40, 60, 30),
    "ground-transport": (125, 50, 40, 30),
    "explorer": (150, 100, 60, 40),
}
SQUARE = {"width": 40, "height": 40, "cell": 100, "strips": TARMAC}


def driver(chassis, chart=RANGE, y=500, **scenario):
    field = arena([built(chassis, 100, y=y)], [onlooker()], chart=chart, **scenario)
    return field, field.own


def swerve(a, b):
    return abs((b - a + 180) % 360 - 180)


@pytest.mark.parametrize("chassis", CHASSIS)
def test_it_gathers_speed_to_its_top_and_brakes_at_its_rate(chassis):
    top, _, accelerate, brake = CHASSIS[chassis]
    field, car = driver(chassis)

    field.west.order(move(car, at(19_000, 500)))
    out = speeds(field, car, 6)
    field.west.order(hold(car))
    back = speeds(field, car, 9)

    assert out == [min(accelerate * turn, top) for turn in range(1, 7)]
    assert back == [max(top - brake * turn, 0) for turn in range(1, 10)]
    assert car.x == m(100 + sum(out + back))


@pytest.mark.parametrize("chassis", CHASSIS)
def test_every_turn_of_a_random_route_keeps_to_the_limits_and_to_the_preview(chassis):
    top, turn_speed, accelerate, brake = CHASSIS[chassis]
    corners = 0
    for seed in range(12):
        rng = random.Random(seed)
        field, car = driver(chassis, SQUARE)
        points = [at(rng.uniform(900, 3100), rng.uniform(900, 3100)) for _ in range(4)]
        for index, point in enumerate(points):
            order = move(car, point, then=index > 0)
            arrival = field.west.preview(order)["move"]["arrival_turn"]
            field.west.order(order)
            field.play(rng.randint(1, 4) if index == 0 else 0)
        while car.plan or field.turn < 5:
            x, y, heading, speed = car.x, car.y, car.heading, car.speed
            field.play()
            assert speed - m(brake) <= car.speed <= min(speed + m(accelerate), m(top))
            assert math.hypot(car.x - x, car.y - y) <= car.speed + 3
            if swerve(heading / DEGREE, car.heading / DEGREE) > 60:
                corners += 1
                assert car.speed <= m(turn_speed)

        assert (field.turn, (car.x, car.y)) == (arrival, points[-1])
        assert car.speed <= m(brake)
    assert corners > 12


@pytest.mark.parametrize("chassis", CHASSIS)
def test_a_right_angle_is_taken_at_exactly_turn_speed(chassis):
    field, car = driver(chassis, SQUARE, y=2000)
    field.west.order(move(car, at(2000, 2000)), move(car, at(2000, 3900), then=True))

    while car.y == m(2000):
        field.play()

    assert car.speed == m(CHASSIS[chassis][1])


def test_a_gentle_bend_is_taken_at_full_speed():
    field, car = driver("groundcar", SQUARE, y=2000)
    field.west.order(move(car, at(1500, 2000)), move(car, at(3900, 3000), then=True))

    assert speeds(field, car, 14)[2:] == [175] * 12
    assert car.y > m(2000)


def test_turned_round_at_speed_it_overshoots_and_comes_back():
    field, car = driver("hovercar")
    field.west.order(move(car, at(19_000, 500)))
    field.play(5)
    start, order = car.x, move(car, at(100, 500))
    arrival = field.west.preview(order)["move"]["arrival_turn"]

    field.west.order(order)

    assert speeds(field, car, 4) == [210, 170, 130, 90]
    assert car.x == start + m(600)
    assert speeds(field, car, 2) == [70, 150]
    field.play(arrival - field.turn - 1)
    assert car.plan
    field.play()
    assert (car.x, car.plan) == (m(100), [])


def test_a_waypoint_too_near_to_stop_at_is_overshot_and_returned_to():
    field, car = driver("groundcar")
    field.west.order(move(car, at(19_000, 500)))
    field.play(4)
    goal = (car.x + m(50), car.y)

    field.west.order(move(car, goal))
    paces = [175, *speeds(field, car, 12)]

    assert paces[1] == 135
    assert all(after >= before - 40 for before, after in pairwise(paces))
    assert ((car.x, car.y), car.speed) == (goal, 0)


def test_a_patrol_halts_at_each_end_and_keeps_going():
    field, car = driver("groundcar")
    field.west.order(move(car, at(1100, 500), patrol=True))
    places, paces = [], [0]
    for _ in range(40):
        paces += speeds(field, car, 1)
        places.append(car.x)

    assert places.count(m(1100)) >= 2 and places.count(m(100)) >= 2
    assert all(-40 <= round(after - before, 1) <= 60 for before, after in pairwise(paces))


def test_it_keeps_to_an_ordered_speed_and_dodging_costs_a_quarter():
    field, car = driver("groundcycle")

    field.west.order(move(car, at(19_000, 500), speed=m(35)))
    assert speeds(field, car, 2) == [35, 35]
    field.west.order(move(car, at(19_000, 500)), switch(car, "dodging", on=True))
    assert speeds(field, car, 3) == [135, 150, 150]


def test_only_a_hovercraft_crosses_water():
    river = RANGE | {"strips": [patch("water", (1100, 0), (1100, 1000), radius=150)]}
    crossings = {}
    for chassis in CHASSIS:
        field, car = driver(chassis, river)
        crossings[chassis] = field.west.try_orders(move(car, at(2000, 500))) == []

    assert crossings == {chassis: "hover" in chassis for chassis in CHASSIS}
