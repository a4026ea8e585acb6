"""Playing on without people who have gone, and ending a match that they have left."""

import pytest

from counterfire_server.matches.pace import ABSENT_AFTER_WINDOWS, GONE_AFTER_CLOCKS
from support.calendar import DAY, Calendar, hang_up, verifies
from support.hosts import resolve

# The window in which a player leaves is not one that they missed.
UNTIL_ABSENT = ABSENT_AFTER_WINDOWS + 1
UNTIL_GONE = GONE_AFTER_CLOCKS + 1


@pytest.fixture
def calendar(monkeypatch):
    return Calendar(monkeypatch)


def absentees(message):
    return [seat["seat"] for seat in message["seats"] if seat.get("absent")]


async def test_an_absent_player_is_not_waited_for_until_they_return(host, calendar):
    west, east = await host.duel(clock_ms=DAY)
    await hang_up(host, east)
    await calendar.run_out(host.match(west), UNTIL_ABSENT - 1)
    await host.restart()
    west = await host.resume(west.welcome)
    await west.ask("ready", window=UNTIL_ABSENT - 1, ready=True)
    assert (absentees(west.welcome), host.match(west).window) == ([], UNTIL_ABSENT - 1)

    await calendar.run_out(host.match(west))
    assert absentees(await west.next(type="seats")) == [1]
    await resolve([west], UNTIL_ABSENT)

    await host.resume(east.welcome)
    await host.restart()
    west = await host.resume(west.welcome)
    await west.ask("ready", window=UNTIL_ABSENT + 1, ready=True)
    assert (absentees(west.welcome), host.match(west).window) == ([], UNTIL_ABSENT + 1)


async def test_leaving_does_not_show_that_an_enemy_had_been_idle(host, calendar):
    west, east = await host.duel(clock_ms=DAY)
    await calendar.run_out(host.match(west), UNTIL_GONE)
    await hang_up(host, east)
    await calendar.run_out(host.match(west))
    assert not any(absentees(told) for told in await west.drain() if told["type"] == "seats")


@pytest.mark.parametrize(("played", "end"), [(True, (0, "forfeit")), (False, (None, "abandoned"))])
async def test_a_side_that_stays_away_forfeits_if_it_ever_played(host, calendar, played, end):
    west, east = await host.duel(clock_ms=DAY)
    if played:
        await east.ask("orders", window=0, orders=[east.emplace()])
    await hang_up(host, east)
    await calendar.run_out(host.match(west), UNTIL_GONE)
    result = (await west.next(type="window", window=UNTIL_GONE))["result"]
    assert (result["winner"], result["ending"]) == end
    assert await verifies(west)


@pytest.mark.parametrize("resigns", [False, True])
async def test_a_team_mate_who_never_played_does_not_save_a_side_from_its_loss(
    host, calendar, resigns
):
    west, _, losing, silent = await host.duel(clock_ms=DAY, team=2)
    await (losing.ask("resign") if resigns else losing.ask("ready", window=0, ready=True))
    await hang_up(host, losing, silent)
    await calendar.run_out(host.match(west), UNTIL_GONE)
    result = host.match(west).result
    assert (result["winner"], result["ending"]) == (0, "forfeit")


async def test_a_side_that_never_played_does_not_save_a_beaten_one_from_its_loss(host, calendar):
    first, beaten, silent = await host.duel(clock_ms=DAY, sides=3)
    await beaten.ask("resign")
    await hang_up(host, silent)
    await calendar.run_out(host.match(first), UNTIL_GONE)
    result = host.match(first).result
    assert (result["winner"], result["ending"]) == (0, "forfeit")


async def test_neither_a_fast_tick_nor_a_hurrying_enemy_hastens_a_forfeit(host, calendar):
    ticking, dropped = await host.duel(clock_ms=20_000, fixed_tick=True)
    await hang_up(host, dropped)
    await calendar.run_out(host.match(ticking), UNTIL_GONE + 2)
    west, east = await host.duel(clock_ms=DAY)
    await hang_up(host, east)
    await calendar.run_out(host.match(west), UNTIL_ABSENT)
    for window in range(UNTIL_ABSENT, UNTIL_GONE + 2):
        await resolve([west], window)
    assert host.match(ticking).result is host.match(west).result is None


async def test_two_sides_fight_on_when_a_third_has_gone(host, calendar):
    first, second, third = await host.duel(clock_ms=DAY, sides=3)
    await hang_up(host, third)
    await calendar.run_out(host.match(first), UNTIL_GONE)
    await second.ask("resign")
    assert (await first.next(type="window", window=UNTIL_GONE + 1))["result"]["winner"] == 0
    assert await verifies(first)


async def test_a_bot_neither_races_an_absent_player_nor_wins_by_forfeit(host, calendar):
    created = await host.create(bots=[None, "veteran"], clock_ms=DAY)
    west = await host.join(created["match"], created["invites"][0])
    bot = await host.resume({**created, "token": host.bots.tokens[created["match"]]})
    match = host.match(west)
    await west.ask("ready", window=0, ready=False)
    await hang_up(host, west)
    await calendar.run_out(match, UNTIL_ABSENT)
    await bot.ask("ready", window=UNTIL_ABSENT, ready=True)
    assert match.window == UNTIL_ABSENT
    await calendar.run_out(match, UNTIL_GONE - UNTIL_ABSENT)
    assert match.result["ending"] == "abandoned"
