"""Matches that wait in the store alone: first what a store does, then what a node does."""

import asyncio
import time
import weakref

import pytest

from counterfire_server.matches.pace import GONE_AFTER_CLOCKS
from counterfire_server.store.interface import LeasedError, Write
from counterfire_server.store.sqlite_store import SqliteStore
from support.calendar import DAY, DROWSY, MINUTE, Calendar, asleep, hang_up
from support.hosts import until

EVER = 2**53


@pytest.fixture
async def store(make_store):
    opened = make_store()
    await opened.open()
    await opened.beat("a", MINUTE)
    await opened.commit([Write(name, "a:1", 0, 1000, state=b"s", roster=b"r") for name in "mn"])
    yield opened
    await opened.close()


async def test_a_sleeper_has_no_lease_and_outlasts_its_node_with_the_same_deadline(store):
    await store.rest("a", {"m": "a:1", "n": "a:older"})
    assert await store.commit([Write("m", "a:1", 1, 1000)]) == [False]
    assert await store.due(EVER) == ["n"]
    await store.archive.forget(["m"])
    with pytest.raises(LeasedError):
        await store.claim("n", "b:1")

    await store.beat("b", MINUTE)
    await store.beat("a", 0)
    await asyncio.sleep(0.02)

    assert (await store.sleepers("b", 999, 9), await store.sleepers("b", 1000, 9)) == ([], ["m"])
    assert (await store.claim("m", "b:1")).due == 1000
    assert await store.sleepers("b", EVER, 9) == []
    assert await store.commit([Write("m", "b:1", 1, 1000)]) == [True]


async def test_an_outage_puts_back_a_sleepers_deadline_once_even_through_an_export(store, tmp_path):
    await store.rest("a", {"m": "a:1", "n": "a:1"})
    began = time.time()
    await store.beat("a", 0)
    await asyncio.sleep(0.05)
    assert await store.sleepers("b", 1040, 9) == []
    await store.beat("b", MINUTE)
    due = (await store.claim("m", "b:1")).due
    assert 49 <= due - 1000 <= (time.time() - began) * 1000 + 1
    await store.rest("b", {"m": "b:1"})
    assert (await store.claim("m", "b:2")).due == due

    await store.beat("b", 0)
    copy = SqliteStore(tmp_path / "copy.sqlite3")
    await copy.open()
    await copy.archive.restore([rows async for rows in store.archive.dump()])
    assert await copy.sleepers("c", EVER, 9) == ["n"]
    assert due <= (await copy.claim("n", "c:1")).due <= 1002 + (time.time() - began) * 1000
    await copy.close()


async def test_a_sleeper_leaves_nothing_behind_and_wakes_on_any_node(start_host, make_store):
    host = await start_host(make_store, max_matches=1, **DROWSY)
    await asyncio.sleep(0)
    tasks = asyncio.all_tasks()
    west, east = await host.duel(clock_ms=DAY)
    await west.ask("orders", window=0, orders=[west.emplace()], ready=True)
    minutes = weakref.ref(host.match(west).minutes)  # a compiled match takes no weak reference
    await hang_up(host, west, east)
    await asleep(host)
    await until(lambda: not host.gateway.connections and len(asyncio.all_tasks()) <= len(tasks))
    assert (await host.create()).get("text") is None
    await asleep(host, 2)
    await until(lambda: minutes() is None)

    other = await start_host(make_store, **DROWSY)
    await asyncio.sleep(0.05)
    assert west.welcome["match"] not in other.node.matches
    west = await other.resume(west.welcome)
    assert west.welcome["ready"] and len(west.plan()) == 1


async def test_a_match_that_all_have_left_plays_on_alone_and_is_abandoned(
    start_host, make_store, monkeypatch
):
    calendar = Calendar(monkeypatch)
    host = await start_host(make_store, **DROWSY)
    west, east = await host.duel(clock_ms=DAY)
    await hang_up(host, west, east)
    for _ in range(GONE_AFTER_CLOCKS + 1):
        await asleep(host)
        writes = len(host.store.attempts)
        calendar.skip(DAY + 10 * MINUTE)
        await until(lambda writes=writes: len(host.store.attempts) > writes)
    await asleep(host, 0)
    welcome = (await host.resume(west.welcome)).welcome
    assert (welcome["window"], welcome["result"]["ending"]) == (GONE_AFTER_CLOCKS + 1, "abandoned")


async def test_a_match_stays_awake_until_its_bot_has_played(start_host):
    host = await start_host(**DROWSY)
    created = await host.create(bots=[None, "veteran"], clock_ms=DAY)
    bot = await host.resume({**created, "token": host.bots.tokens[created["match"]]})
    await hang_up(host, await host.join(created["match"], created["invites"][0]))
    await asyncio.sleep(0.15)
    assert (await bot.ask("ready", window=0, ready=True))["type"] == "ack"
    await asleep(host)
    assert host.bots.tokens == {}


async def test_a_match_that_was_ended_as_it_was_being_woken_is_not_kept(start_host, make_store):
    host = await start_host(make_store, **DROWSY)
    west, east = await host.duel()
    await east.ask("resign")
    await hang_up(host, west, east)
    await until(lambda: not host.node.matches)
    answers = [[], [west.welcome["match"]]]

    async def out_of_date(*_):
        return answers.pop() if answers else []

    host.store.sleepers = out_of_date
    await until(lambda: not answers)
    assert not host.node.matches
