"""Orders, and how windows and matches end."""

import asyncio
import hashlib
from typing import get_args

import pytest

import counterfire
from counterfire import Invitation
from counterfire.bots import Veteran
from counterfire_protocol.messages import Reply
from counterfire_server.matches import commands
from counterfire_server.matches.terms import Terms
from support.hosts import resolve, until


async def test_orders_sent_at_once_are_all_acknowledged_and_the_window_resolves_once(host):
    players = await host.duel()
    acks = await asyncio.gather(
        *(p.ask("orders", window=0, orders=[p.emplace()], ready=True) for p in players)
    )
    assert [ack["type"] for ack in acks] == ["ack", "ack"]
    for player in players:
        assert (await player.next(type="window"))["window"] == 1
    assert host.match(players[0]).window == 1


async def test_a_window_waits_for_everyone_and_readiness_is_secret(host):
    west, east = await host.duel()
    await west.ask("ready", window=0, ready=True)
    await west.ask("ready", window=0, ready=False)
    assert await east.drain() == []
    await east.ask("ready", window=0, ready=True)
    assert host.match(west).window == 0


async def test_a_window_resolves_when_its_clock_runs_out(host):
    west, _ = await host.duel(clock_ms=100)
    first, second = await west.next(type="window"), await west.next(type="window")
    assert second["due"] >= first["due"] + 100
    assert [frame["turn"] for frame in second["frames"]] == [1, 2, 3, 4, 5]


async def test_no_clock_runs_until_everyone_has_joined(host):
    created = await host.create(clock_ms=100)
    west = await host.join(created["match"], created["invites"][0])
    await west.ask("ready", window=0, ready=True)
    await asyncio.sleep(0.25)
    assert (west.welcome["due"], host.match(west).window) == (None, 0)
    await host.join(created["match"], created["invites"][1])
    assert (await west.next(type="seats"))["due"] is not None
    await west.next(type="window")


async def test_a_fixed_tick_is_not_hurried_by_readiness(host):
    players = await host.duel(clock_ms=600_000, fixed_tick=True)
    for player in players:
        await player.ask("ready", window=0, ready=True)
    assert host.match(players[0]).window == 0


async def test_a_fixed_tick_does_not_drift(host):
    west, _ = await host.duel(clock_ms=100, fixed_tick=True)
    dues = [(await west.next(type="window"))["due"] for _ in range(4)]
    assert len(set(dues)) == 4
    assert len({due % 100 for due in dues}) == 1


async def test_orders_for_another_window_are_refused_with_the_reason(host):
    west, east = await host.duel()
    await resolve([west, east], 0)
    for window in (0, 2):
        error = await west.ask("orders", window=window, orders=[west.emplace()])
        assert error["code"] == "stale_window"
        assert "window 1 is open" in error["text"]
    assert (await host.resume(west.welcome)).plan() == []


async def test_a_retry_repeats_its_reply_and_applies_once_even_after_a_restart(host):
    west, _ = await host.duel()
    command = {"id": 7, "window": 0, "orders": [west.emplace(), {"kind": "hold", "unit": 999}]}
    ack = await west.ask("orders", **command)
    assert ack.pop("units")
    assert ack.pop("undoable") == 1
    assert await west.ask("orders", **command) == ack
    await host.restart()
    west = await host.resume(west.welcome)
    assert await west.ask("orders", **command) == ack
    assert (await west.ask("orders", **{**command, "id": 6}))["code"] == "stale_id"
    assert (await host.resume(west.welcome)).plan() == [["emplace"]]


async def test_a_late_retry_does_not_show_units_as_they_used_to_be(host):
    west, east = await host.duel()
    orders = [west.emplace(), {"kind": "hold", "unit": 999}]
    ack = await west.ask("orders", window=0, orders=orders)
    await resolve([west, east], 0)
    again = await west.ask("orders", id=ack["id"], window=0, orders=orders)
    assert ack.pop("units")
    assert ack.pop("undoable") == 1
    assert again == ack


async def test_each_refused_order_gets_a_code_and_the_rest_stand(host):
    west, _ = await host.duel()
    gun, scout = west.unit("howitzer")["id"], west.unit("scout-car")["id"]
    bad = [
        ("unknown_unit", {"kind": "hold", "unit": 999}),
        ("not_equipped", {"kind": "fire", "unit": scout, "x": 1, "y": 1}),
        ("off_map", {"kind": "move", "unit": gun, "x": 100_000_000, "y": 1}),
        ("outside_zone", {"kind": "deploy", "unit": gun, "x": 1, "y": 1}),
        ("no_target", {"kind": "fire", "unit": gun}),
        ("unknown_contact", {"kind": "fire", "unit": gun, "contact": 77}),
        ("malformed", {"kind": "move", "unit": gun, "x": float("nan"), "y": 1}),
        ("malformed", {"kind": "dance", "unit": gun}),
        ("malformed", None),
    ]
    orders = [west.emplace(), *(order for _, order in bad), west.emplace()]
    forecasts = (await west.ask("preview", orders=orders))["forecasts"]
    refused = (await west.ask("orders", window=0, orders=orders))["refused"]
    assert [(r["index"], r["code"]) for r in refused] == list(enumerate((c for c, _ in bad), 1))
    assert all(refusal["text"].endswith(".") for refusal in refused)
    assert [forecast.get("refusal") for forecast in forecasts] == [None, *refused, None]
    await host.restart()
    assert (await host.resume(west.welcome)).plan() == [["emplace"]] * 2


