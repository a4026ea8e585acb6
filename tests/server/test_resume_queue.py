"""Every client comes back at once, and the matches that are running must not feel it."""

import asyncio
from collections import defaultdict
from types import SimpleNamespace

from counterfire import channel
from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack
from counterfire_protocol.longhand import read_reply
from counterfire_server.gateway import turnstile
from counterfire_server.gateway.session import Session
from counterfire_server.store.interface import Write
from support.hosts import until

CROWD = 400


class Ear:
    """In place of a socket, so that a whole crowd's messages can arrive in one instant."""

    def __init__(self, heard):
        self.heard = heard

    def send(self, messages):
        self.heard += [m for m in map(read_reply, messages) if m.get("id") == 1]

    def dismiss(self, reason):
        pass


async def test_resumes_are_let_in_a_few_at_a_time_so_that_the_loop_keeps_turning(host):
    west, _ = await host.duel()
    resume = pack({"type": "resume", "id": 1, "v": VERSION, "token": west.welcome["token"]})
    heard, steps = [], []
    for _ in range(CROWD):
        Session(host.gateway.lobby, Ear(heard), west.welcome["match"], None, None).receive(resume)
    while (before := len(heard)) < CROWD:
        await asyncio.sleep(0)
        steps.append(len(heard) - before)
    assert {message["type"] for message in heard} == {"welcome"}
    assert max(steps) <= turnstile.AT_ONCE


async def test_leases_and_commits_go_ahead_of_a_crowd_whose_sessions_are_being_checked(make_store):
    store = make_store()
    await store.open()
    crowd = [asyncio.create_task(store.ledger.read([f"account/{n}"])) for n in range(5 * CROWD)]
    await crowd[0]
    await store.beat("a", 1000)
    assert await store.commit([Write("m", "a:1", 0, 1, state=b"s", roster=b"r")]) == [True]
    waiting = sum(not task.done() for task in crowd)
    await asyncio.gather(*crowd)
    await store.close()
    assert waiting > CROWD


async def test_clients_that_are_turned_away_together_wait_for_different_and_growing_times(
    host, monkeypatch
):
    games = [game for _ in range(3) for game in await host.games()]
    waits = defaultdict(list)

    async def note(seconds):
        waits[asyncio.current_task()].append(seconds)
        await asyncio.sleep(0.001)

    monkeypatch.setattr(channel, "asyncio", SimpleNamespace(**{**vars(asyncio), "sleep": note}))
    await host.stop()
    await until(lambda: len(waits) == len(games) and min(map(len, waits.values())) >= 3)
    assert len({first for first, *_ in waits.values()}) == len(games)
    assert all(first <= second <= third for first, second, third, *_ in waits.values())
