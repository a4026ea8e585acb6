"""Nodes that stall, stop, fill up or lose their store."""

import asyncio
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from counterfire_server.cli.stores import opened
from counterfire_server.matches.adoption import Adoption
from counterfire_server.matches.node import now_ms
from counterfire_server.matches.strain import Strain
from counterfire_server.store.redis_store import RedisStore
from support.hosts import resolve, until

LEASE_MS = 400


@pytest.fixture
def on_redis(redis_server):
    return partial(RedisStore, redis_server.url)


async def quiet_duel(host, **terms):
    """A busy machine can outlast a short lease, and the request is then made again."""

    async def insist(ask):
        while (reply := await ask()).get("code") == "unavailable":
            await asyncio.sleep(0.05)
        return reply

    created = await insist(partial(host.create, **terms))
    clients = [await host.connect(created["match"]) for _ in created["invites"]]
    for client, invite in zip(clients, created["invites"], strict=True):
        join = partial(client.ask, "join", name="Ann", nonce=invite, invite=invite)
        client.welcome = await insist(join)
    match = host.match(clients[0])
    await until(lambda: match.journal.settled and not match.paused)
    for client in clients:
        await client.drain()
        client.heard.clear()
    return clients


def stall(make_store=None, *taken):
    """Hold the loop past the lease, as SIGSTOP would, while another node takes these matches."""

    async def take():
        async with opened(store := make_store()):
            for match in taken:
                await store.claim(match, "heir:1")
            await store.beat("heir", 60_000)

    time.sleep(LEASE_MS / 1000 + 0.05)
    if taken:
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, take()).result()


async def last_words(client):
    with suppress(ConnectionClosed):
        await client.next(type="never sent")
    return {message.get("code", message["type"]) for message in client.heard}


async def test_a_node_back_from_a_stall_shows_nothing_of_a_match_that_has_moved(
    make_store, start_host
):
    host = await start_host(make_store, lease_ms=LEASE_MS)
    (west, east), idle, kept = [await quiet_duel(host) for _ in range(3)]
    door, stranger = [await host.connect(west.welcome["match"]) for _ in range(2)]
    await west.send("preview", orders=[west.emplace()])
    await door.send("resume", token=east.welcome["token"])
    await stranger.send("resume", token="one that only the heir knows")
    asked = await kept[0].send("preview", orders=[kept[0].emplace()])
    stall(make_store, west.welcome["match"], idle[0].welcome["match"])

    for client in (west, east, *idle):
        assert await last_words(client) == {"paused", "unavailable"}
    for client in (door, stranger):
        assert (await client.next())["code"] == "unavailable"
    assert (await kept[0].next(id=asked))["type"] == "previewed"
    assert list(host.node.matches) == [kept[0].welcome["match"]]
    await resolve(kept, 0)


async def test_a_deadline_that_passes_in_a_stall_closes_no_window(start_host):
    host = await start_host(lease_ms=LEASE_MS)
    west, _ = await quiet_duel(host)
    match = host.match(west)
    match.due = due = match.clock() + LEASE_MS // 2
    host.node._clocks.set(match)
    stall()
    resumed = await west.next(type="paused", paused=False)
    assert resumed["due"] >= due + LEASE_MS
    assert [message["type"] for message in west.heard] == ["paused", "paused"]


@pytest.mark.parametrize("trouble", ["hung", "killed"])
async def test_idle_matches_pause_while_redis_is_away_and_stay_with_their_nodes(
    redis_server, on_redis, start_host, trouble
):
    hosts = [await start_host(on_redis, lease_ms=1000) for _ in range(2)]
    duels = [await quiet_duel(host) for host in hosts]
    dues = [host.match(duel[0]).due for host, duel in zip(hosts, duels, strict=True)]
    began = min(host.node.leases.renewed for host in hosts)
    if trouble == "hung":
        redis_server.process.send_signal(signal.SIGSTOP)
    else:
        redis_server.kill()
    away = asyncio.create_task(asyncio.sleep(1.1))
    for west, _ in duels:
        await west.next(type="paused", paused=True)
    assert not any(host.node.ready for host in hosts)
    await away
    if trouble == "hung":
        redis_server.process.send_signal(signal.SIGCONT)
    else:
        await asyncio.to_thread(redis_server.start)

    for host, duel, due in zip(hosts, duels, dues, strict=True):
        resumed = await duel[0].next(type="paused", paused=False)
        assert 1100 <= resumed["due"] - due <= (time.monotonic() - began) * 1000 + 2
        await resolve(duel, 0)
        assert list(host.node.matches) == [duel[0].welcome["match"]]