@pytest.mark.interpreted
async def test_a_seat_that_has_sent_too_many_commands_can_still_say_ready(host, monkeypatch):
    monkeypatch.setattr(commands, "COMMANDS_A_WINDOW", 3)
    west, east = await host.duel()
    replies = [await west.ask("orders", window=0, orders=[]) for _ in range(4)]
    assert [reply.get("code") for reply in replies] == [None, None, None, "forbidden"]
    await resolve([west, east], 0)
    assert (await west.ask("orders", window=1, orders=[]))["type"] == "ack"


async def test_a_window_stores_only_so_much_for_one_seat_even_across_a_restart(start_host):
    host = await start_host(work_per_second=100_000)
    west, east = await host.duel()
    replies = [await west.ask("orders", window=0, orders=[0] * 256) for _ in range(5)]
    assert (replies[0]["type"], replies[-1]["code"]) == ("ack", "forbidden")
    await host.restart()
    west, east = await host.resume(west.welcome), await host.resume(east.welcome)
    assert (await west.ask("orders", window=0, orders=[west.emplace()]))["code"] == "forbidden"
    await resolve([west, east], 0)
    assert (await west.ask("orders", window=1, orders=[west.emplace()]))["type"] == "ack"


async def test_resigning_ends_the_match_and_only_then_is_the_secret_shown(host):
    west, east = await host.duel()
    assert (await east.ask("replay", part=0))["code"] == "not_over"
    await west.ask("resign")
    last = await east.next(type="window")
    result = last["result"]
    assert (result["winner"], result["ending"], last["due"]) == (1, "resignation", None)
    assert (
        hashlib.sha256(bytes.fromhex(result["secret"])).hexdigest() == east.welcome["secret_hash"]
    )
    assert result["secret"] not in repr(east.heard[:-1])
    for player in (west, east):
        assert (await player.ask("ready", window=1, ready=True))["code"] == "match_over"
    assert (await east.ask("replay", part=99))["code"] == "bad_setting"


async def test_resigning_before_anyone_comes_abandons_the_match(host):
    created = await host.create()
    west = await host.join(created["match"], created["invites"][0])
    await west.ask("resign")
    result = (await west.next(type="window"))["result"]
    assert (result["winner"], result["ending"]) == (None, "abandoned")
    await host.restart()
    assert (await host.resume(west.welcome)).welcome["result"] == result
    late = await host.join(created["match"], created["invites"][1])
    assert late.welcome["code"] == "match_over"


async def test_a_match_that_nobody_joins_is_abandoned(host, monkeypatch):
    monkeypatch.setattr(Terms, "waiting_ms", 50)
    created = await host.create()
    await until(lambda: not host.node.matches)
    assert await host.store.due(2**53) == []
    late = await host.join(created["match"], created["invites"][0])
    assert late.welcome["code"] == "match_over"


async def test_every_reply_in_a_played_match_is_of_the_protocols_types(start_host):
    """`Client` checks each one; this makes sure that they all come up."""
    host = await start_host(work_per_second=100_000)
    lobby = await host.connect()
    await lobby.ask("scenarios")
    await lobby.ask("log_out", session=await host.guest())
    await lobby.ask("workshop")
    await lobby.ask("appraise", designs=[{"name": "Car", "chassis": "groundcar"}])
    bought = await lobby.ask("create", scenario="duel", budget=100_000)
    buyer = await host.join(bought["match"], bought["invites"][0])
    await buyer.ask("muster", window=0, force=[])
    created = await lobby.ask("create", scenario="duel")
    watching = await host.join(created["match"], created["invites"][0])
    invite = (await watching.ask("invite"))["invite"]
    west, watching = watching, await host.join(created["match"], invite)
    gun = west.unit("howitzer")
    shot = {"kind": "fire", "unit": gun["id"], "x": gun["x"] + 30_000, "y": gun["y"]}
    stay = {"kind": "move", "unit": gun["id"], "x": gun["x"], "y": gun["y"]}
    forecasts = (await west.ask("preview", orders=[shot, stay]))["forecasts"]
    assert [list(forecast) for forecast in forecasts] == [["fire"], ["move"]]
    await west.ask("look", unit=gun["id"], x=gun["x"], y=gun["y"])
    await west.ask("coverage")
    await west.ask("timetable", units=[gun["id"]])
    await west.ask("briefing")
    await west.ask("replay", part=0)
    host.store.down = True
    asked = await west.send("orders", window=0, orders=[shot])
    await west.next(type="paused", paused=True)
    host.store.down = False
    await west.next(id=asked)
    await west.next(type="paused", paused=False)
    games = [
        await counterfire.resume(host.url, created["match"], west.welcome["token"]),
        await counterfire.join(Invitation(host.url, created["match"], created["invites"][1]), "Bo"),
    ]
    playing = asyncio.gather(*(counterfire.play(Veteran(), game) for game in games))
    while "result" not in await watching.next(type="window"):
        pass
    await playing
    for game in games:
        await game.close()
    back = await host.resume(watching.welcome)
    await back.ask("replay", part=1)
    parts = (await back.ask("review", part=1))["parts"]
    assert (await back.ask("review", part=parts))["code"] == "bad_setting"
    await back.ask("declare")
    heard = lobby.heard + buyer.heard + west.heard + watching.heard + back.heard
    assert {message["type"] for message in heard} >= {
        get_args(reply.__annotations__["type"])[0]
        for reply in get_args(Reply)
        if reply.__module__.endswith(".replies")  # the rest come up in the tests of online play
    }
    frames = [frame for message in heard for frame in message.get("frames", ())]
    assert {"shot", "found"} <= {event[0] for frame in frames for event in frame.get("events", ())}
