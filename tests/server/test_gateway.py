"""Clients that send too much, too little or nonsense."""

import asyncio
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from counterfire_protocol.bounds import MAX_MESSAGE_BYTES
from counterfire_protocol.codec import pack
from counterfire_server.gateway.limits import Addresses
from counterfire_server.settings import Settings
from heckling.traps import MALFORMED
from support.hosts import PATIENCE_S, resolve, until
from support.nonsense import mutants
from support.web import get, http


async def test_malformed_messages_get_a_clear_error_and_the_seat_plays_on(host):
    west, east = await host.duel()
    for data in [*MALFORMED.values(), '{"type": "resign", "id": 1}']:
        await west.socket.send(data)
        error = await west.next(type="error")
        assert (error["code"], error["text"][-1]) == ("malformed", ".")
    await resolve([west, east], 0)


async def test_mutated_messages_are_each_answered_and_break_no_match(start_host, caplog):
    host = await start_host(work_per_second=1_000_000)
    (west, _), others = await host.duel(), await host.duel()
    before = host.match(west)
    for data in mutants(600, unit=west.unit("howitzer")["id"]):
        await west.socket.send(data)
        while "id" not in await west.next():
            pass
    assert (host.match(west), caplog.text) == (before, "")
    await resolve(others, 0)


async def test_a_message_may_come_in_fragments(host):
    lobby = await host.connect()
    data = pack({"type": "scenarios", "id": 1, "v": 1})
    await lobby.socket.send([data[:5], data[5:9], data[9:]])
    assert (await lobby.next())["type"] == "scenarios"


async def test_an_oversized_message_gets_an_error_and_the_seat_plays_on(host):
    west, east = await host.duel()
    await west.socket.send(bytes(MAX_MESSAGE_BYTES + 1))
    assert (await west.next(type="error"))["code"] == "too_large"
    await resolve([west, east], 0)


@pytest.mark.parametrize("message", [bytes(300_000), [bytes(30_000)] * 10], ids=["whole", "pieces"])
async def test_a_huge_message_closes_only_its_own_socket(host, message):
    west, east = await host.duel()
    with suppress(ConnectionClosed):
        await west.socket.send(message)
    await asyncio.wait_for(west.socket.wait_closed(), PATIENCE_S)
    assert west.socket.close_code == 1009
    await resolve([await host.resume(west.welcome), east], 0)


async def test_a_flood_is_warned_then_cut_off_and_other_matches_go_on(start_host):
    host = await start_host(work_per_second=10)
    (west, _), others = await host.duel(), await host.duel()
    with suppress(ConnectionClosed):
        for _ in range(1000):
            await west.send("preview", orders=[])
    assert await west.dismissal() == "too_fast"
    assert any(m.get("code") == "too_fast" and m["id"] for m in west.heard)
    assert sum(m["type"] == "previewed" for m in west.heard) < 500
    await resolve(others, 0)


async def test_a_small_part_of_a_review_is_charged_for_the_orders_stored_beside_it(start_host):
    host = await start_host()
    west, east = await host.duel()
    holds = [{"kind": "hold", "unit": west.unit("howitzer")["id"]}] * 256
    work = host.match(west).seats[west.welcome["seat"]].work
    for window in range(4):
        for _ in range(6):
            work.level = 600
            await west.ask("orders", window=window, orders=holds)
        await resolve([west, east], window)
    await west.ask("resign")
    await east.next(type="window", window=5)

    assert [past["facts"] for past in (await west.ask("review", part=1))["windows"]] == [[]]
    work.level = 600
    await west.ask("review", part=1)
    assert work.level < 600 - 5


async def test_a_new_socket_does_not_refill_a_seats_allowance(start_host):
    host = await start_host(work_per_second=6)
    west, _ = await host.duel()
    await west.ask("briefing")
    back = await host.resume(west.welcome)
    assert (await back.ask("ready", window=0, ready=True))["code"] == "too_fast"


