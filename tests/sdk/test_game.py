"""The SDK against a real server."""

import asyncio
import re
import shutil

import pytest

import counterfire
from counterfire import Bot, Game, RequestError, View, channel, orders, play
from counterfire.bots import Veteran
from counterfire.transport import Socket
from counterfire_engine.knowledge.frames import snapshot
from counterfire_protocol.bounds import MAX_PREVIEWS
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.links import socket_url
from counterfire_protocol.longhand import read_frames, read_reply
from support.hosts import PATIENCE_S, until
from support.newer import from_a_newer_server


class Wire:
    """A real socket whose messages a test can watch, change, repeat or lose."""

    def __init__(self, url):
        self.url = url
        self.sent = []
        self.change = lambda message: [message]
        self.up = True

    async def dial(self):
        if not self.up:
            raise ConnectionError("down")
        self.socket = await Socket.open(self.url)
        self.queue = []
        return self

    async def send(self, data):
        self.sent.append(unpack(data))
        await self.socket.send(data)

    async def receive(self):
        while not self.queue:
            message = unpack(await self.socket.receive())
            self.queue += self.change(message)
        return pack(self.queue.pop(0))

    async def close(self):
        await self.socket.close()


@pytest.fixture
async def wired(host):
    """West through a `Wire`, East, and the wire."""
    first, second = await counterfire.create(host.url, "duel")
    wire = Wire(socket_url(host.url, first.match))
    async with (
        await counterfire.join(second.link, "Bo") as east,
        await Game.join(wire.dial, first.invite, "Ann") as west,
    ):
        yield west, east, wire


def gun(game):
    return next(unit for unit in game.view.units.values() if unit.type == "howitzer")


def shot(game):
    return orders.fire(gun(game), (gun(game).x + 30_000, gun(game).y), rounds=3)


def contents(view):
    known = {name: value for name, value in vars(view).items() if name not in ("events", "_scars")}
    return {**known, "flying": sorted(view.flying), "scars": sorted(view.scars, key=repr)}


def fresh_view(host, game):
    view = View()
    view.reset(unpack(pack(snapshot(host.node.matches[game.match].sides[game.side]))))
    return view


async def resolve(*games):
    window = games[0].window
    for game in games:
        await game.ready()
    await until(lambda: all(game.window > window for game in games))


async def test_the_view_equals_a_fresh_snapshot_in_every_window_of_a_match(start_host):
    host = await start_host(work_per_second=100_000)
    games = await host.games()
    contacts = 0

    class Checked(Veteran):
        async def orders(self, game):
            nonlocal contacts
            assert contents(game.view) == contents(fresh_view(host, game))
            contacts += len(game.view.contacts)
            return await super().orders(game)

    results = await asyncio.gather(*(play(Checked(), game) for game in games))
    assert results[0] == results[1]
    assert contacts


async def test_orders_show_in_the_view_at_once_and_refusals_are_returned(host):
    west, _ = await host.games()
    refused = await west.order([orders.radar(gun(west), on=True), shot(west)])
    assert [(refusal["index"], refusal["code"]) for refusal in refused] == [(0, "not_equipped")]
    assert gun(west).plan[0].rounds == 3


async def test_a_long_preview_is_split_and_keeps_its_indexes(host):
    west, _ = await host.games()
    asked = [shot(west)] * MAX_PREVIEWS + [orders.radar(gun(west), on=True)]
    forecasts = await west.preview(asked)
    assert forecasts[-1]["refusal"]["index"] == MAX_PREVIEWS
    assert forecasts[0]["fire"]["modifiers"][0].name
    assert gun(west).plan == []


async def test_a_request_is_sent_once(host):
    first, _ = await counterfire.create(host.url, "duel")
    wire = Wire(socket_url(host.url, first.match))
    async with await Game.join(wire.dial, first.invite, "Ann") as game:
        await game.briefing()
    assert [message["type"] for message in wire.sent] == ["join", "briefing"]


async def test_far_too_many_orders_are_an_error_that_leaves_the_game_playable(host):
    west, east = await host.games()
    with pytest.raises(RequestError, match="fewer orders"):
        await west.order([shot(west)] * 2000)
    await resolve(west, east)


async def test_a_request_that_came_too_fast_is_sent_again(start_host):
    host = await start_host(work_per_second=1000)
    west, _ = await host.games()
    host.node.matches[west.match].seats[0].link._session.allowance.work.level = -300
    assert await west.order([shot(west)]) == []


async def test_unknown_messages_kinds_and_fields_are_skipped(host, wired):
    west, east, wire = wired

    wire.change = lambda message: [{"type": "gossip"}, from_a_newer_server(message)]
    await west.order([shot(west)])
    for _ in range(3):
        await resolve(west, east)
    view = await anext(west.windows())
    assert "shot" in {event.kind for _, event in view.events}
    assert contents(view) == contents(fresh_view(host, west))
    assert [message["type"] for message in wire.sent].count("resume") == 0


async def test_another_version_fails_with_a_clear_message(host, monkeypatch):
    first, _ = await counterfire.create(host.url, "duel")
    monkeypatch.setattr(channel, "VERSION", 999)
    with pytest.raises(RequestError, match="speaks protocol version 1"):
        await counterfire.join(first, "Ann")


