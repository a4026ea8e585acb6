"""What the lobby and the operator do, when a match's players are at different nodes."""

import asyncio
from functools import partial

import pytest

from counterfire_server.admin import ending
from counterfire_server.store import notices
from counterfire_server.store.redis_store import RedisStore
from support.hosts import PATIENCE_S, resolve, until
from support.redises import Group


@pytest.fixture
def sentinel_url(tmp_path):
    with Group(tmp_path) as group:
        primary, _ = group.replicated(1)
        yield group.sentinels(primary, 1)[0]


async def test_a_seat_is_left_and_the_match_ended_through_a_relay_on_a_cluster(
    places, start_host, monkeypatch
):
    monkeypatch.setattr(notices, "POLL_S", 0.01)
    monkeypatch.setattr(ending, "POLL_S", 0.02)
    place = places("cluster")
    home, away = await start_host(place.make_store), await start_host(place.make_store)
    created = await home.create(referee=True)
    match = created["match"]
    referee = await home.join(match, created["referee"])
    leaver = await away.join(match, created["invites"][0], accept=True)
    assert (await leaver.ask("leave"))["type"] == "done"
    assert await leaver.dismissal() == "bad_token"

    invites = (await referee.ask("invite", seat=0))["invite"], created["invites"][1]
    players = [await away.join(match, invite, accept=True) for invite in invites]
    await resolve(players, 0)
    assert away.node.matches == {}
    assert (await place.admin("end", match))["ending"] == "host"
    for player in players:
        assert (await player.next(type="window"))["result"]["ending"] == "host"


async def test_seekers_at_two_nodes_meet_through_a_relay_under_sentinel(sentinel_url, start_host):
    hosts = [await start_host(partial(RedisStore, sentinel_url)) for _ in range(2)]

    async def seek(host):
        terms = {"session": await host.guest(), "scenario": "duel", "clock_ms": 60_000}
        while not (found := await host.ask("seek", **terms))["match"]:
            await asyncio.sleep(0.01)
        return host, found["match"], {"seat": found["seat"], "session": terms["session"]}

    found = await asyncio.gather(*map(seek, hosts))
    players = [await host.join(match, None, **seat) for host, match, seat in found]
    await resolve(players, 0)
    assert sorted(len(host.node.matches) for host in hosts) == [0, 1]


async def test_a_match_that_arrives_while_its_twin_is_being_made_replaces_it(start_host):
    first, second = await start_host(), await start_host()
    store, keep_content = second.store, second.store.keep_content
    looked, claimed, make, load = (asyncio.Event() for _ in range(4))

    async def slow_to_make(*content):
        if second.gateway.lobby.founder._founding:  # it has found no such match in the store
            looked.set()
            await make.wait()
        await keep_content(*content)

    async def slow_to_load(*terms):
        stored = await store.real.claim(*terms)
        claimed.set()
        await load.wait()
        return stored

    store.keep_content, store.claim = slow_to_make, slow_to_load
    copy = asyncio.create_task(second.create(nonce="n" * 16))
    await looked.wait()
    created = await first.create(nonce="n" * 16)
    match = created["match"]
    visit = asyncio.create_task(second.connect(match))
    await claimed.wait()
    store.held = True
    make.set()
    twin = await until(lambda: second.node.matches.get(match))
    load.set()
    await visit
    store.held = False
    real = second.node.matches[match]
    assert real is not twin
    assert (await asyncio.wait_for(copy, PATIENCE_S))["invites"] == created["invites"]
    assert (await second.join(match, created["invites"][0])).welcome["type"] == "welcome"
