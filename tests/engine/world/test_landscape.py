import pytest

from counterfire_engine.content.scenario_spec import MapSpec
from counterfire_engine.world.landscape import draw_landscape
from support.battles import FINE, m, patch

GROUNDS = ["open", "road", "woods", "buildings", "water"]
ROUGH = {"relief": 80, "hill_cells": 12, "woods_percent": 20}


def draw(**chart):
    heights, ground = draw_landscape(MapSpec.model_validate(FINE | chart), GROUNDS)
    levels = [int.from_bytes(heights[i : i + 2], "little") for i in range(0, len(heights), 2)]
    return levels, [GROUNDS[kind] for kind in ground]


def test_a_map_has_the_relief_and_woods_that_it_asks_for():
    levels, ground = draw(**ROUGH)

    assert (min(levels), max(levels)) == pytest.approx(m(0, 80), abs=m(1))
    assert ground.count("woods") / len(ground) == pytest.approx(0.2, abs=0.01)
    assert draw(**ROUGH) == (levels, ground) != draw(**ROUGH, seed=1)


def test_water_lies_level_in_the_lowest_ground():
    levels, ground = draw(**ROUGH, water_percent=10)

    assert {level for level, kind in zip(levels, ground, strict=True) if kind == "water"} == {
        min(levels)
    }


def test_a_symmetric_map_is_the_same_turned_half_a_circle():
    hill = {"start": [700, 200], "end": [1100, 800], "radius": 300, "height": 40}
    village = patch("buildings", (500, 300), radius=200) | {"density": 50}

    levels, ground = draw(**ROUGH, water_percent=5, ridges=[hill], strips=[village], symmetric=True)

    assert (levels, ground) == (levels[::-1], ground[::-1])
    assert set(ground) == {"open", "woods", "buildings", "water"}
