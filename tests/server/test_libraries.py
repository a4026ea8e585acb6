"""Defaults of our libraries that would do harm."""

import ast
import asyncio
import signal
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import counterfire
import counterfire_engine
from counterfire_server.store.interface import StoreError
from counterfire_server.store.redis_server import RedisServer
from support.balancers import BUSY, Balancer


async def test_a_client_that_offers_compression_gets_none(host):
    client = await host.connect(compression="deflate")
    assert "permessage-deflate" in client.socket.request.headers["Sec-WebSocket-Extensions"]
    assert "Sec-WebSocket-Extensions" not in client.socket.response.headers


async def test_the_sdk_obeys_proxy_variables_only_when_asked(host, monkeypatch):
    async with Balancer(host.url) as proxy:
        proxy.fates = [BUSY] * 100
        monkeypatch.setattr(counterfire.dialling, "RETRY_S", 0)
        monkeypatch.setenv("ws_proxy", proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        await counterfire.scenarios(host.url)
        assert proxy.dials == 0
        with pytest.raises(ConnectionError, match="proxy"):
            await counterfire.scenarios(host.url, proxy=True)


def client_of(redis_server, **options):
    return RedisServer(("127.0.0.1", urlsplit(redis_server.url).port), options)


async def test_a_redis_command_that_times_out_is_not_sent_again(redis_server):
    redis = client_of(redis_server, socket_timeout=0.5)
    await redis.one("PING")
    redis_server.process.send_signal(signal.SIGSTOP)
    asyncio.get_running_loop().call_later(0.7, redis_server.process.send_signal, signal.SIGCONT)
    with pytest.raises(StoreError):
        await redis.one("INCR", "count")
    redis_server.process.send_signal(signal.SIGCONT)
    assert await redis.one("GET", "count") in (None, b"1")
    await redis.close()


async def test_more_calls_than_redis_has_connections_wait_their_turn(redis_server):
    redis = client_of(redis_server)
    counts = await asyncio.gather(*(redis.one("INCR", "count") for _ in range(150)))
    await redis.close()
    assert sorted(counts) == list(range(1, 151))


def test_the_engine_has_no_float_but_one_square_root():
    """Compiled and interpreted floats can round differently. Content is read interpreted."""
    root = Path(counterfire_engine.__file__).parent
    found = [
        path.relative_to(root).as_posix()
        for path in root.rglob("*.py")
        if "content" not in path.relative_to(root).parts
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Div)
        or isinstance(getattr(node, "value", None), float)
        or getattr(node, "id", None) in ("float", "math")
    ]
    assert found == ["world/geometry.py"] * 2


@pytest.mark.parametrize("name", ["constraints.txt", "clients/web/package-lock.json"])
def test_pinned_versions_name_no_download_address(pytestconfig, name):
    text = (pytestconfig.rootpath / name).read_text("utf-8")
    assert '"resolved"' not in text
    assert name.endswith(".json") or "://" not in text
