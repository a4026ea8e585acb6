import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from counterfire_engine.world.geometry import CIRCLE, ONE, bearing, cosine, distance, sine, within

offsets = st.integers(-100_000_000, 100_000_000)


def test_sines_and_cosines_match_the_maths_library_all_round_the_circle():
    for angle in range(-CIRCLE, 2 * CIRCLE):
        radians = math.radians(angle / 10)
        assert abs(sine(angle) - math.sin(radians) * ONE) < 0.51
        assert abs(cosine(angle) - math.cos(radians) * ONE) < 0.51


@given(offsets, offsets)
def test_a_distance_is_the_true_one_rounded_down(dx, dy):
    assert distance(dx, dy) == math.isqrt(dx * dx + dy * dy)


@given(st.tuples(offsets, offsets).filter(any))
def test_a_bearing_is_within_a_tenth_of_a_degree(offset):
    off = (bearing(*offset) - math.degrees(math.atan2(*offset)) * 10 + 1800) % CIRCLE - 1800

    assert 0 <= bearing(*offset) < CIRCLE
    assert abs(off) < 1.01


@pytest.mark.parametrize(
    ("dx", "dy", "degrees"), [(0, 9, 0), (9, 9, 45), (9, 0, 90), (0, -9, 180), (-9, 0, 270)]
)
def test_bearings_run_clockwise_from_north(dx, dy, degrees):
    assert bearing(dx, dy) == degrees * 10


def test_the_edge_of_a_circle_is_inside_it():
    assert within(30, 40, 50)
    assert not within(30, 41, 50)
