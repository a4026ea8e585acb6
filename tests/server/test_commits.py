"""Committed before told, and what happens when the store, a node or a match fails."""

import asyncio
import gc
import logging
import shutil
import socket
import struct
from contextlib import suppress
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.records import FORMAT
from counterfire_server.matches import intake
from counterfire_server.matches.intake import HeldElsewhereError
from counterfire_server.matches.match import Match
from counterfire_server.store.interface import StoreError, Write
from counterfire_server.store.redis_store import RedisStore
from support.hosts import resolve, until
from support.lobbies import seated


async def hold(host, clients):
    await until(lambda: all(match.journal.settled for match in host.node.matches.values()))
    for client in clients:
        await client.drain()
    host.store.held = True
    host.store.attempts.clear()


async def test_no_order_is_acknowledged_before_it_is_stored(host):
    west, east = await host.duel()
    await hold(host, [west, east])
    asked = await west.send("orders", window=0, orders=[west.emplace()])
    await west.send("orders", id=asked, window=0, orders=[west.emplace()])
    await until(lambda: host.store.attempts)
    assert await west.drain() == []
    host.store.held = False
    assert (await west.next(id=asked))["type"] == "ack"


async def test_nothing_tells_of_a_window_before_it_is_stored(host):
    west, east = await host.duel()
    await west.ask("ready", window=0, ready=True)
    await hold(host, [west, east])
    await east.send("ready", window=0, ready=True)
    await until(lambda: host.match(west).window == 1)
    await west.send("ready", window=0, ready=False)
    await west.send("preview", orders=[west.emplace()])
    again = await host.connect(east.welcome["match"])
    assert await west.drain() == await east.drain() == []
    await again.send("resume", token=east.welcome["token"])
    assert await east.dismissal() == "replaced"
    assert await again.drain() == []
    host.store.held = False
    assert [(await west.next())["type"] for _ in range(3)] == ["window", "error", "previewed"]
    assert (await again.next(type="welcome"))["window"] == 1


async def test_no_match_or_token_is_given_out_before_it_is_stored(host):
    created = await host.create()
    lobby, joiner = await host.connect(), await host.connect(created["match"])
    await hold(host, [])
    await lobby.send("create", scenario="duel")
    await joiner.send("join", invite=created["invites"][0], name="Ann", nonce="n" * 16)
    await until(lambda: len(host.node.matches) == 2)
    assert await lobby.drain() == await joiner.drain() == []
    host.store.held = False
    assert ((await lobby.next())["type"], (await joiner.next())["type"]) == ("created", "welcome")


async def test_the_enemys_unstored_orders_delay_no_reply(host):
    west, east = await host.duel()
    await hold(host, [west, east])
    await east.send("orders", window=0, orders=[east.emplace()])
    await until(lambda: host.store.attempts)
    assert (await west.ask("preview", orders=[west.emplace()]))["type"] == "previewed"
    host.store.held = False


async def test_a_commit_whose_answer_is_lost_is_repeated_and_takes_effect_once(
    make_store, start_host
):
    host = await start_host(make_store)
    west, east = await host.duel()
    await hold(host, [west, east])
    host.store.held, host.store.answers_to_lose = False, 1
    assert (await west.ask("orders", window=0, orders=[west.emplace()]))["type"] == "ack"
    assert host.store.attempts[0] == host.store.attempts[1]
    await host.restart()
    assert (await host.resume(west.welcome)).plan() == [["emplace"]]


@pytest.mark.parametrize("trouble", ["killed", "full"])
async def test_play_pauses_while_redis_is_out_and_clocks_are_extended(
    redis_server, start_host, trouble
):
    host = await start_host(partial(RedisStore, redis_server.url))
    west, east = await host.duel()
    if trouble == "killed":
        redis_server.kill()
    else:
        redis_server.client.config_set("maxmemory", 1)
    asked = await west.send("orders", window=0, orders=[west.emplace()], ready=True)
    paused = await east.next(type="paused", paused=True)
    await east.send("ready", window=0, ready=False)
    assert (await host.create())["code"] == "unavailable"
    assert {message["type"] for message in await west.drain()} == {"seats", "paused"}
    if trouble == "killed":
        await asyncio.to_thread(redis_server.start)
    else:
        redis_server.client.config_set("maxmemory", 0)
    assert (await west.next(id=asked))["type"] == "ack"
    assert (await east.next(type="paused", paused=False))["due"] >= paused["due"] + 200
    await east.ask("ready", window=0, ready=True)
    await west.next(type="window", window=1)


async def test_no_clock_runs_out_while_the_store_is_down(host):
    west, east = await host.duel(clock_ms=100)
    host.store.down = True
    await east.next(type="paused", paused=True)
    window, attempts = host.match(west).window, len(host.store.attempts)
    await until(lambda: len(host.store.attempts) > attempts + 1)
    assert host.match(west).window == window
    host.store.down = False
    await west.next(type="window", window=window + 1)


