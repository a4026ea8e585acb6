"""The lobby, through the SDK."""

import asyncio

import pytest

import counterfire
from counterfire import finding
from support.hosts import until
from support.lobbies import member, settled


async def test_a_quick_match_is_rated_listed_and_played_again(host, monkeypatch):
    monkeypatch.setattr(finding, "SEEK_EVERY_S", 0.01)
    monkeypatch.setattr(finding, "MAX_PAGE", 1)
    url, sessions = host.url, [await member(host, name) for name in ("Ann", "Bob")]
    seekers = (counterfire.quick_match(url, "duel", session=session) for session in sessions)
    ann, bob = await asyncio.gather(*seekers)
    async with ann, bob:
        await bob.resign()
        async with await bob.rematch() as bobs, await ann.rematch() as anns:
            assert (anns.match, anns.side, bobs.side) == (bobs.match, bob.side, ann.side)
            await until(lambda: bob.rematch_by == ann.seat)
    await settled(host)
    assert [rung["name"] async for rung in counterfire.ladder(url)] == ["Ann", "Bob"]
    assert (await counterfire.rung(url, session=sessions[1]))["place"] == 2
    (card,) = [card async for card in counterfire.matches(url, "mine", session=sessions[0])]
    assert (card["match"], card["rated"]) == (anns.match, True)


async def test_a_cancelled_seeker_leaves_the_queue(host):
    session = await host.guest()
    seeking = asyncio.create_task(counterfire.quick_match(host.url, "duel", session=session))
    while not (seeking.done() or await host.store.ledger.count("queue/")):
        await asyncio.sleep(0.005)
    seeking.cancel()
    with pytest.raises(asyncio.CancelledError):
        await seeking
    assert await host.store.ledger.count("queue/") == 0


async def test_an_open_match_is_found_joined_and_left(host):
    url, session = host.url, await host.guest()
    *_, last = await counterfire.create(url, "duel", open=True, referee=True, sides=3, team=2)
    async with await counterfire.join_as_referee(last, "Ref") as referee:
        await settled(host)
        (card,) = [card async for card in counterfire.matches(url)]
        assert (
            card == await counterfire.about(last.link) == await counterfire.about(url, last.match)
        )
        game = await counterfire.join_open(
            url, last.match, "Ann", session=session, seat=4, accept=True
        )
        assert game.side == 2
        await game.leave()
        assert (await counterfire.about(last))["seats"][4]["name"] is None
        host.node.matches[last.match].abandon()
        await until(lambda: referee.result)
        async with await referee.rematch() as again:
            assert (again.match != last.match, again.seat) == (True, 6)
