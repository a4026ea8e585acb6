"""Looks, coverage and timetables, against a real server."""

import dataclasses

import pytest

from counterfire import METRE, RequestError, orders


def scout(game):
    return next(unit for unit in game.view.units.values() if unit.type == "scout-car")


async def test_a_look_shows_the_ground_near_a_place_and_not_the_ground_near_the_unit(host):
    west, _ = await host.games()
    goal = (await west.briefing())["objectives"][0]
    gun = next(unit for unit in west.view.units.values() if unit.type == "howitzer")

    visible = await west.look(gun, (goal["x"], goal["y"]))

    assert visible((goal["x"] + 50 * METRE, goal["y"]))
    assert not visible((gun.x, gun.y))
    for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        assert not visible((goal["x"] + dx * 6000 * METRE, goal["y"] + dy * 6000 * METRE))


async def test_a_look_needs_an_own_unit_and_a_place_on_the_map(host):
    west, _ = await host.games()
    own = scout(west)

    for unit, at in [(dataclasses.replace(own, id=99), (own.x, own.y)), (own, (900_000, 0))]:
        with pytest.raises(RequestError) as raised:
            await west.look(unit, at)
        assert raised.value.code == "bad_setting"


async def test_a_look_needs_no_unit(host):
    west, _ = await host.games()
    goal = (await west.briefing())["objectives"][0]

    visible = await west.look(None, (goal["x"], goal["y"]))

    assert visible((goal["x"] + 50 * METRE, goal["y"]))


async def test_coverage_and_timetables(host):
    west, east = await host.games()
    own = next(unit for unit in west.view.units.values() if unit.radar)
    goal = (await west.briefing())["objectives"][0]
    order = orders.move(scout(west), (goal["x"], goal["y"]))
    (forecast,) = await west.preview([order])
    await west.order([order])

    covered = await west.coverage()

    assert covered((own.x, own.y)).radar
    assert not any(any(covered((u.x, u.y))) for u in east.view.units.values() if u.radar)
    assert await west.timetable(scout(west)) == [forecast["move"]["arrival_turn"]]
