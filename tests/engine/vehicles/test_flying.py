import math
import random

import pytest

from counterfire.orders import climb, hold, move
from counterfire_protocol import DEGREE
from support.battles import m, ridge
from support.vehicles import arena, at, built, each_turn, onlooker, refusal, speeds

SKY = {"width": 150, "height": 60, "cell": 200}
TOP = {"jetcopter": 600, "aircar": 1500}
SWING = {"jetcopter": 90, "aircar": 45}  # Counterfire's own


def pilot(chassis, chart=SKY, x=100):
    field = arena([built(chassis, x, y=6000)], [onlooker()], chart=chart)
    return field, field.own


@pytest.mark.parametrize("chassis", TOP)
def test_it_gains_and_loses_100_metres_a_turn(chassis):
    field, craft = pilot(chassis)

    field.west.order(move(craft, at(29_900, 6000)))
    out = speeds(field, craft, 17)
    field.west.order(hold(craft))

    assert out == [min(100 * turn, TOP[chassis]) for turn in range(1, 18)]
    assert speeds(field, craft, 15) == [max(TOP[chassis] - 100 * t, 0) for t in range(1, 16)]


@pytest.mark.parametrize("chassis", TOP)
def test_every_turn_of_a_random_flight_keeps_to_the_limits_and_to_the_preview(chassis):
    wide_turns = 0
    for seed in range(15):
        rng = random.Random(seed)
        field, craft = pilot(chassis, x=12_000)
        points = [at(rng.uniform(9000, 21_000), rng.uniform(4000, 8000)) for _ in range(4)]
        for index, point in enumerate(points):
            order = move(craft, point, then=index > 0)
            arrival = field.west.preview(order)["move"]["arrival_turn"]
            field.west.order(order)
        while craft.plan or field.turn == 0:
            x, y, heading, speed = craft.x, craft.y, craft.heading, craft.speed
            field.play()
            turned = abs((craft.heading - heading) / DEGREE + 540) % 360 - 180
            assert abs(craft.speed - speed) <= m(100) and craft.speed <= m(TOP[chassis])
            assert math.hypot(craft.x - x, craft.y - y) <= craft.speed * 1.002 + 3
            if craft.speed > m(100):
                assert abs(turned) <= SWING[chassis] + 0.01
                wide_turns += abs(turned) > SWING[chassis] - 0.01

        assert (field.turn, (craft.x, craft.y)) == (arrival, points[-1])
    assert wide_turns > 15


@pytest.mark.parametrize(
    ("chassis", "up", "down"),
    [("jetcopter", [110, 160, 210, 250], [200, 150]), ("aircar", [200, 250, 250, 250], [150, 50])],
)
def test_it_climbs_and_sinks_at_its_rate(chassis, up, down):
    field, craft = pilot(chassis)

    field.west.order(climb(craft, m(250)))
    assert each_turn(field, 4, lambda: craft.z / m(1)) == up
    field.west.order(climb(craft, m(3)))
    assert each_turn(field, 2, lambda: craft.z / m(1)) == down
    assert refusal(field.west, climb(craft, 0)) == "too_high"
    assert refusal(field.west, climb(craft, m(6001))) == "too_high"


def test_it_keeps_its_height_above_a_ridge():
    field, craft = pilot("jetcopter", SKY | {"height": 31, "ridges": [ridge(1000, height=400)]})

    field.west.order(move(craft, at(2000, 6000)))

    assert set(each_turn(field, 10, lambda: craft.z)) == {m(60)}
    assert craft.x == m(2000)
