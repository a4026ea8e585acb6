"""Chat, mute and markers."""

import io
from functools import cache

import pytest

from counterfire_protocol.codec import unpack
from counterfire_protocol.longhand import read_reply
from counterfire_protocol.records import inflate
from counterfire_server.matches.journal import WINDOWS_A_CHUNK
from counterfire_server.matches.minutes import LINES_KEPT
from counterfire_server.matches.offline import Table
from counterfire_server.matches.replay import verify
from counterfire_server.matches.talk import MARKERS_A_SEAT, TALK_AT_ONCE
from counterfire_server.matches.terms import Content
from support.battles import pinned, secret_of, unit
from support.hosts import resolve, until
from support.referees import refereed
from support.twins import Client

HERE = {"kind": "enemy", "x": 100, "y": 200}


@cache
def two_against_one():
    team = {"seats": 2, "forces": [unit("spotter", 100, 100), unit("spotter", 100, 200, seat=1)]}
    return Content(pinned(team, [unit("spotter", 19_000, 7000)]))


class Speaker(Client):
    def answer(self, kind, /, **fields):
        """With no time between requests. Gives the reply's code, or its type."""
        self.table.match.minutes.voice(self.seat).pace = None
        self.ask(kind, **fields)
        reply = read_reply(self.received[-1])
        return reply.get("code", reply["type"])

    def heard(self):
        self.resume()
        return read_reply(self.received[-1])["heard"]


def seated():
    table = Table(two_against_one(), secret_of(0))
    return [Speaker(table, seat) for seat in range(3)]


def texts(lines):
    return [line["text"] for line in lines]


async def overheard(client):
    news = await client.drain()
    lines = [message["line"] for message in news if message["type"] == "said"]
    return texts(lines) + [message["side"] for message in news if message["type"] == "markers"]


async def test_each_line_and_marker_reaches_its_audience_and_nobody_else(host):
    referee, west, east = await refereed(host, broadcast=2)
    match = west.welcome["match"]
    watcher = await host.join(match, (await west.ask("invite"))["invite"])
    gallery = await host.connect(match)
    await gallery.ask("watch")

    await west.ask("say", to="all", text="Hello")
    await watcher.ask("say", to="side", text="Psst")
    await east.ask("say", to="side", text="Left flank")
    await referee.ask("say", to="side", side=1, text="A rumour")
    await referee.ask("say", to="all", text="Begin")
    await west.ask("mark", **HERE)

    wests = ["Hello", "Psst", "Begin", 0]
    easts = ["Hello", "Left flank", "A rumour", "Begin"]
    everything = ["Hello", "Psst", "Left flank", "A rumour", "Begin", 0]
    audiences = [(west, wests), (watcher, wests), (east, easts), (referee, everything)]
    for client, expected in [*audiences, (gallery, [])]:
        assert await overheard(client) == expected
    assert "heard" not in await (await host.connect(match)).ask("watch")
    for asker, kind, fields, code in [
        (watcher, "say", {"to": "all", "text": "Hi"}, "forbidden"),
        (watcher, "mark", HERE, "forbidden"),
        (watcher, "unmark", {"marker": 1}, "forbidden"),
        (referee, "mark", HERE, "forbidden"),
        (referee, "say", {"to": "side", "text": "Hi"}, "bad_setting"),
        (referee, "say", {"to": "side", "side": 2, "text": "Hi"}, "bad_setting"),
        (west, "say", {"to": "all", "text": "\x1b[2J"}, "malformed"),
    ]:
        assert (await asker.ask(kind, **fields))["code"] == code
    await host.restart()
    for client, expected in audiences:
        heard = (await host.resume(client.welcome)).welcome["heard"]
        assert texts(heard["chat"]) + [marker["side"] for marker in heard["markers"]] == expected


async def test_talk_outlives_restarts_and_seals_and_a_retry_says_it_once(start_host, make_store):
    host = await start_host(make_store)
    west, east = await host.duel()
    watcher = await host.join(west.welcome["match"], (await west.ask("invite"))["invite"])
    await east.ask("say", to="all", text="Boo")
    await west.ask("mute", seat=1, muted=True)
    for _ in range(2):
        await west.ask("mark", **HERE)
    await west.ask("unmark", marker=2)
    said = await watcher.ask("say", to="side", text="Once")

    for windows in (range(0), range(WINDOWS_A_CHUNK)):
        for window in windows:
            await resolve([west, east], window)
        await host.restart()
        west, east, watcher = [await host.resume(each.welcome) for each in (west, east, watcher)]
        assert watcher.welcome["last_id"] == said["id"]
        assert await watcher.ask("say", id=said["id"], to="side", text="Once") == said
        heard = (await host.resume(west.welcome)).welcome["heard"]
        assert (texts(heard["chat"]), heard["muted"]) == (["Once"], [1])
        assert heard["markers"] == [{"id": 1, "seat": 0, "side": 0, "label": "", **HERE}]
        west = await host.resume(west.welcome)
    await west.ask("mark", **HERE)
    assert [marker["id"] for marker in (await west.next(type="markers"))["markers"]] == [1, 3]
    assert b"Once" not in inflate(await host.store.chunk(west.welcome["match"], 0))


