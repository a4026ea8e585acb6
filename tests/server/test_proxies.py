"""Whose address a request counts against, and which pages may open a socket."""

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus

from counterfire_server.cli.output import CommandError
from counterfire_server.cli.stores import read_settings
from counterfire_server.gateway.callers import Callers
from counterfire_server.settings import Settings
from support.hosts import forwarded, until

PROXY, OWN, LOOPBACK = "10.0.0.2", "10.1.0.1", "127.0.0.1"
FOR = "X-Forwarded-For"


@pytest.mark.parametrize(
    ("peer", "headers", "address"),
    [
        ("192.0.2.1", [(FOR, "192.0.2.7")], "192.0.2.1"),
        ("2001:db8::1:2", [], "2001:db8::/64"),
        (PROXY, [(FOR, "192.0.2.7")], "192.0.2.7"),
        (PROXY, [(FOR, "192.0.2.66, 192.0.2.7, 10.0.0.3")], "192.0.2.7"),
        (PROXY, [(FOR, "192.0.2.66"), (FOR, "192.0.2.7:4711")], "192.0.2.7"),
        (PROXY, [(FOR, "[2001:db8::9]:4711")], "2001:db8::/64"),
        (PROXY, [(FOR, "::ffff:192.0.2.7")], "192.0.2.7"),
        (PROXY, [(FOR, "192.0.2.66, unknown")], PROXY),
        (PROXY, [(FOR, LOOPBACK)], LOOPBACK),
        (PROXY, [], PROXY),
        (LOOPBACK, [], None),
        (OWN, [], None),
        (LOOPBACK, [(FOR, "192.0.2.7")], LOOPBACK),
        (LOOPBACK, [("Forwarded", "for=192.0.2.7")], LOOPBACK),
        (LOOPBACK, [("X-Real-IP", LOOPBACK)], LOOPBACK),
        ("::1", [(FOR, "::1")], "::/64"),
    ],
)
def test_a_request_counts_against_the_nearest_address_that_is_no_trusted_proxy(
    peer, headers, address
):
    callers = Callers(Settings(trusted_proxies="10.0.0.0/24, ::1"))
    assert callers.of_request(peer, OWN, Headers([("Host", "localhost:80"), *headers])) == address
    assert callers.before_request(peer, OWN) in (None, address)


@pytest.mark.parametrize("host", ["games.example", "192.0.2.9:443", "localhost.example", ""])
def test_a_local_proxy_that_adds_no_header_is_known_by_the_name_that_it_passes_on(host):
    assert Callers(Settings()).of_request(LOOPBACK, LOOPBACK, Headers(Host=host)) == LOOPBACK


async def test_each_client_of_a_trusted_proxy_has_its_own_limits(start_host):
    host = await start_host(
        trusted_proxies=LOOPBACK, connections_per_address=1, matches_per_address_hour=1
    )
    clients = [await host.connect(**forwarded(f"192.0.2.{n}")) for n in range(4)]
    with pytest.raises(InvalidStatus, match="429"):
        await host.connect(**forwarded("192.0.2.99, 192.0.2.1"))
    for client in clients[:2]:
        codes = [(await client.ask("create", scenario="duel")).get("code") for _ in range(2)]
        assert codes == [None, "full"]
    await clients[2].socket.close()
    await until(lambda: len(host.gateway.connections) == 3)
    await host.connect(**forwarded("192.0.2.2"))


async def test_strangers_behind_an_undeclared_proxy_are_limited_and_local_programs_are_not(
    start_host, caplog
):
    host = await start_host(connections_per_address=1)
    await host.connect(**forwarded("192.0.2.1"))
    with pytest.raises(InvalidStatus, match="429"):
        await host.connect(**forwarded(LOOPBACK))
    assert [client.welcome["type"] for client in await host.duel()] == ["welcome"] * 2
    assert caplog.text.count("trusted_proxies") == 1


async def test_only_the_origins_listed_are_allowed_beside_the_servers_own(start_host):
    host = await start_host(allowed_origins="https://Games.example:443/, http://[::1]:5173")
    for origin in "https://games.example", "http://[::1]:5173", host.url:
        await host.connect(origin=origin)
    for origin in "http://games.example", "https://games.example.test", "http://[::1]", "null":
        with pytest.raises(InvalidStatus, match="403"):
            await host.connect(origin=origin)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("trusted_proxies", "proxy.example"),
        ("trusted_proxies", "10.0.0.1/8"),
        ("allowed_origins", "games.example"),
        ("allowed_origins", "https://*.example"),
    ],
)
def test_a_bad_proxy_or_origin_is_refused_by_name(setting, value):
    with pytest.raises(CommandError) as refusal:
        read_settings(**{setting: value})
    assert setting.replace("_", "-") in str(refusal.value)
    assert value in str(refusal.value)