async def test_replies_do_not_pile_up_while_the_store_is_down(start_host):
    host = await start_host(work_per_second=100_000)
    west, _ = await host.duel()
    host.store.down = True
    await west.send("ready", window=0, ready=True)
    await west.next(type="paused")
    with suppress(ConnectionClosed):
        for _ in range(50):
            await west.send("briefing")
    assert await west.dismissal() == "unavailable"
    host.store.down = False


async def test_a_resume_on_a_full_server_is_told_to_try_again(start_host):
    host = await start_host(max_matches=1)
    west, east = await host.duel()
    await west.ask("resign")
    for client in (west, east):
        await client.socket.close()
    await until(lambda: not host.node.matches)
    await host.create()
    assert (await host.resume(west.welcome)).welcome["code"] == "unavailable"


async def test_new_matches_are_refused_before_redis_is_full(redis_server, start_host):
    host = await start_host(partial(RedisStore, redis_server.url))
    players = await host.duel()
    redis_server.client.setrange("ballast", 20_000_000, "x")
    used = redis_server.client.info("memory")["used_memory"]
    redis_server.client.config_set("maxmemory", int(used * 1.15))
    assert (await host.create())["code"] == "full"
    await resolve(players, 0)
    redis_server.client.delete("ballast")
    assert (await host.create())["type"] == "created"


async def test_new_matches_are_refused_before_the_disk_is_full(host, monkeypatch):
    players = await host.duel()
    crowded = shutil.disk_usage(".")._replace(free=1_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: crowded)
    assert (await host.create())["code"] == "full"
    await resolve(players, 0)


async def test_play_pauses_while_sqlite_is_full_and_goes_on_once_there_is_room(host):
    west, east = await host.duel()
    file = host.store.real._file
    await file.rows("CREATE TABLE ballast (data)")
    await file.rows("PRAGMA max_page_count = 1")  # it stops at the present size
    with suppress(StoreError):
        while True:
            await file.rows("INSERT INTO ballast VALUES (zeroblob(3000))")
    asked = await west.send("orders", window=0, orders=[west.emplace()] * 200)
    await east.next(type="paused", paused=True)
    assert "ack" not in {message["type"] for message in await west.drain()}
    await file.rows("PRAGMA max_page_count = 1000000")
    assert (await west.next(id=asked))["type"] == "ack"
    await resolve([west, east], 0)


async def test_a_second_node_does_not_take_a_living_nodes_match(make_store, start_host):
    first = await start_host(make_store, lease_ms=60_000)
    players = await first.duel()
    second = await start_host(make_store)
    with pytest.raises(HeldElsewhereError):
        await second.node.match(players[0].welcome["match"])
    assert not second.node.matches
    await resolve(players, 0)


async def test_a_stalled_nodes_match_is_adopted_and_has_one_result(make_store, start_host):
    stale = await start_host(make_store, lease_ms=60_000)  # so that only the store's fence tells it
    west, east = await stale.duel()
    await west.ask("orders", window=0, orders=[west.emplace()])
    stale.store.stalled = True
    heir = await start_host(make_store, lease_ms=1000)
    await stale.store.real.beat(stale.node.id, 0)
    await until(lambda: heir.node.matches)
    stale.store.stalled = False

    await west.send("resign")
    assert await west.dismissal() == await east.dismissal() == "unavailable"
    assert [message for message in west.heard + east.heard if message.get("result")] == []
    assert not stale.node.matches

    west, east = await heir.resume(west.welcome), await heir.resume(east.welcome)
    assert (west.plan(), west.welcome["result"]) == ([["emplace"]], None)
    await east.ask("resign")
    result = (await west.next(type="window"))["result"]
    assert result["winner"] == 0
    assert (await stale.resume(west.welcome)).welcome["result"] == result


async def test_a_dead_nodes_match_goes_on_with_no_client_asking(make_store, start_host):
    heir = await start_host(make_store, lease_ms=300)
    doomed = await start_host(make_store)
    west, _ = await doomed.duel(clock_ms=200)
    await doomed.stop()
    match = await until(lambda: heir.node.matches.get(west.welcome["match"]))
    window = match.window
    await until(lambda: match.window > window)


async def test_a_bots_token_is_replaced_when_its_match_is_taken_up(host):
    match = (await host.create(bots=[None, "veteran"]))["match"]
    old = host.bots.tokens[match]
    await host.restart()
    new = await until(lambda: host.bots.tokens.get(match))
    assert (await host.resume({"match": match, "token": old})).welcome["code"] == "bad_token"
    assert (await host.resume({"match": match, "token": new})).welcome["seat"] == 1


