"""What one address or one account may have, on one node or on all."""

import asyncio
from contextlib import suppress
from time import monotonic

import pytest
from websockets.exceptions import ConnectionClosed

from counterfire_protocol.bounds import MAX_ORDERS, MAX_PAGE, MAX_PREVIEWS
from counterfire_server.accounts import guesses
from counterfire_server.matches.leaving import LEAVINGS_A_SEAT
from counterfire_server.store import tallies
from counterfire_server.store.tallies import HOUR_US, Charge, Tallies, now_us
from support.hosts import PATIENCE_S, forwarded, resolve, until
from support.members import PASSWORD, code, member
from support.web import http

pytestmark = pytest.mark.usefixtures("quick_hashes")

ADDRESS = "192.0.2.1"


async def ask_from(address, host, kind, **fields):
    return await (await host.connect(**forwarded(address))).ask(kind, **fields)


async def counts(host):
    entries = await host.store.ledger.scan("", None, 1000)
    return [entry for entry in entries if entry[0].startswith(("tally", "created"))]


async def test_a_crowd_on_two_nodes_gets_one_allowance_between_them(start_host, make_store):
    hourly = {"matches_per_address_hour": 3, "accounts_per_address_hour": 3}
    hosts = [
        await start_host(make_store, limit_own_machine=True, log_ins_per_address_hour=3, **hourly)
        for _ in range(2)
    ]
    for kind, fields, reply in (
        ("create", {"scenario": "duel"}, "created"),
        ("guest", {"name": "Ann"}, "account"),
        ("log_in", {"name": "Ann", "password": PASSWORD}, "bad_password"),
    ):
        replies = await asyncio.gather(*(host.ask(kind, **fields) for host in hosts * 4))
        assert sorted(map(code, replies)) == [reply] * 3 + ["full"] * 5


async def test_guesses_at_a_name_are_counted_across_nodes_and_restarts(start_host, monkeypatch):
    monkeypatch.setattr(guesses, "GUESSES_A_NAME", 2)
    here, there = await start_host(), await start_host()
    await member(here)
    for host in here, there:
        assert code(await host.ask("log_in", name="Ann", password="wrong")) == "bad_password"
    await here.restart()
    assert code(await here.ask("log_in", name="ANN", password="wrong")) == "full"


async def test_an_account_has_one_allowance_of_matches_from_any_address(start_host):
    host = await start_host(trusted_proxies="127.0.0.1", matches_per_account_hour=2)
    ann, bob = await host.guest(), await host.guest("Bob")
    assert code(await host.create(session=ann, units=1)) == "bad_setting"
    replies = [
        await ask_from(f"192.0.2.{n}", host, "create", scenario="duel", session=session)
        for n, session in enumerate([ann, ann, ann, bob])
    ]
    assert [*map(code, replies)] == ["created", "created", "full", "created"]


@pytest.mark.parametrize("limit", ["unfinished_per_address", "unfinished_per_account"])
async def test_a_creator_of_too_many_unfinished_matches_must_finish_one(start_host, limit):
    here, there = [await start_host(limit_own_machine=True, **{limit: 2}) for _ in range(2)]
    session = await here.guest()
    west, _ = await here.duel(session=session)
    assert code(await there.create(session=session)) == "created"
    assert "unfinished" in (await here.create(session=session))["text"]
    await west.ask("resign")
    await here.gateway.lobby.clerk.drain()
    assert [code(await there.create(session=session)) for _ in range(2)] == ["created", "full"]


async def test_the_store_has_no_bare_address_and_forgets_each_count(start_host):
    host = await start_host(trusted_proxies="127.0.0.1")
    lobby = host.gateway.lobby
    await ask_from(ADDRESS, host, "guest", name="Ann")
    await ask_from(ADDRESS, host, "log_in", name="Nobody", password=PASSWORD)
    created = await ask_from(ADDRESS, host, "create", scenario="duel")
    west, _ = [await host.join(created["match"], invite) for invite in created["invites"]]
    assert ADDRESS not in repr(await host.store.ledger.scan("", None, 1000))

    async def left_after(hours):
        await lobby.clerk.drain()
        for counter in lobby.quotas, lobby.creations:
            await counter.sweep(now_us() + hours * HOUR_US)
        return {key.partition("/")[0] for key, _ in await counts(host)}

    assert {"tally", "created"} < await left_after(0)
    assert await left_after(1) == {"created", "created-recheck"}
    await west.ask("resign")
    assert await left_after(2) == set()


