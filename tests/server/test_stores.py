"""One suite for SQLite, Redis and a Cluster, then what only Redis can do wrong."""

import asyncio
import sqlite3
import stat
import time
from contextlib import closing

import pytest

from counterfire_server.store.interface import (
    SHARDS,
    LeasedError,
    StoreError,
    UnsafeStoreError,
    Write,
)
from counterfire_server.store.redis_store import RedisStore
from counterfire_server.store.sqlite_store import SqliteStore

MINUTE = 60_000
EVERY_BYTE = bytes(range(256))


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def make_store(request, places):
    return places(request.param).make_store


@pytest.fixture
async def store(make_store):
    opened = make_store()
    await opened.open()
    yield opened
    await opened.close()


@pytest.fixture
async def redis_store(redis_server):
    opened = RedisStore(redis_server.url)
    await opened.open()
    yield opened
    await opened.close()


def first(match="m", lease="a:1", due=1000):
    return Write(match, lease, 0, due, [b"one"], state=b"state", roster=b"roster")


async def test_a_match_reads_back_byte_for_byte(store):
    due = 1_800_000_000_123
    write = Write("m", "a:1", 0, due, [EVERY_BYTE, b"2"], state=EVERY_BYTE, roster=EVERY_BYTE[::-1])
    assert await store.commit([write]) == [True]
    stored = await store.claim("m", "a:2")
    assert (stored.writes, stored.due, stored.log) == (1, due, [EVERY_BYTE, b"2"])
    assert (stored.state, stored.roster) == (EVERY_BYTE, EVERY_BYTE[::-1])
    assert (stored.chunks, stored.last_chunk) == (0, None)
    assert await store.roster("m") == EVERY_BYTE[::-1]


async def test_an_unknown_match_is_not_there(store):
    assert await store.claim("m", "a:1") is None
    assert await store.roster("m") is None
    assert await store.commit([Write("m", "a:1", 3, 1000)]) == [False]


async def test_a_write_keeps_the_state_and_roster_that_it_leaves_out(store):
    await store.commit([first()])
    await store.commit([Write("m", "a:1", 1, 1000, [b"two"])])
    stored = await store.claim("m", "a:2")
    assert (stored.state, stored.roster, stored.log) == (b"state", b"roster", [b"one", b"two"])


async def test_a_repeated_write_is_stored_once(store):
    second = Write("m", "a:1", 1, 1000, [b"two"], [b"chunk"])
    for write in (first(), first(), second, second):
        assert await store.commit([write]) == [True]
    stored = await store.claim("m", "a:2")
    assert (stored.writes, stored.log, stored.chunks) == (2, [b"two"], 1)


@pytest.mark.parametrize("after", [0, 3])
async def test_a_write_with_the_wrong_predecessor_is_refused(store, after):
    await store.commit([first()])
    await store.commit([Write("m", "a:1", 1, 1000)])
    assert await store.commit([Write("m", "a:1", after, 1000, [b"stray"])]) == [False]
    assert (await store.claim("m", "a:2")).log == [b"one"]


async def test_a_match_cannot_be_created_twice(store):
    await store.commit([first()])
    assert await store.commit([first(lease="b:1")]) == [False]


async def test_a_living_nodes_match_cannot_be_claimed(store):
    await store.beat("a", MINUTE)
    await store.commit([first()])
    with pytest.raises(LeasedError):
        await store.claim("m", "b:1")
    assert await store.commit([Write("m", "a:1", 1, 1000)]) == [True]


@pytest.mark.parametrize("successor", ["b:1", "a:2"])
async def test_a_claim_fences_out_the_earlier_owner(store, successor):
    await store.beat("a", 0)
    await store.commit([first()])
    await store.claim("m", successor)
    await store.beat("a", MINUTE)
    stale = Write("m", "a:1", 1, 1000, [b"stale"])
    assert await store.commit([stale]) == [False]
    assert await store.commit([Write("m", successor, 1, 1000, [b"two"])]) == [True]
    assert await store.commit([stale]) == [False]
    assert (await store.claim("m", successor)).log == [b"one", b"two"]


async def test_of_two_nodes_that_claim_at_once_one_wins(store, make_store):
    other = make_store()
    await other.open()
    await store.commit([first()])
    await store.beat("b", MINUTE)
    await other.beat("c", MINUTE)
    claims = store.claim("m", "b:1"), other.claim("m", "c:1")
    answers = await asyncio.gather(*claims, return_exceptions=True)
    await other.close()
    assert sorted(type(answer).__name__ for answer in answers) == ["LeasedError", "Stored"]


async def test_one_refusal_leaves_the_rest_of_its_batch_standing(store):
    names = [f"m{n}" for n in range(100)]
    await store.commit([first(name) for name in names])
    writes = [Write(name, "a:1" if n % 3 else "b:1", 1, 1) for n, name in enumerate(names)]
    assert await store.commit(writes) == [bool(n % 3) for n in range(100)]


async def test_chunks_replace_the_log_and_keep_their_order(store):
    await store.commit([first()])
    await store.commit([Write("m", "a:1", 1, 1000, [], [b"c0"])])
    await store.commit([Write("m", "a:1", 2, 1000, [b"after"], [b"c1", EVERY_BYTE])])
    stored = await store.claim("m", "a:2")
    assert (stored.log, stored.chunks, stored.last_chunk) == ([b"after"], 3, EVERY_BYTE)
    assert [await store.chunk("m", n) for n in range(4)] == [b"c0", b"c1", EVERY_BYTE, None]


