"""Two nodes with real matches, on a Redis that is full, cannot write its disk, or is loading."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import psutil
import pytest

from counterfire_server.store.redis_store import RedisStore
from support.hosts import resolve, until
from support.redises import wait_for
from support.services import Redis

LEASE_MS = 600


@pytest.fixture
def redis_server(tmp_path):
    """It outlives a write past its limit on the size of files, as it would a full disk."""
    server = Redis(tmp_path, "--hz", "100", "--loading-process-events-interval-bytes", "1024")
    server.command = ["sh", "-c", 'trap "" XFSZ; exec "$@"', "sh", *server.command]
    yield server.start()
    server.kill()


def refusals(server, code):
    return server.client.info("errorstats").get(f"errorstat_{code}", {"count": 0})["count"]


@asynccontextmanager
async def full(server):
    server.client.setrange("ballast", 20_000_000, "x")
    server.client.config_set("maxmemory", 15_000_000)
    yield "OOM"
    server.client.delete("ballast")


@asynccontextmanager
async def failing_disk(server):
    limit = partial(psutil.Process(server.process.pid).rlimit, psutil.RLIMIT_FSIZE)
    before = limit()
    limit((1, before[1]))
    await until(lambda: server.client.info("persistence")["aof_last_write_status"] == "err")
    yield "MISCONF"
    limit(before)


@asynccontextmanager
async def loading(server):
    server.client.mset({f"ballast{n}": bytes(range(256)) * 8 for n in range(2000)})
    server.client.config_set("rdbcompression", "no")
    server.client.bgrewriteaof()
    await until(lambda: server.client.info("persistence")["aof_base_size"] > 2_000_000)
    server.kill()
    server.command += ["--key-load-delay", "20000"]
    restart = asyncio.create_task(asyncio.to_thread(server.start))
    await asyncio.to_thread(wait_for, lambda: server.client.info("persistence")["loading"])
    newcomer = RedisStore(server.url)
    opening = asyncio.create_task(newcomer.open())
    yield "LOADING"
    server.client.config_set("key-load-delay", 0)
    await asyncio.gather(restart, opening)
    await newcomer.close()


@pytest.mark.parametrize("trouble", [full, failing_disk, loading])
async def test_play_pauses_and_goes_on_with_no_match_changing_hands(
    redis_server, start_host, trouble
):
    hosts = [
        await start_host(partial(RedisStore, redis_server.url), lease_ms=LEASE_MS) for _ in "ab"
    ]
    duels = [await host.duel() for host in hosts]
    owned = [dict(host.node.matches) for host in hosts]
    async with trouble(redis_server) as code:
        asked = [await west.send("orders", window=0, orders=[west.emplace()]) for west, _ in duels]
        dues = [(await east.next(type="paused", paused=True))["due"] for _, east in duels]
        await asyncio.sleep(1.2 * LEASE_MS / 1000)
        assert refusals(redis_server, code)
        assert (await hosts[0].create())["code"] in ("full", "unavailable")
        for west, _ in duels:
            assert "ack" not in {message["type"] for message in await west.drain()}
    for (west, east), asking, due in zip(duels, asked, dues, strict=True):
        await west.next(type="ack", id=asking)
        assert (await east.next(type="paused", paused=False))["due"] >= due + LEASE_MS
        await resolve([west, east], 0)
    assert [host.node.matches for host in hosts] == owned


async def test_a_pause_does_not_wait_for_the_enemy_to_act(redis_server, start_host):
    host = await start_host(partial(RedisStore, redis_server.url), lease_ms=LEASE_MS)
    west, east = await host.duel()
    async with full(redis_server):
        await east.next(type="paused", paused=True)
    await east.next(type="paused", paused=False)
    await resolve([west, east], 0)


async def test_a_full_redis_still_keeps_leases_and_hands_them_on(redis_server, start_host):
    host = await start_host(partial(RedisStore, redis_server.url))
    west, _ = await host.duel()
    async with full(redis_server):
        await host.restart()
        await until(lambda: host.node.matches)
        assert await host.store.owner(west.welcome["match"]) == host.node.id
