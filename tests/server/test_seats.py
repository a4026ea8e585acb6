"""Who gets a seat, and how they come back to it."""

import asyncio

import pytest

from counterfire_server.matches.admission import SPECTATORS_A_SIDE
from counterfire_server.matches.journal import WINDOWS_A_CHUNK
from support.hosts import resolve, until


async def test_a_socket_with_no_seat_gets_nothing_even_while_the_owner_reconnects(host):
    west, east = await host.duel()
    stranger = await host.connect(west.welcome["match"])
    await west.socket.close()
    for kind, fields in [("briefing", {}), ("preview", {"orders": []}), ("replay", {"part": 0})]:
        assert (await stranger.ask(kind, **fields))["code"] == "wrong_place"
    await resolve([await host.resume(west.welcome), east], 0)
    assert await stranger.drain() == []


async def test_only_the_token_resumes_a_seat_and_a_wrong_one_changes_nothing(host):
    created = await host.create()
    west, east = [await host.join(created["match"], invite) for invite in created["invites"]]
    await west.drain()
    for guess in (created["match"], created["invites"][0], "0", west.welcome["secret_hash"]):
        assert (await host.resume({**west.welcome, "token": guess})).welcome["code"] == "bad_token"
    assert await west.drain() == []
    await resolve([west, east], 0)
    assert west.welcome["token"] not in repr(east.heard)
    assert (await host.resume(west.welcome)).welcome["seat"] == 0


async def test_a_token_opens_nothing_in_another_match(host):
    (west, _), (other, _) = await host.duel(), await host.duel()
    stray = await host.resume({**other.welcome, "token": west.welcome["token"]})
    assert stray.welcome["code"] == "bad_token"
    assert (await host.resume({"match": "f" * 16, "token": "t"})).welcome["code"] == "unknown_match"


async def test_a_new_socket_wins_and_the_old_ones_late_close_is_harmless(host):
    old, east = await host.duel()
    old.socket.transport.pause_reading()
    new = await host.resume(old.welcome)
    await old.send("resign")
    old.socket.transport.abort()
    await until(lambda: len(host.gateway.connections) == 2)
    windows = await resolve([new, east], 0)
    assert "result" not in windows[0]
    assert all(m["seats"][0]["connected"] for m in east.heard if m["type"] == "seats")


async def test_the_others_are_told_who_is_connected(host):
    west, east = await host.duel()
    await west.socket.close()
    assert [s["connected"] for s in (await east.next(type="seats"))["seats"]] == [False, True]


async def test_of_players_racing_for_a_seat_one_gets_it(host):
    created = await host.create()
    racers = await asyncio.gather(
        *(host.join(created["match"], created["invites"][0]) for _ in range(4))
    )
    answers = sorted(racer.welcome.get("code", "welcome") for racer in racers)
    assert answers == ["bad_invite"] * 3 + ["welcome"]


async def test_a_join_whose_reply_was_lost_can_be_repeated_and_kills_the_first_token(host):
    created = await host.create()
    lost = await host.join(created["match"], created["invites"][0], nonce="n" * 16)
    await host.restart()
    again = await host.join(created["match"], created["invites"][0], nonce="n" * 16)
    assert again.welcome["seat"] == 0
    assert (await host.resume(lost.welcome)).welcome["code"] == "bad_token"


async def test_a_player_can_invite_to_an_open_seat_only(host):
    created = await host.create()
    west = await host.join(created["match"], created["invites"][0])
    for seat in (0, 9):
        assert (await west.ask("invite", seat=seat))["code"] == "bad_invite"
    east = await host.join(created["match"], (await west.ask("invite", seat=1))["invite"], "Bo")
    assert [seat["name"] for seat in east.welcome["seats"]] == ["Ann", "Bo"]
    assert (await west.ask("invite", seat=1))["code"] == "bad_invite"


async def test_a_bots_seat_has_no_invite(host):
    created = await host.create(bots=[None, "veteran"])
    west = await host.join(created["match"], created["invites"][0])
    assert created["invites"][1] is None
    assert (await west.ask("invite", seat=1))["code"] == "bad_invite"


async def test_a_spectator_sees_what_its_side_sees_and_commands_nothing(host):
    west, east = await host.duel()
    watcher = await host.join(east.welcome["match"], (await east.ask("invite"))["invite"])
    assert (watcher.welcome["role"], watcher.welcome["side"]) == ("spectator", 1)
    for kind, fields in [
        ("orders", {"window": 0, "orders": []}),
        ("preview", {"orders": []}),
        ("resign", {}),
        ("invite", {}),
    ]:
        assert (await watcher.ask(kind, **fields))["code"] == "forbidden"
    _, window = await resolve([west, east], 0)
    assert await watcher.next(type="window") == window
    await host.restart()
    assert (await host.resume(watcher.welcome)).welcome["role"] == "spectator"


async def test_a_side_has_only_so_many_spectators(host):
    west, _ = await host.duel()
    for _ in range(SPECTATORS_A_SIDE):
        await host.join(west.welcome["match"], (await west.ask("invite"))["invite"])
    assert (await west.ask("invite"))["code"] == "full"


async def test_a_resume_brings_the_frames_that_were_missed(host):
    players = await host.duel()
    seen = [(await resolve(players, n))[0] for n in range(WINDOWS_A_CHUNK + 2)]
    await host.restart()
    for last in (3, WINDOWS_A_CHUNK, len(seen)):
        back = await host.resume(players[0].welcome, window=last, mark=seen[last - 1]["mark"])
        assert back.welcome["history"] == "same"
        assert back.welcome["missed"] == [f for window in seen[last:] for f in window["frames"]]


@pytest.mark.parametrize(
    ("known", "history"),
    [
        ({}, "gap"),
        ({"window": 0, "mark": 0}, "same"),
        ({"window": 1, "mark": 7}, "differs"),
        ({"window": 9, "mark": 7}, "differs"),
    ],
)
async def test_a_resume_says_whether_the_clients_history_is_the_servers(host, known, history):
    players = await host.duel()
    await resolve(players, 0)
    assert (await host.resume(players[0].welcome, **known)).welcome["history"] == history


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"scenario": "nope"}, "unknown_scenario"),
        ({"bots": [None, "os:system"]}, "unknown_bot"),
        ({"bots": [None]}, "bad_setting"),
        ({"bots": ["veteran", "veteran"]}, "bad_setting"),
        ({"units": 5}, "bad_setting"),
        ({"scenario": "reference", "units": 2**31 - 1}, "bad_setting"),
        ({"clock_ms": 1}, "malformed"),
    ],
)
async def test_a_match_with_bad_settings_is_not_created(host, settings, code):
    assert (await host.create(**settings))["code"] == code
    assert not host.node.matches
