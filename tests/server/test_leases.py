"""Who counts as dead, as each store judges it."""

import asyncio

import pytest

from counterfire_server.cli.stores import opened
from counterfire_server.store.interface import LeasedError, Write
from counterfire_server.store.redis_store import RedisStore

MINUTE = 60_000


async def held_by_a(store, *matches):
    await store.commit([Write(m, "a:1", 0, 1000, state=b"s", roster=b"r") for m in matches])


async def test_a_silence_of_every_node_costs_none_its_matches(make_store):
    async with opened(store := make_store()):
        await held_by_a(store, "m")
        await store.beat("b", 200)
        await store.beat("a", 200)
        await asyncio.sleep(0.3)
        for _ in range(2):  # before the first beat that gets through, and after it
            with pytest.raises(LeasedError):
                await store.claim("m", "b:1")
            assert not await store.beat("b", 200)

        async with asyncio.timeout(30):  # but it is dead if it stays silent
            while not await store.beat("b", 800):
                await asyncio.sleep(0.02)
        assert (await store.claim("m", "b:1")).due >= 1300


async def test_a_dead_node_is_forgotten_once_its_matches_have_heirs(make_store):
    async with opened(store := make_store()):
        await store.beat("a", MINUTE)
        await held_by_a(store, "m", "n")
        assert not await store.beat("b", MINUTE)
        assert await store.orphans() == (["a", "b"], [])
        await store.beat("a", 0, MINUTE)
        for match in "mn":
            assert await store.beat("b", MINUTE)
            assert match in (await store.orphans())[1]
            assert MINUTE <= (await store.claim(match, "b:1")).due - 1000 < 2 * MINUTE
        assert await store.orphans() == (["b"], [])
        assert not await store.beat("b", MINUTE)
        await store.beat("b", 0)
        rows = [row async for batch in store.archive.dump() for row in batch]
        assert [row.node for row in rows if type(row).__name__ == "NodeRow"] == ["b"]


async def test_a_roll_call_ahead_of_the_first_beat_after_an_outage_forgets_nobody(redis_server):
    async with opened(store := RedisStore(redis_server.url)):
        for node in "ab":
            await store.beat(node, MINUTE)
            await store.roll_call(node, b"here")
        for node in "ba":
            await store.beat(node, 20)
        await asyncio.sleep(0.03)
        assert set(await store.roll_call("b", b"here")) == {"a", "b"}


async def test_a_node_that_dies_while_paused_costs_no_clock_time(redis_server):
    async with opened(store := RedisStore(redis_server.url)):
        await held_by_a(store, "m")
        await store.beat("a", 1, MINUTE)
        await asyncio.sleep(0.005)
        assert MINUTE <= (await store.claim("m", "b:1")).due - 1000 < 2 * MINUTE
        await store.beat("b", MINUTE)
        await store.orphans()
        assert redis_server.client.keys("*stopped") == []
