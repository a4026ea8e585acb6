"""What makes sensing quick gives the answers that the plain way does."""

import random
import struct

import pytest
from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.content.rule_spec import Ground
from counterfire_engine.sensing.errors import Biases
from counterfire_engine.sensing.picket import Picket
from counterfire_engine.world.dice import PLACE_ERROR, Secret
from counterfire_engine.world.squads import SQUAD
from counterfire_engine.world.terrain import Terrain, Viewpoint
from counterfire_engine.world.unit import Unit
from support.battles import Field, secret_of, unit


@pytest.fixture(scope="module")
def setup():
    return Field([unit("spotter", 100, 100)], [unit("spotter", 900, 100)], deploying=True).setup


@pytest.mark.parametrize("count", [0, 1, 63, 64, 200])
def test_a_picket_finds_just_those_in_reach_and_in_order(setup, count):
    rng = random.Random(count)
    units = [Unit(0, number, setup.forces[0][0], number) for number in range(count)]
    for one in units:
        one.put(setup.terrain, rng.randrange(100, 140), rng.randrange(300, 1000))
        one.optics = rng.choice([0, 100, 250])
        one.moved = rng.random() < 0.5
    picket = Picket(units, 100)
    for _ in range(200):
        x, y = rng.randrange(-50, 300), rng.randrange(1200)
        reach, radius = rng.randrange(200), rng.choice([0, 50])
        wanted = [
            index
            for index, one in enumerate(units)
            if ((x - one.x) ** 2 + (y - one.y) ** 2) * 100**2
            <= max(reach * one.optics, radius * 100) ** 2
        ]
        assert list(picket.found[: picket.search(x, y, reach, radius)]) == wanted
        for first in range(0, count, SQUAD):
            moving = [i - first for i in wanted if first <= i < first + SQUAD and units[i].moved]
            assert picket.near(first, x, y, reach, radius, True) == sum(1 << i for i in moving)


def test_a_line_does_not_depend_on_its_direction_or_on_those_before_it():
    rng = random.Random(0)
    width, height = 1024, 12
    levels = [rng.randrange(300) if rng.random() < 0.01 else 0 for _ in range(width * height)]
    heights = struct.pack(f"<{len(levels)}H", *levels)
    terrain = Terrain(width, height, 1, heights, bytes(len(levels)), {"open": Ground()})
    points = [
        Viewpoint().stand(terrain, rng.randrange(span), rng.randrange(height), rng.randrange(200))
        for span in [10, 200, width] * 12
    ]

    def plainly(a, b):
        a, b = sorted([a, b], key=lambda point: point.cell)
        steps = max(b.row - a.row, abs(b.column - a.column))

        def along(start, end, i, half=1 << 15):
            return (start << 16) + half + ((end - start) << 16) // steps * i >> 16

        return all(
            along(a.level, b.level, i, 0)
            >= levels[along(a.row, b.row, i) * width + along(a.column, b.column, i)]
            for i in range(1, steps)
        )

    wanted = [plainly(a, b) for a in points for b in points]
    assert 0.2 < sum(wanted) / len(wanted) < 0.8
    assert [terrain.clear(a, b, None) for a in points for b in points] == wanted

    places = vec[i64]([n for a in points for n in (a.column, a.row, a.level)])
    everyone = (1 << len(points)) - 1
    left = [terrain.sift(places, 0, everyone, b, False) for b in points]
    assert all(left[n % len(points)] >> n // len(points) & 1 for n, c in enumerate(wanted) if c)
    assert min(left) < everyone


def test_a_bias_is_the_same_whether_it_was_kept_or_made_again(setup):
    rng = random.Random(0)
    secret = Secret(secret_of(0))
    kept = Biases(setup, secret, 0)
    for turn in range(3 * setup.drift_turns):
        kept.begin_turn(turn, turn // 20)
        for subject in rng.sample(range(16), 3):
            fresh = Biases(setup, secret, 0)
            fresh.begin_turn(turn, 0)
            wanted = fresh.of(PLACE_ERROR, subject).offset(setup, 3000)
            assert kept.of(PLACE_ERROR, subject).offset(setup, 3000) == wanted