async def test_an_allowance_comes_back_evenly_and_a_refusal_costs_nothing(host, monkeypatch):
    counter, now = Tallies(host.store.ledger), now_us()
    wide, narrow = Charge("wide", 3, ""), Charge("narrow", 2, "")
    monkeypatch.setattr(tallies, "now_us", lambda: now)
    assert [await counter.count([wide, narrow]) for _ in range(4)] == [None, None, narrow, narrow]
    assert [await counter.count([wide]) for _ in range(2)] == [None, wide]
    now += HOUR_US // 2
    assert [await counter.count([narrow]) for _ in range(2)] == [None, narrow]


async def test_an_account_has_so_many_connections_but_can_always_replace_one(start_host):
    host = await start_host(connections_per_account=2)
    session = await host.guest()
    first, second, third = [await host.create(broadcast=2) for _ in range(3)]

    def join(created):
        return host.join(created["match"], created["invites"][0], session=session, accept=True)

    seated, watcher = await join(first), await host.connect(second["match"])
    assert code(await watcher.ask("watch", session=session)) == "overview"
    assert code((await join(third)).welcome) == "full"
    assert code(await (await host.connect(third["match"])).ask("watch", session=session)) == "full"
    assert code((await host.resume(seated.welcome)).welcome) == "welcome"
    await watcher.socket.close()
    await until(lambda: not host.node.matches[second["match"]].gallery.watchers.links)
    assert code((await join(third)).welcome) == "welcome"


@pytest.mark.parametrize(
    "scrap", [b"\x89\x80mask", b"\x82\x81mask\x00", b"\x00\x80mask"], ids=["ping", "junk", "piece"]
)
async def test_only_requests_keep_a_socket_with_no_seat_open(start_host, scrap):
    host = await start_host(hello_s=60, work_per_second=1_000_000)
    lobby = await host.connect()
    opened = monotonic()
    if scrap[0] == 0:
        lobby.socket.transport.write(b"\x02\x80mask")
    (connection,) = host.gateway.connections
    lobby.socket.transport.write(scrap)
    await lobby.drain()
    connection.check(opened + 60)
    assert await lobby.dismissal() == "idle"


async def test_a_trickled_request_is_cut_off(start_host):
    host = await start_host(hello_s=0.1)
    reader, writer = await asyncio.open_connection("127.0.0.1", host.url.rpartition(":")[2])
    writer.write(b"GET / HTTP/1.1\r\nCookie: ")
    async with asyncio.timeout(PATIENCE_S):
        while not reader.at_eof():
            writer.write(b"a")
            await asyncio.sleep(0.02)
    writer.close()


@pytest.mark.parametrize(
    ("path", "headers", "size", "status"),
    [(1, 3, 5000, 200), (1, 4, 5000, 431), (1, 1, 9000, 431), (1, 129, 1, 431), (9000, 0, 0, 414)],
)
async def test_a_request_has_only_so_many_headers(host, path, headers, size, status):
    lines = b"Cookie: %s\r\n" % (b"a" * size) * headers
    answer = await http(host, b"GET /healthz?%s HTTP/1.1\r\n%s\r\n" % (b"a" * path, lines))
    assert answer.startswith(b"HTTP/1.1 %d" % status)


async def test_a_request_is_answered_whatever_comes_behind_it(host, caplog):
    answer = await http(host, b"GET /healthz HTTP/1.1\r\n\r\n" * 2)
    assert (answer[:12], caplog.text) == (b"HTTP/1.1 200", "")


async def test_a_message_holds_only_so_many_things(host):
    west, _ = await host.duel()
    hold = {"kind": "hold", "unit": west.unit("howitzer")["id"]}
    for more in 0, 1:
        replies = [
            await west.ask("orders", window=0, orders=[hold] * (MAX_ORDERS + more)),
            await west.ask("preview", orders=[hold] * (MAX_PREVIEWS + more)),
            await west.ask("timetable", units=[hold["unit"]] * (MAX_PREVIEWS + more)),
            await host.ask("ladder", limit=MAX_PAGE + more),
        ]
        assert {code(reply) == "malformed" for reply in replies} == {bool(more)}


async def test_only_so_many_replies_wait_for_the_store(host):
    west, east = await host.duel()
    host.store.down = True
    await west.send("orders", window=0, orders=[])
    await west.next(type="paused")
    with suppress(ConnectionClosed):
        for _ in range(40):
            await west.send("preview", orders=[])
    assert await west.dismissal() == "unavailable"
    host.store.down = False
    await resolve([await host.resume(west.welcome), east], 0)


async def test_a_seat_can_be_given_up_only_so_often(host):
    created = await host.create(sides=3)
    match, invites = created["match"], created["invites"]
    stayer, replies = await host.join(match, invites[0]), []
    for _ in range(LEAVINGS_A_SEAT + 1):
        leaver = await host.join(match, (await stayer.ask("invite", seat=1))["invite"])
        replies.append(code(await leaver.ask("leave")))
    assert replies == ["done"] * LEAVINGS_A_SEAT + ["forbidden"]
