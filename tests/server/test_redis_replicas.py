"""A promoted replica has everything that was acknowledged, or shown."""

import asyncio
from functools import partial

import pytest

from counterfire_server.cli.stores import opened
from counterfire_server.store import redis_primaries, redis_server
from counterfire_server.store.interface import StoreError, Write
from counterfire_server.store.redis_store import RedisStore
from support.hosts import PATIENCE_S, resolve, until
from support.redises import Cluster, Group, in_step, wait_for

FIRST = Write("m", "a:1", 0, 1000, [b"one"], state=b"s", roster=b"r", card=b"card")


@pytest.fixture
def group(tmp_path, monkeypatch):
    monkeypatch.setattr(redis_primaries, "SURVEY_S", 0.05)
    with Group(tmp_path) as servers:
        yield servers


@pytest.fixture
def impatient(monkeypatch):
    """Call it once no confirmation can come."""
    return partial(monkeypatch.setattr, redis_server, "_WAIT_MS", 10)


def cut_off(replica):
    """It stays up, and can be promoted, but gets nothing more."""
    replica.client.config_set("masterauth", "wrong")
    replica.client.client_kill_filter(_type="master")


async def at_last(call):
    async with asyncio.timeout(PATIENCE_S):
        while True:
            try:
                return await call()
            except StoreError:
                await asyncio.sleep(0.02)


async def order(client):
    return await client.send("orders", window=0, orders=[client.emplace()])


@pytest.mark.parametrize(("replicas", "lost"), [(None, 0), (0, 1)])
async def test_a_promotion_loses_an_order_only_if_told_not_to_wait(
    group, start_host, monkeypatch, replicas, lost
):
    primary, replica = group.replicated(1)
    host = await start_host(partial(RedisStore, primary.url, replicas=replicas), lease_ms=300)
    west, _ = await host.duel()
    await west.next(type="ack", id=await order(west))
    in_step(primary, 1)
    cut_off(replica)
    with monkeypatch.context() as patch:
        patch.setattr(redis_server, "_WAIT_MS", 10)
        await order(west)
        await west.next(type="ack" if lost else "paused")
    primary.kill()  # so nothing more of this node's reaches the replica
    replica.client.replicaof("NO", "ONE")

    heir = await start_host(partial(RedisStore, replica.url), lease_ms=300)
    await until(lambda: heir.node.matches)
    acknowledged = sum(message["type"] == "ack" for message in west.heard)
    back = await heir.resume(west.welcome)
    assert acknowledged - len(back.plan()) == lost
    await back.next(type="ack", id=await order(back))


async def test_a_primary_that_is_cut_off_confirms_nothing_and_shows_nothing(group, impatient):
    primary, replica, other = group.replicated(2)
    store, newcomer, told = (RedisStore(primary.url, replicas=n) for n in (None, None, 1))
    async with opened(store):
        cut_off(replica)
        async with opened(told):
            await told.beat("b", 1000)
        impatient()
        for call in [
            partial(store.commit, [FIRST]),
            partial(store.commit, [FIRST]),  # which changes nothing
            partial(store.roster, "m"),
            partial(store.claim, "m", "b:1"),
            store.cards,
            partial(store.ledger.swap, {}, {"a": b"1"}),
            partial(store.ledger.read, ["a"]),
            partial(store.ledger.scan, "", None, 1),
            partial(store.keep_content, "digest", b"1"),
        ]:
            with pytest.raises(StoreError, match=r"[01] of 2 replicas confirmed"):
                await call()
        cut_off(other)
        with pytest.raises(StoreError, match="0 of 2 replicas confirmed"):
            await newcomer.open()
        await newcomer.close()
        primary.client.delete("cf:replicas")
        await at_last(partial(store.beat, "a", 1000))


async def test_a_replica_is_waited_for_once_it_joins_and_a_lone_redis_never_waits(group, impatient):
    primary, replica = group.add(), group.add()
    store = RedisStore(primary.url)
    async with opened(store):
        await store.commit([FIRST])
        assert "cmdstat_wait" not in primary.client.info("commandstats")
        replica.client.replicaof("127.0.0.1", primary.port)
        async with asyncio.timeout(PATIENCE_S):
            while "cmdstat_wait" not in primary.client.info("commandstats"):
                await at_last(partial(store.roster, "m"))
        assert replica.client.keys("*log:m")


async def test_play_goes_on_after_a_sentinel_fails_over_and_the_old_primary_returns(
    group, start_host
):
    primary, replica = group.replicated(1)
    url, sentinel = group.sentinels(primary, 1)
    host = await start_host(partial(RedisStore, url + "/3"))
    west, east = await host.duel()
    await west.next(type="ack", id=await order(west))
    primary.kill()
    sentinel.client.sentinel_set("games", "down-after-milliseconds", 1000)
    asked = await order(west)
    await east.next(type="paused", paused=True)
    await west.next(type="ack", id=asked)

    await asyncio.to_thread(primary.start)  # it takes itself for the primary still
    await west.next(type="ack", id=await order(west))
    primary.client.replicaof("127.0.0.1", replica.port)  # as the Sentinel would, in ten seconds
    await host.restart()
    west = await host.resume(west.welcome)
    assert len(west.plan()) == 3
    await resolve([west, await host.resume(east.welcome)], 0)


async def test_sentinels_excuse_a_replica_only_by_a_majority_and_never_the_last(group, impatient):
    primary, replica, last = group.replicated(2)
    url, *sentinels = group.sentinels(primary, 2, count=2, quorum=9)  # so they never fail over

    def give_up_on(dead, sentinel):
        def down():
            return sum(r["is_sdown"] for r in sentinel.client.sentinel_slaves("games"))

        sentinel.client.sentinel_set("games", "down-after-milliseconds", 200)
        wait_for(lambda: down() >= dead)

    async def needs(count):
        fresh = RedisStore(url)
        await at_last(fresh.nearly_full)
        with pytest.raises(StoreError, match=f"of {count} replicas confirmed"):
            await fresh.roster("m")
        await fresh.close()

    store = RedisStore(url)
    async with opened(store):
        impatient()
        replica.kill()
        give_up_on(1, sentinels[0])
        await needs(2)
        give_up_on(1, sentinels[1])
        assert await at_last(partial(store.commit, [FIRST])) == [True]
        last.kill()
        for sentinel in sentinels:
            give_up_on(2, sentinel)
        await needs(1)


async def test_play_goes_on_after_a_cluster_fails_over(tmp_path, start_host):
    with Cluster(tmp_path) as cluster:
        primary = cluster.primaries[0]
        replica = cluster.replica_of(primary)
        host = await start_host(partial(RedisStore, cluster.url))
        duels = []
        while not primary.client.keys("*:heads"):
            duels.append(await host.duel())
        for west, _ in duels:
            await west.next(type="ack", id=await order(west))
        assert primary.client.info("commandstats")["cmdstat_wait"]
        primary.kill()
        asked = [await order(west) for west, _ in duels]
        await duels[-1][1].next(type="paused", paused=True)
        replica.client.execute_command("CLUSTER", "FAILOVER", "FORCE")
        for (west, _), asking in zip(duels, asked, strict=True):
            await west.next(type="ack", id=asking)
        await host.restart()
        assert {len((await host.resume(west.welcome)).plan()) for west, _ in duels} == {2}
        await host.stop()