@pytest.mark.parametrize("on_the_clock", [False, True])
@pytest.mark.interpreted
async def test_a_match_that_raises_harms_no_other_and_is_reloaded(
    host, monkeypatch, caplog, on_the_clock
):
    monkeypatch.setattr(intake, "_QUARANTINE_S", 0.05)
    (west, east), others = await host.duel(), await host.duel()
    await west.ask("orders", window=0, orders=[west.emplace()], ready=True)
    broken, real = host.match(west), Match.resolve
    monkeypatch.setattr(Match, "resolve", lambda match: 1 / 0 if match is broken else real(match))
    if on_the_clock:
        broken.due = 0
        broken.journal.staged()
    else:
        await east.send("ready", window=0, ready=True)
    assert await west.dismissal() == await east.dismissal() == "unavailable"
    assert "ZeroDivisionError" in caplog.text
    await resolve(others, 0)
    await until(lambda: not host.node.quarantined)
    assert (await host.resume(west.welcome)).plan() == [["emplace"]]


async def test_a_match_in_a_newer_format_is_left_for_a_newer_node(make_store, start_host, caplog):
    old = await start_host(make_store, lease_ms=60_000)
    match = "0" * 16
    newer = pack([FORMAT + 1, "unknown"])
    await old.store.commit([Write(match, "gone:1", 0, 2**50, state=newer, roster=newer)])
    with caplog.at_level(logging.ERROR):
        refused = (await old.resume({"match": match, "token": "t"})).welcome
    assert refused["code"] == "unavailable"
    assert f"format {FORMAT + 1}" in caplog.text
    assert not old.node.matches
    assert unpack((await old.store.claim(match, "newer:1")).state)[0] == FORMAT + 1


async def test_finished_matches_leave_memory_without_the_collector(host, request):
    gc.disable()
    request.addfinalizer(gc.enable)
    sessions = [await host.guest(), await host.guest()]

    async def play():
        west, east = await seated(host, sessions, clock_ms=123_456, rated=True)
        await west.ask("resign")
        for client in (west, east):
            await client.socket.close()
        return west.welcome

    def idle():
        return not (host.node.matches or host.gateway.connections or host.node._clocks.timers)

    welcome = await play()
    await until(idle)
    tasks = len(asyncio.all_tasks())
    await asyncio.gather(*(play() for _ in range(30)))
    visitor = await host.resume(welcome)
    assert visitor.welcome["result"]["ending"] == "resignation"
    await visitor.socket.close()
    await (await host.resume({**welcome, "token": "wrong"})).socket.close()
    await until(lambda: idle() and len(asyncio.all_tasks()) <= tasks)
    assert not host.gateway.lobby.sentry._admitted
    assert not [m for m in gc.get_objects() if type(m) is Match and m.terms.clock_ms == 123_456]


async def busy_duels(host):
    """Enough matches writing at once that the server puts off reading them."""
    duels = await asyncio.gather(*(host.duel() for _ in range(12)))
    while not host.node._committer._busy:
        await asyncio.gather(*(west.ask("ready", window=0, ready=False) for west, _ in duels))
    return duels


async def test_a_busy_server_reads_each_socket_in_order_and_resolves_every_match(start_host):
    duels = await busy_duels(await start_host(commit_ms=20))
    for west, _ in duels:
        await west.send("orders", id=100, window=0, orders=[west.emplace()])
        await west.send("orders", id=101, window=0, orders=[west.emplace() | {"then": True}])
    for west, _ in duels:
        assert len((await west.next(id=101))["units"][0]["plan"]) == 2
    for players in duels:
        for player in players:
            await player.send("ready", id=102, window=0, ready=True)
    for players in duels:
        assert [(await player.next(type="window"))["window"] for player in players] == [1, 1]


@pytest.mark.parametrize("reset", [False, True])
async def test_a_busy_server_reads_what_came_just_before_a_socket_closed(start_host, reset):
    host = await start_host(commit_ms=100)
    (west, east), *_ = await busy_duels(host)
    await west.send("resign", id=100)
    await until(lambda: host.node._committer._unread or not host.node._committer._busy)
    if reset:
        linger = struct.pack("ii", 1, 0)
        raw = west.socket.transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    west.socket.transport.close()
    assert (await east.next(type="window"))["result"]["winner"] == 1


async def test_a_busy_server_answers_previews_while_its_store_is_slow(start_host):
    host = await start_host(commit_ms=20)
    (idle, _), *others = await busy_duels(host)
    host.store.held = True
    attempts = len(host.store.attempts)
    await asyncio.gather(*(west.send("ready", window=0, ready=True) for west, _ in others))
    await until(lambda: len(host.store.attempts) > attempts)
    assert (await idle.ask("preview", orders=[idle.emplace()]))["forecasts"] == [{}]
    host.store.held = False
