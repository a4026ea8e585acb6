"""Chat, markers and spectators through the SDK."""

import asyncio

import pytest

import counterfire
from counterfire import Invitation, RequestError, orders
from support.hosts import PATIENCE_S, until


async def next_text(game):
    return (await asyncio.wait_for(game.next_line(), PATIENCE_S))["text"]


async def test_a_team_shares_its_chat_its_markers_and_its_plans(host):
    created = await host.create(team=2, referee=True)
    match = created["match"]
    referee = await counterfire.join_as_referee(
        Invitation(host.url, match, created["referee"]), "Rae"
    )
    first, second, enemy = games = [
        await counterfire.join(Invitation(host.url, match, invite), "Ann", accept=True)
        for invite in created["invites"][:3]
    ]
    host._games += [referee, *games]

    await first.mark((100.4, 200), "attack", "Here")
    await first.order([orders.cover(first.units[0])])
    await first.say("Follow me", to="side")
    await referee.say("A rumour", to=1)

    assert await next_text(second) == await next_text(referee) == "Follow me"
    assert await next_text(enemy) == "A rumour"
    assert second.view.units[first.units[0].id].prone
    assert second.markers == referee.markers == first.markers != enemy.markers == []
    await second.unmark(second.markers[0])
    await second.mute(enemy.seat)
    await enemy.say("Boo")
    await referee.say("Begin")
    assert (await next_text(first), await next_text(second)) == ("Boo", "Begin")
    assert (first.markers, second.muted) == ([], {enemy.seat})


async def test_a_line_is_heard_once_across_a_lost_connection(host):
    west, east = await host.games()
    await west.say("One")
    host.store.held = True
    saying = asyncio.create_task(west.say("Two"))
    await until(lambda: len(host.node.matches[west.match].minutes.lines) == 2)
    host.cut()
    host.store.held = False
    await saying
    await west.say("Three")

    assert [await next_text(east) for _ in range(3)] == ["One", "Two", "Three"]
    assert [line["text"] for line in east.chat] == ["One", "Two", "Three"]


async def test_a_spectator_who_is_sent_away_is_told_why(host):
    west, _ = await host.games()
    invitation = Invitation(host.url, west.match, await west.invite())
    async with await counterfire.join(invitation, "Wat") as watcher:
        waiting = asyncio.create_task(next_text(watcher))
        await west.send_away(watcher.seat)
        with pytest.raises(RequestError, match="sent you away"):
            await waiting
