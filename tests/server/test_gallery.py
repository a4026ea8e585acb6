"""Who sees the truth, and when: a broadcast's watchers, and those with a finished match's link."""

from counterfire_server.matches import gallery
from support.hosts import resolve, until

DELAY = 3


async def broadcast(host, **settings):
    created = await host.create(broadcast=DELAY, **settings)
    return [await host.join(created["match"], code, accept=True) for code in created["invites"]]


async def watch(host, player, **fields):
    client = await host.connect(player.welcome["match"])
    client.overview = await client.ask("watch", **fields)
    return client


async def review(client):
    first = await client.ask("review", part=0)
    rest = [await client.ask("review", part=part) for part in range(1, first["parts"])]
    return [past for part in [first, *rest] for past in part["windows"]]


async def test_a_watcher_is_always_exactly_the_delay_behind(start_host, make_store):
    host = await start_host(make_store, work_per_second=100_000)
    players = await broadcast(host)
    watcher = await watch(host, players[0])
    assert (watcher.overview["shown"], watcher.overview["delay"]) == (0, DELAY)
    frames, pasts = [], []
    for window in range(21):
        if window == 17:  # some of what is still to be shown is now only in a chunk
            await host.restart()
            players = [await host.resume(player.welcome) for player in players]
            watcher = await watch(host, players[0])
            assert watcher.overview["shown"] == len(pasts)
        frames.append([told["frames"] for told in await resolve(players, window)])
        if window >= DELAY:
            truth = await watcher.next(type="truth")
            pasts.append(truth["past"])
            assert truth.keys() == {"type", "shown", "past"}
            assert truth["shown"] == window + 1 - DELAY
        if window in (2, 5, 15, 17, 20):  # either side of the first window, and of a chunk
            assert await review(watcher) == pasts
        parts = max(-(-len(pasts) // 4), 1)
        beyond = await watcher.ask("review", part=parts)
        assert beyond["text"] == f"Ask for a part from 0 to {parts - 1}."
    assert [past["frames"] for past in pasts] == frames[:-DELAY]

    await players[0].ask("resign")
    last = [await watcher.next(type="truth") for _ in range(DELAY + 1)]
    assert ["result" in truth for truth in last] == [False] * DELAY + [True]
    assert [*pasts, *(truth["past"] for truth in last)] == await review(players[0])
    assert (await watcher.ask("replay", part=0))["type"] == "replay"


async def test_nothing_of_the_open_window_reaches_a_watcher(host):
    west, east = await broadcast(host)
    early = await watch(host, west)
    await west.ask("orders", window=0, orders=[west.emplace()], ready=True)
    await west.ask("invite")
    await east.socket.close()
    late = await watch(host, west)
    assert late.overview | {"now": 0} == early.overview | {"now": 0}
    assert not {"due", "snapshots"} & late.overview.keys()
    assert (await late.ask("replay", part=0))["code"] == "not_over"
    for kind in ("share", "survey", "invite", "coverage", "resign", "watch"):
        assert (await late.ask(kind))["code"] == "forbidden"
    assert (await late.ask("briefing"))["type"] == "briefing"
    assert await early.drain() == []


async def test_watchers_hear_of_the_end_only_once_it_is_stored(host, monkeypatch):
    monkeypatch.setattr(gallery, "_BYTES_AT_ONCE", 0)
    west, east = await broadcast(host)
    await resolve([west, east], 0)
    host.store.held = True
    await west.send("resign")
    await until(lambda: host.match(west).result)
    watcher = await watch(host, west)
    assert (watcher.overview["shown"], watcher.overview["result"]) == (0, None)
    assert await review(watcher) == []
    assert (await watcher.ask("replay", part=0))["code"] == "not_over"
    host.store.held = False
    truth = await watcher.next(type="truth")  # too much to send at once, so only the last
    assert (truth["shown"], truth["result"]["winner"]) == (2, 1)
    assert len(await review(watcher)) == 2


async def test_a_private_match_is_shown_only_after_the_end_and_with_its_key(start_host, make_store):
    host = await start_host(make_store)
    west, east = await host.duel()
    key = host.match(west).terms.share_key
    assert (await west.ask("share"))["code"] == "not_over"
    assert (await west.ask("survey"))["code"] == "forbidden"
    refusal = (await watch(host, west)).overview
    assert refusal["code"] == "forbidden"
    assert (await watch(host, west, key=key)).overview == refusal

    await west.ask("resign")
    assert (await east.ask("share"))["key"] == key
    whole = await review(west)
    await host.leave()
    await until(lambda: not host.node.matches)
    assert (await watch(host, west, key="0" * len(key))).overview == refusal
    assert (await watch(host, west)).overview == refusal

    watcher = await watch(host, west, key=key)
    assert watcher.overview["result"]["winner"] == 1
    assert await review(watcher) == whole
    assert host.node.matches
    await watcher.socket.close()
    await until(lambda: not host.node.matches)


async def test_a_match_takes_only_so_many_watchers_and_they_are_not_its_attendance(start_host):
    host = await start_host(watchers_per_match=2)
    west, _ = await broadcast(host)
    match = host.match(west)
    writes = match.journal.taken
    first, _, third = [await watch(host, west) for _ in range(3)]
    assert third.overview["code"] == "full"
    await first.socket.close()
    await until(lambda: len(match.gallery.watchers) == 1)
    assert (await third.ask("watch"))["type"] == "overview"
    assert (match.journal.taken, len(match.seats)) == (writes, 2)
