import pytest

from counterfire.orders import fire, move
from support.battles import SURE, Field, m, unit

HILL = [{"name": "Hill", "at": [5000, 1000], "radius": 300}]
HOLDER = [unit("spotter", 5000, 1000)]
HIDER = [unit("spotter", 9000, 1000)]
GUNS = [unit("howitzer", 1000, 1000, count=2)]


def shell(field, x, gun=1):
    field.west.order(fire(field.west.units[gun], m(x, 1000)))
    field.play()


def test_a_side_scores_a_point_a_turn_for_each_objective_however_many_hold_it():
    ford = {"name": "Ford", "at": [7000, 1000], "radius": 300}
    west = [unit("spotter", 5000, 1000, count=3), unit("spotter", 7300, 1000)]
    field = Field(west, [unit("spotter", 7301, 1000)], objectives=[*HILL, ford])

    field.play(4)

    assert (field.west.view.score, field.east.view.score) == (8, 0)


def test_a_moving_unit_does_not_score():
    field = Field(HOLDER, HIDER, objectives=HILL)

    field.west.order(move(field.west.units[1], m(5090, 1000)))
    field.play(5)

    assert field.west.view.score == 2


def test_a_stunned_unit_does_not_score():
    clumsy = SURE | {"units": {"spotter": {"crew": {"reaction": 0}}}}
    field = Field(GUNS, HOLDER, objectives=HILL, catalogue=clumsy)

    shell(field, 5030)
    field.play(field.east.events("hit")[0].stunned)
    assert field.east.view.score == 0

    field.play()
    assert field.east.view.score == 1


def test_an_enemy_in_sight_in_the_objective_denies_the_point():
    field = Field(HOLDER, HOLDER, objectives=HILL)

    field.play(3)

    assert (field.west.view.score, field.east.view.score) == (0, 0)


def test_a_hidden_enemy_in_the_objective_does_not_and_a_tie_is_a_draw():
    west, east = [unit("spotter", 4800, 1000)], [unit("spotter", 5200, 1000)]
    field = Field(west, east, objectives=HILL, points_to_win=3, light="night")

    field.play(9)

    assert (field.turn, field.result) == (3, (None, "objectives"))


def test_reaching_the_points_wins_in_the_middle_of_a_window():
    field = Field(HIDER, HOLDER, objectives=HILL, points_to_win=7, window_turns=5)

    field.play(3)

    assert (field.turn, field.result) == (7, (1, "objectives"))


@pytest.mark.parametrize(("west", "winner"), [(HOLDER, 0), (HIDER, None)])
def test_the_leader_wins_at_the_turn_limit(west, winner):
    field = Field(west, HIDER, objectives=HILL, turn_limit=7, window_turns=5)

    field.play(3)

    assert (field.turn, field.result) == (7, (winner, "turn_limit"))


def test_a_side_is_destroyed_with_its_last_unit():
    field = Field(GUNS, [*HOLDER, unit("spotter", 6000, 1000)], catalogue=SURE)

    shell(field, 5000)
    assert field.result is None

    shell(field, 6000, gun=2)
    assert field.result == (0, "destruction")
    assert field.east.view.defeated


def test_a_side_with_vital_units_is_destroyed_with_the_last_of_those():
    field = Field(GUNS, [unit("spotter", 5000, 1000, vital=True), *HIDER], catalogue=SURE)

    shell(field, 5000)

    assert field.result == (0, "destruction")


def test_a_side_that_awaits_reinforcements_fights_on():
    field = Field(GUNS, [*HOLDER, unit("spotter", 9000, 1000, arrives_turn=9)], catalogue=SURE)

    shell(field, 5000)

    assert (field.east.units, field.result) == ({}, None)


def test_resigning_loses_whatever_the_score():
    field = Field(HOLDER, HIDER, objectives=HILL)
    field.play(3)

    field.battle.resign(0)

    assert field.result == (1, "resignation")


@pytest.mark.parametrize("sides", range(3, 9))
def test_a_battle_of_many_sides_goes_on_until_one_is_left(sides):
    field = Field(*[HOLDER] * sides)
    for side in field.sides:
        assert {c.side for c in side.contacts} == set(range(sides)) - {side.number}

    for number in range(sides - 1):
        field.play()
        assert field.result is None
        field.battle.resign(number)

    assert field.result == (sides - 1, "resignation")


def test_a_defeated_side_stops_moving_and_scoring_and_cannot_win():
    leader = [*HOLDER, unit("scout-car", 1000, 1000)]
    late = [unit("spotter", 5290, 1000, arrives_turn=5)]
    field = Field(leader, HIDER, late, objectives=HILL, turn_limit=6, light="night")
    field.west.order(move(field.west.units[2], m(3000, 1000)))
    field.play(3)
    halted = field.west.units[2].x

    field.battle.resign(0)
    field.play(3)

    assert (field.west.units[2].x, field.west.view.score) == (halted, 3)
    assert field.result == (2, "turn_limit")


def test_a_satellite_does_not_keep_its_side_in_the_fight():
    field = Field(GUNS, [*HIDER, unit("satellite", 9000, 1000)], catalogue=SURE)

    shell(field, 9000)
    field.play()

    assert field.result == (0, "destruction")