def test_an_address_cannot_dial_without_end():
    addresses = Addresses(Settings(connections_per_address=2))
    let_in = []
    for _ in range(6):
        let_in.append(addresses.connect("192.0.2.1"))
        addresses.disconnect("192.0.2.1")
    assert let_in == [True] * 4 + [False] * 2


async def test_a_flood_of_pings_is_cut_off(start_host):
    lobby = await (await start_host(work_per_second=10)).connect()
    with suppress(ConnectionClosed):
        for _ in range(1000):
            await lobby.socket.ping()
    assert await lobby.dismissal() == "too_fast"


async def test_a_client_that_stops_reading_is_dropped(start_host):
    host = await start_host(outbox_bytes=50_000, work_per_second=1_000_000)
    west, east = await host.duel()
    link = host.match(west).seats[0].link
    link._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    west.socket.transport.pause_reading()
    with suppress(ConnectionClosed):
        for _ in range(200):
            await west.send("briefing")
    assert not (await east.next(type="seats"))["seats"][0]["connected"]
    await resolve([await host.resume(west.welcome), east], 0)


async def test_hanging_up_on_a_peer_that_has_just_gone_raises_nothing(host):
    west, _ = await host.duel()
    match = host.match(west)
    # As after a reset that the event loop has yet to hear of.
    match.seats[0].link._transport.write_eof = socket.socket().getpeername
    host.node.drop(match, "Moved.")
    assert [seat.link for seat in match.seats] == [None, None]


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:1"])
async def test_a_page_from_another_site_cannot_open_a_socket(host, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await host.connect(origin=origin)
    assert (await (await host.connect(origin=host.url)).ask("scenarios"))["type"] == "scenarios"


async def test_sockets_that_take_no_seat_are_closed(start_host):
    host = await start_host(hello_s=0.2)
    assert await http(host, b"GET / HT") == b""
    host.node.settings.hello_s = 60
    players, idle = await host.duel(), await host.connect()
    host.node.settings.hello_s = 0.2
    assert await idle.dismissal() == "idle"
    await resolve(players, 0)


async def test_a_peer_that_answers_no_pings_is_dropped(start_host):
    host = await start_host(hello_s=60, ping_s=0.4)
    west, east = await host.duel()
    west.socket.transport.pause_reading()
    await until(lambda: host.match(west).seats[0].link is None)
    assert (await east.ask("preview", orders=[]))["type"] == "previewed"


@pytest.mark.parametrize(
    ("limit", "status"), [("connections_per_address", "429"), ("max_connections", "503")]
)
async def test_connections_are_limited(start_host, limit, status):
    host = await start_host(limit_own_machine=True, **{limit: 2})
    first, _ = await host.connect(), await host.connect()
    with pytest.raises(InvalidStatus, match=status):
        await host.connect()
    await first.socket.close()
    await until(lambda: len(host.gateway.connections) == 1)
    assert (await (await host.connect()).ask("scenarios"))["type"] == "scenarios"


@pytest.mark.parametrize("limit", ["matches_per_address_hour", "max_matches"])
async def test_new_matches_are_limited(start_host, limit):
    host = await start_host(limit_own_machine=True, **{limit: 2})
    assert [(await host.create()).get("code") for _ in range(3)] == [None, None, "full"]


async def test_a_message_in_the_wrong_place_says_where_it_belongs(host):
    west, _ = await host.duel()
    lobby = await host.connect()
    assert "/ws/MATCH" in (await lobby.ask("resume", token=west.welcome["token"]))["text"]
    assert (await west.ask("create", scenario="duel"))["code"] == "wrong_place"


async def test_other_http_requests_are_turned_away(host, caplog):
    assert (await get(host, "/../settings.py")).startswith(b"HTTP/1.1 404")
    assert (await get(host, "/", "POST")).startswith(b"HTTP/1.1 405")
    assert (await get(host, "/ws")).startswith(b"HTTP/1.1 426")
    assert not (await http(host, b"\x16\x03\x01 not HTTP\r\n\r\n")).startswith(b"HTTP/1.1 200")
    assert caplog.text == ""