async def test_a_write_can_hold_thousands_of_records(store):
    write = first()
    write.records = [b"%d" % n for n in range(9000)]
    await store.commit([write])
    assert (await store.claim("m", "a:2")).log == write.records


async def test_a_deadline_is_put_back_by_the_outage_once(store):
    began = time.time()
    await store.beat("a", 50)
    await store.commit([first()])
    await asyncio.sleep(0.1)
    due = (await store.claim("m", "b:1")).due
    assert 99 <= due - 1000 <= (time.time() - began) * 1000 + 1
    assert (await store.claim("m", "b:2")).due == due
    assert (await store.due(due - 1), await store.due(due)) == ([], ["m"])


async def test_a_finished_match_needs_no_node_and_no_lease(store):
    await store.beat("a", MINUTE)
    await store.commit([first()])
    await store.commit([Write("m", "a:1", 1, None)])
    assert await store.due(2**53) == []
    assert (await store.claim("m", "b:1")).due is None
    assert await store.commit([Write("m", "b:1", 2, 1000)]) == [False]


async def test_content_is_kept_once(store):
    assert await store.content("d") is None
    await store.keep_content("d", EVERY_BYTE)
    await store.keep_content("d", b"other")
    assert await store.content("d") == EVERY_BYTE


async def test_a_store_keeps_the_shard_count_that_it_began_with(store, make_store, monkeypatch):
    await store.commit([first(f"m{n}") for n in range(10)])
    monkeypatch.setattr(f"{type(store).__module__}.SHARDS", SHARDS + 1)
    later = make_store()
    await later.open()
    found = [await later.claim(f"m{n}", "a:2") for n in range(10)]
    await later.close()
    assert later.shards == SHARDS
    assert all(found)


async def test_a_call_can_be_cancelled_at_any_moment(store):
    """Otherwise a node's background loops would outlive the request to stop."""
    for steps in range(12):
        await store.due(0)
        call = asyncio.create_task(store.due(0))
        for _ in range(steps):
            await asyncio.sleep(0)
        asked = call.cancel()
        await asyncio.wait([call])
        assert call.cancelled() == asked


async def test_scripts_are_loaded_again_after_a_flush(redis_store, redis_server):
    await redis_store.commit([first()])
    redis_server.client.script_flush()
    assert await redis_store.commit([Write("m", "a:1", 1, 1000)]) == [True]


async def test_a_full_redis_takes_no_part_of_a_write(redis_store, redis_server):
    await redis_store.commit([first()])
    second = Write("m", "a:1", 1, 2000, [b"two"], [b"chunk"], b"new")
    before = {key: redis_server.client.dump(key) for key in redis_server.client.scan_iter()}
    redis_server.client.config_set("maxmemory", 1)
    with pytest.raises(StoreError, match="maxmemory"):
        await redis_store.commit([second])
    assert {key: redis_server.client.dump(key) for key in redis_server.client.scan_iter()} == before
    redis_server.client.config_set("maxmemory", 0)
    assert await redis_store.commit([second]) == [True]


@pytest.mark.parametrize("setting", [("appendonly", "no"), ("maxmemory-policy", "allkeys-lru")])
async def test_a_redis_that_could_lose_matches_needs_consent(redis_server, setting):
    redis_server.client.config_set(*setting)
    careful = RedisStore(redis_server.url)
    with pytest.raises(UnsafeStoreError, match=setting[0]):
        await careful.open()
    await careful.close()
    careless = RedisStore(redis_server.url, allow_volatile=True)
    await careless.open()
    assert await careless.commit([first()]) == [True]
    await careless.close()


async def test_only_its_owner_can_read_the_sqlite_store(tmp_path):
    store = SqliteStore(tmp_path / "data" / "matches.sqlite3")
    await store.open()
    modes = {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "data").iterdir()}
    await store.close()
    assert modes == {0o600}


async def test_a_failed_sqlite_batch_stores_none_of_its_writes(tmp_path):
    store = SqliteStore(tmp_path / "matches.sqlite3")
    await store.open()
    db = sqlite3.connect(tmp_path / "matches.sqlite3")
    db.execute(
        "CREATE TRIGGER fail BEFORE INSERT ON log WHEN new.match = 'bad'"
        " BEGIN SELECT RAISE(ABORT, 'disk full'); END"
    )
    db.close()
    with pytest.raises(StoreError, match="disk full"):
        await store.commit([first("good"), first("bad")])
    assert await store.claim("good", "a:2") is None
    await store.close()


async def test_a_store_in_an_older_format_is_refused(tmp_path, redis_server):
    redis_server.client.set("cf:shards", SHARDS)
    with closing(sqlite3.connect(tmp_path / "old")) as db, db:
        db.execute("CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL)")
        db.execute("INSERT INTO settings VALUES ('shards', 16)")

    for old in SqliteStore(tmp_path / "old"), RedisStore(redis_server.url):
        with pytest.raises(StoreError, match="older format"):
            await old.open()
        await old.close()
