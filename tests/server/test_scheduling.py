"""When commits are made, and how a tick's matches are gathered into them."""

import asyncio
from collections import Counter
from time import monotonic
from types import SimpleNamespace

from counterfire_protocol.records import split_records, versioned
from counterfire_server.matches.journal import Journal
from counterfire_server.matches.match import Match
from counterfire_server.matches.node import now_ms
from counterfire_server.matches.pauses import Pauses
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.slots import Slots
from counterfire_server.store.redis_store import RedisStore
from counterfire_server.store.write import Write
from support.hosts import until


class Ticking:
    def __init__(self, tick_ms, phase_ms, units):
        self.terms = SimpleNamespace(fixed_tick=True, clock_ms=tick_ms, phase_ms=phase_ms)
        self.sides = [SimpleNamespace(units=range(units))] * 2


def fill(slots, count, units=24, tick_ms=1000):
    matches = []
    for spread in range(count):
        matches.append(Ticking(tick_ms, slots.phase_ms(spread, 16, tick_ms), units))
        slots.add(matches[-1])
    return matches


def sizes(matches):
    return list(Counter(match.terms.phase_ms for match in matches).values())


def test_few_matches_share_a_few_slots_and_many_are_spread_evenly():
    assert sizes(fill(Slots(), 96)) == [24] * 4
    many = sizes(fill(Slots(), 3200))
    assert len(many) == 64 and max(many) <= 56
    assert max(sizes(fill(Slots(), 100, units=240))) == 4
    assert sizes(fill(Slots(), 128, tick_ms=3_600_000)) == [2] * 64


def test_matches_that_end_make_room_in_their_slots():
    slots = Slots()
    for match in fill(slots, 500):
        slots.remove(match)
    assert len(sizes(fill(slots, 100))) == 4


async def test_a_deadline_brings_on_a_commit_that_takes_waiting_orders_with_it(host):
    (west, _), (other, _) = await host.duel(), await host.duel()
    match, committer = host.match(west), host.node._committer
    await until(committer.idle.is_set)
    committer._gather_s, committer._began = 3600.0, -3600.0
    host.store.attempts.clear()
    asked = await other.send("orders", window=0, orders=[other.emplace()])
    await until(lambda: not host.match(other).journal.settled)
    match.due = match.clock()
    host.node._clocks.set(match)
    await west.next(type="window", window=1)
    assert (await other.next(id=asked))["type"] == "ack"
    assert len(host.store.attempts) == 1
    committer._gather_s = 0.0


async def test_a_pause_stops_every_match_at_once_and_each_hears_of_it_before_its_end(host):
    west, _ = await host.duel()
    match = host.match(west)
    seats = [Seat(0, 0, "player", bot="idle")]
    crowd = [
        Match(f"m{n}", match.terms, match.content, seats, match.battle, Journal("", ""), now_ms)
        for n in range(500)
    ]
    pauses = Pauses()
    pauses.begin([*crowd, match], monotonic())
    assert all(each.paused for each in [*crowd, match])
    pauses.forget(match)
    match.unpause(0)
    assert [(await west.next(type="paused"))["paused"] for _ in range(2)] == [True, False]
    assert "paused" not in {message["type"] for message in await west.drain()}


def test_a_logs_entries_are_split_into_their_records():
    records = [versioned(n, b"x" * 300 * n) for n in range(5)]
    assert split_records([records[0], b"".join(records[1:4]), records[4]]) == records


async def test_redis_takes_thousands_of_writes_to_one_shard_at_once(redis_server):
    store = RedisStore(redis_server.url)
    await store.open()
    store.shards = 1
    writes = [Write(f"m{n}", "a:1", n % 1000 // 999, n, [b"x" * 200]) for n in range(4200)]
    assert await store.commit(writes) == [write.after == 0 for write in writes]
    assert len(await store.due(5000)) == 4196
    await store.close()


async def test_a_connection_that_redis_has_closed_fails_no_call(redis_server):
    store = RedisStore(redis_server.url)
    await store.open()
    redis_server.client.client_kill_filter(_type="normal")
    await asyncio.sleep(0.01)  # for the loop to see the end of the stream
    assert await store.commit([Write("m", "a:1", 0, 1)]) == [True]
    await store.close()