@pytest.mark.parametrize("trouble", ["repeated", "lost", "offline"])
async def test_each_event_is_delivered_once_whatever_happens_to_its_window(host, wired, trouble):
    west, east, wire = wired
    await west.order([shot(west)])
    await resolve(west, east)
    match = host.node.matches[west.match]
    if trouble == "offline":
        wire.up = False
        host.cut()
    else:
        copies = 2 if trouble == "repeated" else 0
        wire.change = lambda m: [m] * (copies if isinstance(m, list) and m[0] < 4 else 1)
    for window in range(2, 5):
        match.resolve()
        await until(lambda: east.window == window)  # noqa: B023
    wire.up = True
    await until(lambda: west.window == 4)
    frames = [f for record in match.journal.recent_windows() for f in read_frames(record.frames[0])]
    happened = [(frame["turn"], event) for frame in frames for event in frame.get("events", ())]
    view = await anext(west.windows())
    assert "shot" in {event.kind for _, event in happened}
    assert view.events == happened
    assert contents(view) == contents(fresh_view(host, west))


async def test_an_order_whose_reply_is_lost_applies_once_and_leaves_the_view_current(host, wired):
    west, east, wire = wired
    await resolve(west, east)
    lost = []
    wire.change = lambda message: lost.append(read_reply(pack(message))["type"]) or []
    ordering = asyncio.create_task(west.order([orders.emplace(gun(west), then=True), shot(west)]))
    match = host.node.matches[west.match]
    await until(lambda: match.seats[0].commands)
    match.resolve()
    await until(lambda: "window" in lost)
    wire.change = lambda message: [message]
    host.cut()
    assert await ordering == []
    assert west.window == 2
    assert contents(west.view) == contents(fresh_view(host, west))


@pytest.mark.parametrize("lost", ["a window", "orders"])
async def test_a_server_that_went_back_in_time_is_noticed_and_followed(host, tmp_path, lost):
    west, east = await host.games()
    await resolve(west, east)
    await host.stop()
    shutil.copy(tmp_path / "matches.sqlite3", tmp_path / "backup")
    await host.start()
    windows = west.windows()
    await anext(windows)
    await west.order([shot(west)])
    if lost == "a window":
        await resolve(west, east)
        await anext(windows)
    await host.stop()
    shutil.copy(tmp_path / "backup", tmp_path / "matches.sqlite3")
    await host.start()
    await asyncio.wait_for(anext(windows), PATIENCE_S)
    await east.preview([shot(east)])
    assert (west.window, west.rewinds, east.rewinds) == (1, 1, lost == "a window")
    assert contents(west.view) == contents(fresh_view(host, west))
    await resolve(west, east)


async def test_a_game_whose_seat_is_resumed_elsewhere_stops(host):
    west, _ = await host.games()
    async with await counterfire.resume(host.url, west.match, west.token) as again:
        with pytest.raises(RequestError, match="somewhere else"):
            async for _ in west.windows():
                pass
        assert await again.order([shot(again)]) == []


async def test_a_game_gives_up_when_its_patience_runs_out(host):
    first, _ = await counterfire.create(host.url, "duel")
    async with await counterfire.join(first, "Ann", patience_s=0.1) as game:
        await host.stop()
        with pytest.raises(ConnectionError, match="Cannot reach"):
            await game.ready()


async def test_a_server_that_never_answers_is_a_connection_error(host, monkeypatch):
    first, _ = await counterfire.create(host.url, "duel")
    monkeypatch.setattr(channel, "_WELCOME_S", 0.05)
    host.store.held = True
    with pytest.raises(ConnectionError, match="did not answer"):
        await counterfire.join(first, "Ann", patience_s=0)
    host.store.held = False


async def test_every_client_comes_back_by_itself_when_all_are_cut_off_at_once(host):
    games = [game for _ in range(15) for game in await host.games()]
    await host.restart()
    await asyncio.gather(*(game.ready() for game in games))
    await until(lambda: all(game.window == 1 for game in games))
    assert len(host.node.matches) == 15


async def test_a_game_knows_when_the_server_is_paused(host):
    west, _ = await host.games()
    host.store.down = True
    ordering = asyncio.create_task(west.order([]))
    await until(lambda: west.paused)
    host.store.down = False
    await ordering
    await until(lambda: not west.paused)


async def test_a_bot_that_misses_its_window_plays_the_next_and_may_resign(host):
    class Slow(Bot):
        async def orders(self, game):
            if game.window:
                await game.resign()
            else:
                host.node.matches[game.match].resolve()
                await until(lambda: game.window)
            return []

    west, _ = await host.games()
    result = await play(Slow(), west)
    assert (result["winner"], result["ending"]) == (1, "resignation")


async def test_the_guides_example_runs(start_host, pytestconfig, capsys):
    page = (pytestconfig.rootpath / "docs/sdk.md").read_text("utf-8")
    script, *_ = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    host = await start_host(work_per_second=100_000)

    async def seat_the_servers_bot():
        ((match, token),) = (await until(lambda: host.bots.tokens)).items()
        async with await counterfire.resume(host.url, match, token) as game:
            return await play(Veteran(), game)

    script = script.replace("http://127.0.0.1:8000", host.url)
    result, _ = await asyncio.gather(seat_the_servers_bot(), asyncio.to_thread(exec, script, {}))
    assert result["ending"] in capsys.readouterr().out
