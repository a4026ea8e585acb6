"""Any node takes any player."""

import asyncio
import secrets

import pytest
from websockets.exceptions import InvalidStatus

from counterfire_protocol.codec import pack
from counterfire_server.relay.warrant import HEADER
from counterfire_server.store import notices
from support.fleets import Fleet
from support.hosts import PATIENCE_S, Visitor, resolve, until
from support.services import free_port


@pytest.fixture
async def pair(start_host):
    return await start_host(), await start_host()


async def split_duel(home, away):
    """West is at the match's owner, and east comes through the other node."""
    created = await home.create()
    west = await home.join(created["match"], created["invites"][0])
    east = await away.join(created["match"], created["invites"][1])
    assert east.welcome["type"] == "welcome"
    return west, east


def relayed(host):
    return host.gateway.router.directory.relayed


async def test_a_match_is_played_through_a_node_that_does_not_own_it(start_host, make_store):
    home, away = await start_host(make_store), await start_host(make_store)
    created = await home.create(broadcast=2)
    match, invites = created["match"], created["invites"]
    west = await home.join(match, invites[0], accept=True)
    east = await away.connect(match)
    assert (await east.ask("about", invite=invites[1]))["invited"]["seat"] == 1
    welcome = await east.ask(
        "join", name="Bo", nonce=secrets.token_hex(16), invite=invites[1], accept=True
    )
    await resolve([west, east], welcome["window"])
    watcher = await away.connect(match)
    assert (await watcher.ask("watch"))["type"] != "error"
    again = await away.resume(welcome)
    assert await east.dismissal() == "replaced"
    await again.ask("resign")
    await west.next(type="window")
    assert (await again.ask("replay", part=0))["type"] == "replay"
    assert (await again.ask("rematch"))["match"] == (await west.next(type="rematch"))["match"]
    assert away.node.matches == {}
    await away.leave()
    await until(lambda: not away.gateway.connections and len(home.gateway.connections) == 1)
    assert relayed(away) == 0


async def test_a_match_in_memory_costs_no_look_up(host):
    created = await host.create()
    host.store.owner = None
    assert (await host.join(created["match"], created["invites"][0])).welcome["type"] == "welcome"


async def test_a_match_that_nobody_is_at_moves_to_its_players_once(pair):
    home, away = pair
    created = await home.create()
    match = created["match"]
    players = await asyncio.gather(*(away.join(match, invite) for invite in created["invites"]))
    await resolve(players, players[0].welcome["window"])
    assert (list(home.node.matches), list(away.node.matches), relayed(away)) == ([], [match], 0)
    await away.leave()
    await until(lambda: not away.gateway.connections)
    assert (await home.resume(players[0].welcome)).welcome["type"] == "welcome"
    assert (list(away.node.matches), relayed(home)) == ([match], 1)


async def test_a_full_node_relays_what_it_cannot_take(start_host):
    home, away = await start_host(), await start_host(max_matches=1)
    await away.create()
    created = await home.create()
    assert (await away.join(created["match"], created["invites"][0])).welcome["type"] == "welcome"
    assert created["match"] in home.node.matches


async def test_players_who_race_to_two_nodes_are_both_seated(start_host):
    hosts = [await start_host(), await start_host()]
    created = await hosts[0].create()
    match, placement = created["match"], hosts[0].gateway.router.placement
    placement.give_up(hosts[0].node.matches[match])
    await placement.left(match)
    players = [await host.connect(match) for host in hosts]
    joins = (
        player.ask("join", name="Ann", nonce=secrets.token_hex(16), invite=invite)
        for player, invite in zip(players, created["invites"], strict=True)
    )
    welcomes = await asyncio.gather(*joins)
    assert [welcome["type"] for welcome in welcomes] == ["welcome"] * 2
    await resolve(players, welcomes[0]["window"])
    assert sorted((len(host.node.matches), relayed(host)) for host in hosts) == [(0, 1), (1, 0)]


