"""Quick match: who is paired with whom, and that each pair gets one match."""

import asyncio
from collections import Counter

from counterfire_server.lobby import queue
from counterfire_server.matches.node import now_ms
from counterfire_server.store.interface import StoreError
from support.lobbies import about, member


def seek(host, session, **fields):
    return host.ask(
        "seek", **{"session": session, "scenario": "duel", "clock_ms": 60_000, **fields}
    )


def wait(monkeypatch, seconds):
    monkeypatch.setattr(queue, "now_ms", lambda: now_ms() + seconds * 1000)


async def test_the_nearest_rating_is_taken_and_the_range_widens(host, monkeypatch):
    low, high, near, far = [
        await member(host, str(mu), mu=mu, games=1) for mu in (1410, 1560, 1500, 1750)
    ]
    for session in low, low, high, far:
        assert (await seek(host, session))["match"] is None
    assert (await seek(host, near, clock_ms=30_000))["match"] is None
    found = await seek(host, near)
    assert await seek(host, near) == found  # as when an answer is lost
    theirs = await seek(host, high, stop=True)
    assert (theirs["match"], theirs["seat"]) == (found["match"], 1 - found["seat"])
    card = (await about(host, found["match"], session=near))["card"]
    assert (card["rated"], card["started"], card["yours"]["seat"]) == (True, True, found["seat"])

    wait(monkeypatch, 7)
    assert [(await seek(host, session))["match"] for session in (low, far)] == [None, None]
    wait(monkeypatch, 14)
    assert (await seek(host, low))["match"] == (await seek(host, far))["match"] is not None


async def test_a_place_is_given_up_or_lapses(host, monkeypatch):
    ann, bob, cat = [await host.guest() for _ in range(3)]
    await seek(host, ann)
    await seek(host, ann, stop=True)
    assert (await seek(host, bob))["match"] is None
    wait(monkeypatch, 11)
    assert (await seek(host, cat))["match"] is None
    await host.gateway.lobby.queue.sweep(now_ms() + 30_000)
    assert {key.split("/")[0] for key, _ in await host.store.ledger.scan("", None, 99)} == {
        "account"
    }
    assert (await seek(host, ann, scenario="none"))["code"] == "unknown_scenario"


async def test_a_crowd_on_two_nodes_is_paired_once_each(start_host, make_store):
    hosts = [await start_host(make_store), await start_host(make_store)]
    sessions = [await hosts[0].guest() for _ in range(8)]

    async def find(host, session):
        for _ in range(200):
            if (reply := await seek(host, session)).get("match"):
                return reply["match"], reply["seat"]
        raise AssertionError("never paired")

    found = await asyncio.gather(*(find(host, each) for each in sessions for host in hosts))
    assert found[::2] == found[1::2]
    assert len(set(found)) == 8
    matches = Counter(match for match, _ in set(found))
    assert sorted(await hosts[0].store.due(2**50)) == sorted(matches)
    assert set(matches.values()) == {2}


async def test_a_pair_gets_its_match_though_the_node_that_paired_them_died(host):
    ann, bob = await host.guest(), await host.guest()

    async def down(*_):
        raise StoreError("down")

    await seek(host, ann)
    host.store.keep_content = down
    assert (await seek(host, bob))["code"] == "unavailable"
    assert await host.store.due(2**50) == []
    await host.restart()
    match = (await seek(host, ann, scenario="duel", clock_ms=1000))["match"]
    assert await host.store.due(2**50) == [match] == [(await seek(host, bob))["match"]]

    await (await host.resume({"match": match, "token": ann})).ask("resign")
    assert (await seek(host, bob))["match"] is None
