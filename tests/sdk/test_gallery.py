"""Watching, refereeing and sharing through the SDK."""

import io

import pytest

import counterfire
from counterfire import Invitation, RequestError, Showing, orders
from counterfire_server.matches.replay import verify
from support.hosts import resolve, until


async def test_a_watcher_gets_every_window_once_across_a_lost_line(host):
    created = await host.create(broadcast=2)
    match = created["match"]
    players = [await host.join(match, invite, accept=True) for invite in created["invites"]]
    assert players[0].welcome["broadcast"] == 2
    for window in range(7):
        await resolve(players, window)
    async with await counterfire.watch(Showing(host.url, match).link) as gallery:
        assert (gallery.shown, gallery.delay) == (5, 2)
        seen = []
        async for truth in gallery.windows():
            seen.append(truth)
            if truth.number == 4:
                host.cut()
                await (await host.resume(players[0].welcome)).ask("resign")
        assert [truth.number for truth in seen] == list(range(8))
        assert gallery.result["winner"] == 1
        replay = counterfire.read_replay(await gallery.replay())
        for side in (0, 1):
            views = [window.view for window in replay.windows(side)][1:]
            assert [(t.views[side].turn, t.views[side].units) for t in seen[:-1]] == [
                (view.turn, view.units) for view in views
            ]
        assert (await gallery.review()).facts == replay.facts


async def test_a_shared_link_gives_a_replay_that_verifies(host):
    west, east = await host.games()
    with pytest.raises(RequestError, match="not a broadcast"):
        await counterfire.watch(host.url, west.match)
    await west.resign()
    shared = await east.share()
    assert shared.link.startswith(f"{host.url}/#watch/{west.match}/")
    async with await counterfire.watch(shared.link) as gallery:
        assert verify(io.BytesIO(await gallery.replay()), west.secret_hash).ok


async def test_a_referee_sees_deployment_readiness_and_each_window_at_once(host):
    created = await host.create(referee=True)
    invitation = Invitation(host.url, created["match"], created["referee"])
    with pytest.raises(RequestError, match="join_as_referee"):
        await counterfire.join(invitation, "Rae")
    async with await counterfire.join_as_referee(invitation.link, "Rae") as referee:
        west, east = [await host.join(referee.match, i, accept=True) for i in created["invites"]]
        gun = (await referee.survey())[0].units[west.unit("howitzer")["id"]]
        await west.ask("orders", window=0, orders=[orders.emplace(gun, then=True)], ready=True)
        assert len((await referee.survey())[0].units[gun.id].plan) == len(gun.plan) + 1
        await until(lambda: [seat.get("ready") for seat in referee.seats[:2]] == [True, False])
        await east.ask("ready", window=0, ready=True)
        first = await anext(referee.windows())
        assert [command["seat"] for command in first.commands] == [0]
        assert referee.due == (await west.next(type="window"))["due"]

    with pytest.raises(ValueError, match="resume_as_referee"):
        await counterfire.resume(host.url, referee.match, referee.token)
    async with await counterfire.resume_as_referee(host.url, referee.match, referee.token) as again:
        assert (await anext(again.windows())).commands == first.commands  # from no chunk yet
        await west.ask("resign")
        assert [truth.number async for truth in again.windows()] == [0, 1]
        assert (await again.share()).key == (await east.ask("share"))["key"]