async def test_a_line_waits_for_the_store_and_the_enemy_waits_for_neither(host):
    west, east = await host.duel()
    await west.drain()
    host.store.held = True
    await west.send("say", to="side", text="Left flank")
    await west.send("mark", **HERE)
    await west.send("mute", seat=1, muted=True)
    await until(lambda: host.match(west).seats[0].last_id == west.last_id)

    assert (await east.ask("timetable", units=[]))["type"] == "timetable"
    assert await west.drain() == []
    host.store.held = False
    await west.next(type="ack", id=west.last_id)
    assert await overheard(west) == ["Left flank", 0]
    assert await east.drain() == []


async def test_chat_works_before_the_start_and_after_the_end(host):
    created = await host.create()
    west = await host.join(created["match"], created["invites"][0])
    await west.ask("say", to="all", text="Anyone?")
    east = await host.join(created["match"], created["invites"][1])
    await east.ask("resign")
    await east.ask("say", to="all", text="Well played")
    await host.restart()
    west, east = [await host.resume(each.welcome) for each in (west, east)]

    assert (await west.ask("say", to="all", text="Thanks"))["type"] == "ack"

    assert texts(east.welcome["heard"]["chat"]) == ["Anyone?", "Well played"]
    assert await overheard(east) == ["Thanks"]
    assert host.store.attempts == []


async def test_a_mute_does_not_pass_to_the_next_holder_of_either_seat(host):
    west, _ = await host.duel()
    for _ in range(2):
        watcher = await host.join(west.welcome["match"], (await west.ask("invite"))["invite"])
        watcher.last_id = 100 + watcher.welcome["last_id"]
        assert watcher.welcome["heard"]["muted"] == []
        await watcher.ask("say", to="side", text="Hello")
        assert await overheard(west) == ["Hello"]
        for listener, seat in [(west, 2), (watcher, 0)]:
            assert (await listener.ask("mute", seat=seat, muted=True))["type"] == "ack"
        await west.ask("leave", seat=2)


def test_a_mute_is_private_and_can_be_lifted():
    first, second, enemy = seated()
    enemy.received.clear()
    first.answer("mute", seat=2, muted=True)
    assert enemy.received == []
    enemy.answer("say", to="all", text="Boo")

    assert not any(b"Boo" in data for data in first.received)
    assert (first.heard()["chat"], texts(second.heard()["chat"])) == ([], ["Boo"])
    first.answer("mute", seat=2, muted=False)
    assert texts(first.heard()["chat"]) == ["Boo"]


def test_only_the_latest_lines_are_kept_and_no_side_crowds_out_another():
    first, _, enemy = seated()
    first.answer("say", to="all", text="Hello")
    first.answer("say", to="side", text="Ours")
    for number in range(LINES_KEPT + 1):
        enemy.answer("say", to="side", text=str(number))

    assert texts(first.heard()["chat"]) == ["Hello", "Ours"]
    assert texts(enemy.heard()["chat"]) == ["Hello", *map(str, range(1, LINES_KEPT + 1))]


def test_a_seat_can_talk_only_so_fast_and_so_much_in_a_window():
    clients = first, second, _ = seated()
    for _ in range(2 * TALK_AT_ONCE):
        second.ask("say", to="all", text="Hi")
    assert unpack(second.received[-1])["code"] == "too_fast"
    answers = [first.answer("say", to="side", text="界" * 300) for _ in range(40)]
    assert (answers[0], answers[-1]) == ("ack", "forbidden")
    assert second.answer("say", to="side", text="Me too") == "ack"
    for client in clients:
        client.ask("ready", window=0, ready=True)
    assert first.answer("say", to="side", text="Again") == "ack"


def test_each_player_has_so_many_markers_and_only_its_side_removes_them():
    first, second, enemy = seated()
    answers = [first.answer("mark", **HERE) for _ in range(MARKERS_A_SEAT + 1)]
    assert answers == ["ack"] * MARKERS_A_SEAT + ["full"]
    assert second.answer("mark", **HERE) == enemy.answer("unmark", marker=1) == "ack"
    assert first.answer("mark", **HERE) == "full"
    second.answer("unmark", marker=1)
    assert first.answer("mark", **HERE) == "ack"


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("say", {"to": "side", "side": 1, "text": "Hi"}, "forbidden"),
        ("say", {"to": "all", "side": 0, "text": "Hi"}, "bad_setting"),
        ("say", {"to": "all", "text": "  "}, "bad_setting"),
        ("mute", {"seat": 0, "muted": True}, "bad_setting"),
        ("mute", {"seat": 9, "muted": True}, "bad_setting"),
        ("mark", {**HERE, "y": 10**8}, "bad_setting"),
    ],
)
def test_bad_talk_is_turned_down_and_changes_nothing(kind, fields, code):
    first, *_ = seated()
    assert first.answer(kind, **fields) == code
    assert first.heard() == {"chat": [], "markers": [], "muted": []}


def test_a_player_who_has_resigned_still_talks_and_the_replay_holds_none_of_it():
    first, second, _ = seated()
    first.answer("resign")
    assert first.answer("say", to="side", text="Avenge me") == "ack"
    second.answer("mark", label="Avenge him", **HERE)
    chunks = []
    first.table.on_write = lambda write: chunks.extend(write.chunks)
    second.answer("resign")

    assert chunks
    assert not any(b"Avenge" in inflate(chunk) for chunk in chunks)
    assert verify(io.BytesIO(first.table.replay())).ok
