import random

import pytest

from counterfire_engine.content.library import pin_builtin, tables
from fuzzing.inspector import picture
from support.battles import Field, melee, random_orders, unit


def check_frames(field, seed, windows):
    rng = random.Random(seed)
    for _ in range(windows):
        for side in field.sides:
            side.try_orders(*random_orders(side, rng))
        field.play()
        for side in field.sides:
            assert picture(side.view) == picture(side.fresh_view())
        if field.result:
            break
    assert field.shells


@pytest.mark.parametrize("seed", range(2, 4))
def test_a_snapshot_and_its_frames_equal_a_fresh_snapshot_on_every_turn(seed):
    check_frames(melee(seed), seed, windows=90)


@pytest.mark.parametrize("name", tables("scenarios"))
def test_the_same_holds_in_the_built_in_scenarios(name):
    check_frames(Field(content=pin_builtin(name), deploying=True), 0, windows=25)


def test_a_turn_in_which_nothing_changes_sends_only_its_number():
    field = Field([unit("howitzer", 1000, 1000)], [unit("scout-car", 2000, 1000)])

    field.play(3)

    assert field.west.contacts
    assert field.west.frames[1:] == [{"turn": 1}, {"turn": 2}, {"turn": 3}]
