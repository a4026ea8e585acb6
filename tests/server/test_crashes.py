"""`counterfire serve` as a process, killed."""

import asyncio
import os

import psutil
import pytest

from counterfire import orders
from support.hosts import Visitor, until
from support.processes import is_gone, next_window
from support.services import Server

LEASE_MS = 600  # the least that an outage can last
QUICK = {**os.environ, "COUNTERFIRE_LEASE_MS": str(LEASE_MS)}


@pytest.fixture
async def run_server(tmp_path):
    """Starts a server, logging to `log`, and gives it with a `Visitor`."""
    started = []
    with (tmp_path / "log").open("w") as log:

        def start(*flags):
            server = Server("--data", tmp_path, *flags, env=QUICK, stderr=log).start()
            started.append((server, Visitor(server.url)))
            return started[-1]

        yield start
        for server, visitor in started:
            await visitor.leave()
            server.kill()


def worker_of(server):
    return next(iter(psutil.Process(server.process.pid).children()), None)


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_matches_go_on_after_kill_9(run_server, request, tmp_path, store):
    flags = ["--redis", request.getfixturevalue("redis_server").url] if store == "redis" else []
    server, visitor = run_server(*flags)
    (solo,) = await visitor.games(bots=[None, "veteran"])
    await next_window(solo)
    worker = worker_of(server)
    games = [game for _ in range(3) for game in await visitor.games()]
    dues = [game.due for game in games[1::2]]
    acknowledged = 0

    async def give_orders(game):
        """Each adds a step to a plan, so a lost or doubled one shows."""
        nonlocal acknowledged
        for _ in range(10):
            assert await game.order([orders.emplace(game.view.units[1], then=True)]) == []
            acknowledged += 1

    ordering = asyncio.gather(*map(give_orders, games))
    await until(lambda: acknowledged >= 12)
    server.kill()
    assert acknowledged < 60
    await until(lambda: is_gone(worker))
    await asyncio.to_thread(server.start)
    await asyncio.wait_for(ordering, 60)

    assert [len(game.view.units[1].plan) for game in games] == [10] * 6
    assert [game.rewinds for game in games] == [0] * 6
    assert all(g.due >= due + LEASE_MS for g, due in zip(games[1::2], dues, strict=True))
    for _ in range(2):  # the second needs the bot to have come back
        await next_window(solo)
    log = (tmp_path / "log").read_text()
    assert "Traceback" not in log
    assert not any(game.token in log for game in [solo, *games])


async def test_a_bot_worker_that_dies_is_restarted_and_stops_with_its_server(run_server, tmp_path):
    server, visitor = run_server()
    (solo,) = await visitor.games(bots=[None, "veteran"])
    await next_window(solo)
    first = worker_of(server)
    first.kill()
    for _ in range(2):
        await next_window(solo)
    second = worker_of(server)
    assert second.pid != first.pid
    server.process.terminate()
    assert await asyncio.to_thread(server.process.wait, 30) == 0
    assert is_gone(second)
    assert "Traceback" not in (tmp_path / "log").read_text()


async def test_no_secret_reaches_the_log(run_server, redis_server, tmp_path):
    redis_server.client.config_set("requirepass", "hunter2")
    server, visitor = run_server("--redis", redis_server.url.replace("//", "//:hunter2@"))
    created = await visitor.create()
    west, east = [await visitor.join(created["match"], invite) for invite in created["invites"]]
    await visitor.resume({**west.welcome, "token": west.welcome["token"] + "x"})
    password = "correct horse"
    session = (await visitor.ask("register", name="Ann", password=password))["session"]
    refusals = [
        await visitor.ask("log_in", name="Ann", password=password + "x"),
        await visitor.ask("log_in", name="Ann", password=password * 30),
        await visitor.ask("log_in", name="Ann", password=[password]),
        await visitor.ask("log_in", name="Ann", password=password, pasword=password),
        await visitor.ask("password", session=session + "x", old=password, new=password),
        await visitor.ask("account", session=session * 2),
        (await visitor.join(created["match"], created["invites"][0] * 3, session=session)).welcome,
    ]
    assert {refusal["type"] for refusal in refusals} == {"error"}
    await west.ask("resign")
    secret = (await east.next(type="window"))["result"]["secret"]
    other, _ = await visitor.duel()
    redis_server.kill()
    await other.send("resign")
    await other.next(type="paused")
    refusals.append(await visitor.ask("password", session=session, old=password, new=password))
    server.process.terminate()
    assert await asyncio.to_thread(server.process.wait, 30) == 0
    said = (tmp_path / "log").read_text() + server.process.stdout.read() + repr(refusals)
    assert "paused" in said
    hidden = ["hunter2", secret, *created["invites"], *(c.welcome["token"] for c in (west, other))]
    hidden += [password, session.partition(".")[2]]
    assert [word for word in hidden if word in said] == []
