"""The seats that a server's worker keeps, played here in the test's own loop."""

import asyncio
import sys

import pytest

from counterfire import Bot, worker
from counterfire.worker import Sitter, Turnstile, interrupt_spinners
from counterfire_protocol.links import socket_url
from support.hosts import until


@pytest.fixture
async def against(start_host):
    """Gives a game against a bot of the test's. The server never says ready for it."""
    host = await start_host(bot_wait_s=3600)
    turnstile = Turnstile()
    tasks = []

    async def seat(bot, declared=False):
        (game,) = await host.games(bots=[None, "veteran"])
        if declared:
            await game.declare()
        sitter = Sitter(socket_url(host.url, game.match), bot, turnstile)
        tasks.append(asyncio.create_task(sitter.sit(host.bots.tokens[game.match])))
        return game

    yield seat
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def play_windows(game, count):
    for window in range(game.window, game.window + count):
        await game.ready()
        await until(lambda: game.window > window)  # noqa: B023


@pytest.mark.parametrize("fault", ["raises", "sends too much", "hangs"])
async def test_a_bot_that_fails_says_ready_and_a_fresh_one_goes_on(
    against, monkeypatch, caplog, fault
):
    monkeypatch.setattr(worker, "_THINKING_S", 0.05)
    asked = []

    class Faulty(Bot):
        async def orders(self, game):
            asked.append(self)
            if game.window != 1:
                return []
            if fault == "hangs":
                await asyncio.Event().wait()
            return [{"kind": "hold", "unit": 1}] * 300 if fault == "sends too much" else 1 / 0

    await play_windows(await against(Faulty), 4)
    assert asked[0] is asked[1] is not asked[2] is asked[3]
    assert caplog.text.count("Faulty failed in window 1") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such alarm")
async def test_a_bot_that_never_gives_way_is_stopped_and_asked_no_more(against, monkeypatch):
    monkeypatch.setattr(worker, "_ALARM_S", 0.2)
    asked = []

    class Spinner(Bot):
        async def orders(self, game):
            asked.append(game.window)
            for _ in range(10**9):
                pass
            return []

    game = await against(Spinner)
    watchdog = asyncio.create_task(interrupt_spinners())
    try:
        await play_windows(game, 3)
    finally:
        watchdog.cancel()
    assert asked == [0]


async def test_a_bot_that_plays_bots_waits_while_a_persons_opponent_thinks(against, monkeypatch):
    monkeypatch.setattr(worker, "_GIVE_WAY_S", 3600)
    log = []

    class Chatty(Bot):
        async def orders(self, game):
            for _ in range(20):
                await game.timetable(game.units[0])
                log.append(game.match)
            return []

    among_bots = await against(Chatty, declared=True)
    person = await against(Chatty)
    await asyncio.gather(play_windows(among_bots, 2), play_windows(person, 2))
    first = log.index(person.match)
    assert log[first : first + 20] == [person.match] * 20
    assert log.count(among_bots.match) >= 40
