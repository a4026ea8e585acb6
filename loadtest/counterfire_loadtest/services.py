"""Starts a Redis and servers of the load test's own, on loopback, and stops them."""

import asyncio
import shutil
import socket
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass, field

from counterfire_loadtest.processes import Child, LoadError


@dataclass(frozen=True)
class Services:
    """There are no `nodes` or `redis` when the server is someone else's."""

    urls: list[str]
    nodes: list[Child] = field(default_factory=list)
    redis: Child | None = None

    def cpu_s(self) -> tuple[float, float]:
        """Of all the nodes, and of Redis."""
        return sum(node.cpu_s() for node in self.nodes), self.redis.cpu_s() if self.redis else 0.0

    def rss(self) -> int:
        return sum(node.rss() for node in self.nodes)

    def log(self) -> list[str]:
        return [line for node in self.nodes for line in node.log()]


@asynccontextmanager
async def own_services(
    serve: list[str], nodes: int = 1, fsync: str = "everysec"
) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        redis, redis_url = await own_redis(stack, fsync)
        ports = _free_ports(nodes)
        command = [*serve, "--host", "127.0.0.1", "--redis", redis_url, "--port"]
        servers = [Child(stack, [*command, str(port)], "http://") for port in ports]
        await asyncio.gather(*(server.start() for server in servers))
        yield Services([f"http://127.0.0.1:{port}" for port in ports], servers, redis)


async def own_redis(stack: AsyncExitStack, fsync: str = "everysec") -> tuple[Child, str]:
    if not shutil.which("redis-server"):
        raise LoadError(
            "The load test needs redis-server. Install it, or name a server with --url."
        )
    (port,) = _free_ports(1)
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="counterfire-load-"))
    settings = f"--bind 127.0.0.1 --port {port} --appendonly yes --appendfsync {fsync}".split()
    command = ["redis-server", *settings, "--save", "", "--dir", folder]
    redis = Child(stack, command, "Ready to accept")
    await redis.start()
    return redis, f"redis://127.0.0.1:{port}"


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]
