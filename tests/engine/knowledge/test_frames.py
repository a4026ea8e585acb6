import random

import pytest

from counterfire.orders import move
from counterfire_engine.content.library import pin_builtin, tables
from fuzzing.inspector import picture
from support.battles import Field, m, melee, random_orders, unit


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


def test_steps_are_from_where_a_client_has_the_unit_whether_or_not_it_saw_an_order_move_it():
    field = Field([unit("scout-car", 1000, 1000)], [unit("howitzer", 5000, 1000)])
    west = field.west
    west.order(move(west.units[1], m(3000, 1000)))
    field.play()
    assert west.frames[-1]["moves"]

    car = west.knowledge.units[0]
    car.put(field.setup.terrain, car.x + 50, car.y)
    shown = west.fresh_view()
    field.play()

    shown.apply(west.frames[-1])
    for view in shown, west.view:
        assert (view.units[car.id].x, view.units[car.id].y) == (car.x, car.y)


def test_ids_that_are_far_apart_are_told():
    field = Field(
        [unit("scout-car", 1000, 1000 + 10 * n) for n in range(70)], [unit("howitzer", 5000, 1000)]
    )
    west = field.west
    west.order(*(move(west.units[n], m(2000, 1000)) for n in (1, 70)))

    field.play()

    assert [step[0] for step in west.frames[-1]["moves"]] == [1, 70]
    assert picture(west.view) == picture(west.fresh_view())
