"""When each step of a plan ends."""

from counterfire.orders import emplace, fire, move
from counterfire_engine.command.timetable import timetable
from counterfire_engine.movement.routing import Budget
from support.battles import Field, m, unit

FAR = [unit("spotter", 19_000, 7000)]


def test_each_step_ends_on_the_turn_that_was_foretold():
    field = Field([unit("howitzer", 1000, 1000)], FAR)
    gun = field.west.units[1]
    field.west.order(
        fire(gun, m(5000, 1000), rounds=2),
        move(gun, m(1200, 1000), then=True),
        move(gun, m(1200, 1300), then=True),
        emplace(gun, then=True),
        fire(gun, m(9000, 1000), rounds=2, together=True, then=True),
    )
    foretold = timetable(field.west.knowledge, 1, Budget(1000))

    ends = []
    while len(ends) < 5:
        field.play()
        ends += [field.turn] * (5 - len(gun.plan) - len(ends))
        assert timetable(field.west.knowledge, 1, Budget(1000)) == foretold[len(ends) :]

    assert ends == foretold


def test_a_patrol_gives_its_next_arrival_and_goes_on_patrolling():
    field = Field([unit("spotter", 1000, 1000)], FAR)
    field.west.order(move(field.west.units[1], m(1090, 1000), patrol=True))

    assert timetable(field.west.knowledge, 1, Budget(1000)) == [3]
    assert field.west.fresh_view().units[1].plan[0].patrol


def test_a_timetable_stops_short_when_its_budget_is_spent_and_knows_no_stranger():
    field = Field([unit("spotter", 1000, 1000)], FAR)
    own = field.west.units[1]
    field.west.order(move(own, m(1090, 1000)), move(own, m(18_000, 1000), then=True))

    assert timetable(field.west.knowledge, 1, Budget(5)) == [3]
    assert timetable(field.west.knowledge, 2, Budget(1000)) == []