async def test_a_node_that_alone_has_lost_the_store_sheds_its_players(on_redis, start_host):
    heir, host = await start_host(on_redis), await start_host(on_redis, lease_ms=LEASE_MS)
    west, _ = await quiet_duel(host)
    await until(lambda: host.node.peers)
    host.store.stalled = True
    assert await last_words(west) == {"paused", "unavailable"}
    assert (await heir.resume(west.welcome)).welcome["type"] == "welcome"
    host.store.stalled = False
    await until(lambda: not host.node.matches)


async def test_a_full_node_with_peers_has_its_client_dial_again(on_redis, start_host):
    await start_host(on_redis)
    host = await start_host(on_redis, max_matches=1)
    await host.create()
    assert (await host.create())["code"] == "unavailable"


async def test_a_stopping_node_answers_what_it_has_and_frees_its_matches_before_its_sockets(
    on_redis, start_host
):
    host = await start_host(on_redis, commit_ms=100)
    west, _ = await host.duel()
    lobby, match = await host.connect(), host.match(west)
    await until(lambda: match.journal.settled)
    due, connected = match.due, []
    asked = await west.send("orders", window=0, orders=[west.emplace()])
    await until(lambda: not match.journal.settled)
    beat = host.store.real.beat

    async def watched_beat(node, alive_ms, stopped_ms):
        answer = await beat(node, alive_ms, stopped_ms)
        if not alive_ms:
            connected.extend(seat.link is not None for seat in match.seats)
        return answer

    host.store.beat = watched_beat
    await host.stop()
    assert connected == [True, True]
    assert (await west.next(id=asked))["type"] == "ack"
    assert await west.dismissal() == await lobby.dismissal() == "unavailable"
    west = await (await start_host(on_redis)).resume(west.welcome)
    assert west.plan() == [["emplace"]] and west.welcome["due"] >= due + 100


async def test_survivors_share_a_dead_nodes_matches_as_far_as_they_have_room(on_redis, start_host):
    doomed = await start_host(on_redis)
    matches = {(await doomed.create())["match"] for _ in range(40)}
    heirs = [await start_host(on_redis, max_matches=room) for room in (2, 40, 40)]
    await doomed.stop()
    rescues = [asyncio.create_task(Adoption(heir.node, now_ms).rescue()) for heir in heirs]
    await until(lambda: all(len(heir.node.matches) >= 2 for heir in heirs))
    heirs.append(await start_host(on_redis, lease_ms=LEASE_MS))
    await until(lambda: {match for heir in heirs for match in heir.node.matches} == matches)
    assert len(heirs[0].node.matches) == 2
    for rescue in rescues:
        rescue.cancel()


def strained(*phases, matches=100):
    strain = Strain(0.85)
    for seconds, load, late_s in phases:
        for _ in range(2 * seconds):
            strain.note(load, late_s, matches)
    return strain.high


def test_only_lasting_load_makes_a_node_full_and_it_must_ease_well_below_the_limit():
    assert strained((15, 1, 0)) and strained((15, 0.3, 0.3))
    assert not strained((5, 1, 0.05))
    assert not strained((1, 0.3, 60))
    assert not strained((60, 1, 1), matches=10)
    assert not strained((60, 0.8, 0))
    assert strained((15, 1, 0), (60, 0.8, 0))
    assert not strained((15, 1, 0), (10, 0.5, 0))


async def test_a_node_under_load_refuses_only_new_matches(host, monkeypatch):
    west, east = await host.duel()
    await host.restart()
    monkeypatch.setattr(host.node, "strain", overloaded := Strain(0.85))
    overloaded.high = True
    assert (await host.create())["code"] == "full"
    await resolve([await host.resume(client.welcome) for client in (west, east)], 0)
