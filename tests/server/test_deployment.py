"""The proxy's and Redis's configurations in deploy/, run as plain processes with two nodes."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import urllib.request
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from support.fleets import Fleet
from support.hosts import Visitor, until
from support.services import Redis, free_port

DEPLOY = Path(__file__).parents[2] / "deploy"
HAPROXY = shutil.which("haproxy") or "/usr/sbin/haproxy"
SELF_SIGNED = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 "
    "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out chain.pem"
)


@pytest.fixture
async def site(tmp_path, monkeypatch):
    subprocess.run(SELF_SIGNED.split(), cwd=tmp_path, check=True, capture_output=True)
    pem = tmp_path / "site.pem"
    pem.write_text((tmp_path / "chain.pem").read_text() + (tmp_path / "key.pem").read_text())
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "chain.pem"))
    redis = Redis(tmp_path)
    redis.command = ["redis-server", DEPLOY / "redis.conf", "--dir", tmp_path]
    redis.command += ["--bind", "127.0.0.1", "--port", str(redis.port)]
    port = free_port()
    with ExitStack() as stack:
        stack.callback(redis.start().kill)
        settings = {"trusted_proxies": "127.0.0.1", "accounts_per_address_hour": 1}
        fleet = stack.enter_context(Fleet(redis.url, tmp_path, **settings))
        first, second = (node.url.removeprefix("http://") for node in fleet.nodes)
        names = {"LISTEN": f"127.0.0.1:{port}", "NODE1": first, "NODE2": second}
        proxy = subprocess.Popen(
            [HAPROXY, "-db", "-n", "200", "-f", DEPLOY / "haproxy.cfg"],
            env={**os.environ, **names, "CERTIFICATE": str(pem)},
        )
        stack.callback(proxy.wait)
        stack.callback(proxy.kill)
        await until(lambda: listening(port))
        visitor = Visitor(f"https://127.0.0.1:{port}")
        yield SimpleNamespace(redis=redis, fleet=fleet, proxy=proxy, visitor=visitor)
        await visitor.leave()


def listening(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True


def fetch(url):
    """The status."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(url, timeout=30) as response:
            return response.status
    except urllib.error.HTTPError as error:
        return error.status


def sockets_to_nodes(site):
    """How many the proxy holds to each."""
    held = psutil.Process(site.proxy.pid).net_connections()
    ports = [each.raddr.port for each in held if each.status == psutil.CONN_ESTABLISHED]
    return [ports.count(int(node.url.rpartition(":")[2])) for node in site.fleet.nodes]


async def play_a_window(games):
    window = games[0].window
    await asyncio.gather(*(game.ready() for game in games))
    await until(lambda: all(game.window == window + 1 for game in games))


async def test_the_deployment_balances_and_outlasts_a_node_and_its_redis(site):
    """One test, since starting all this is most of its cost."""
    assert site.redis.client.config_get("appendfsync") == {"appendfsync": "always"}
    await spreads_the_lobby_and_gathers_a_match(site)
    await forwards_the_true_address(site.visitor)
    await keeps_players_while_redis_is_away(site)
    await plays_on_past_a_stalled_node(site)


async def spreads_the_lobby_and_gathers_a_match(site):
    for _ in range(12):
        await site.visitor.connect()
    assert min(sockets_to_nodes(site)) >= 3
    await site.visitor.leave()
    for _ in range(12):
        await site.visitor.connect("0123456789abcdef")
    await until(lambda: sorted(sockets_to_nodes(site)) == [0, 12])
    await site.visitor.leave()


async def forwards_the_true_address(visitor):
    async def guest(source, claimed):
        forged = {"X-Forwarded-For": claimed}
        lobby = await visitor.connect(local_addr=(source, 0), additional_headers=forged)
        return (await lobby.ask("guest", name="Ann")).get("code")

    # Each node may count for itself.
    assert "full" in [await guest("127.0.0.2", f"192.0.2.{n}") for n in range(3)]
    assert await guest("127.0.0.3", "192.0.2.0") is None


async def keeps_players_while_redis_is_away(site):
    west, _ = await site.visitor.duel()
    site.redis.kill()
    sent = await west.send("orders", window=0, orders=[west.emplace()])
    await west.next(type="paused", paused=True)
    for node in site.fleet.nodes:
        await until(lambda: fetch(f"{node.url}/readyz") == 503)  # noqa: B023
    await asyncio.sleep(1.2)  # two rounds of the proxy's checks
    assert fetch(f"{site.visitor.url}/healthz") == 200
    site.redis.start()
    assert (await west.next(id=sent))["type"] == "ack"
    for node in site.fleet.nodes:
        await until(lambda: fetch(f"{node.url}/readyz") == 200)  # noqa: B023
    await site.visitor.leave()


async def plays_on_past_a_stalled_node(site):
    games = await site.visitor.games()
    await play_a_window(games)
    owner = await site.fleet.owner(games[0].match)
    log = map(json.loads, site.fleet.log.read_text().splitlines())
    (url,) = (
        line["address"] for line in log if (line["event"], line["node"]) == ("started", owner)
    )
    (node,) = (node for node in site.fleet.nodes if node.url == url)
    node.stall()
    await asyncio.wait_for(play_a_window(games), 30)
    assert await site.fleet.owner(games[0].match) not in (owner, None)
    await until(lambda: sockets_to_nodes(site)[site.fleet.nodes.index(node)] == 0)