async def test_a_relayed_socket_counts_once_and_under_its_clients_address(start_host):
    limits = {"limit_own_machine": True, "trusted_proxies": "127.0.0.3"}
    home = await start_host(connections_per_address=2, matches_per_address_hour=1, **limits)
    away = await start_host(connections_per_address=3, **limits)

    def proxied(address):
        return {"local_addr": ("127.0.0.3", 0), "additional_headers": {"X-Forwarded-For": address}}

    created = await (await home.connect(**proxied("10.0.0.1"))).ask("create", scenario="duel")
    match = created["match"]
    await home.join(match, created["invites"][0], **proxied("10.0.0.1"))
    east = await away.join(match, created["invites"][1], **proxied("10.0.0.1"))
    for _ in range(2):
        await away.connect(match, **proxied("10.0.0.1"))
    with pytest.raises(InvalidStatus, match="429"):
        await away.connect(match, **proxied("10.0.0.1"))
    await east.ask("resign")
    await east.next(type="window")
    assert (await east.ask("rematch"))["code"] == "full"


@pytest.mark.parametrize("text", ["", "{} - 0 " + "0" * 64, "{} 10.0.0.1 1 é"])
async def test_a_clients_own_warrant_is_refused(pair, text):
    home, _ = pair
    match = (await home.create())["match"]
    for host in pair:
        with pytest.raises(InvalidStatus, match="421"):
            await host.connect(match, additional_headers={HEADER: text.format(home.node.id)})
    assert match in home.node.matches


async def test_the_owner_drops_a_relayed_client_who_stops_reading(start_host):
    home, away = await start_host(outbox_bytes=100_000), await start_host(ping_s=0.05)
    west, east = await split_duel(home, away)
    east.socket.transport.pause_reading()
    seat = home.match(west).seats[1]
    (connection,) = away.gateway.connections
    most = 0
    for _ in range(2000):
        if seat.link is None:
            break
        seat.link.send([pack(bytes(50_000))])
        await asyncio.sleep(0)
        most = max(most, connection._transport.get_write_buffer_size())
    await until(lambda: seat.link is None and not away.gateway.connections)
    assert 0 < most < 500_000


async def test_an_owner_that_cannot_be_reached_is_named_in_the_log(start_host, caplog):
    port = free_port()
    home, away = await start_host(advertise=f"127.0.0.1:{port}"), await start_host(lease_ms=600)
    created = await home.create()
    east = await away.join(created["match"], created["invites"][1])
    assert east.welcome["code"] == "unavailable"
    (warning,) = [r.getMessage() for r in caplog.records if "cannot be reached" in r.msg]
    assert f"{home.node.id} is alive, but cannot be reached at 127.0.0.1 port {port}" in warning


async def test_a_rematch_reaches_a_player_on_another_node(monkeypatch, start_host):
    monkeypatch.setattr(notices, "POLL_S", 0.02)
    home, away = await start_host(), await start_host()
    west, east = await home.duel()
    await east.ask("resign")
    await west.next(type="window")
    await east.socket.close()
    await until(lambda: home.match(west).seats[1].link is None)
    east = await away.resume(east.welcome)
    assert away.match(east) is not home.match(west)
    asked, told = await west.ask("rematch"), await east.next(type="rematch")
    assert (told["match"], told["by"]) == (asked["match"], 0)
    assert (await away.join(told["match"], told["invite"])).welcome["seat"] == 0


async def test_players_come_back_through_a_relay_whose_owner_stalls(redis_server, tmp_path):
    with Fleet(redis_server.url, tmp_path, lease_ms=2000) as fleet:
        home, away = (Visitor(node.url) for node in fleet.nodes)
        west, east = await split_duel(home, away)
        await resolve([west, east], west.welcome["window"])
        fleet.nodes[0].stall()
        west = await away.resume(west.welcome)  # its dial waits out the lease
        await asyncio.wait_for(east.socket.wait_closed(), PATIENCE_S)
        east = await away.resume(east.welcome)
        await resolve([west, east], west.welcome["window"])
        await home.leave()
        await away.leave()
        assert fleet.nodes[1].terminate() == 0
    assert redis_server.client.hlen("cf:{0}:addresses") == 0
    assert "Traceback" not in fleet.log.read_text()
