"""Starts a Redis and a server of the load test's own, on loopback, and stops them."""

import asyncio
import os
import re
import shutil
import socket
import tempfile
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Final

import psutil

_START_S: Final = 120


class LoadError(Exception):
    """The load test could not be run."""


@dataclass(frozen=True)
class Services:
    url: str
    server: psutil.Process | None = None
    redis: psutil.Process | None = None


def cpu_s(process: psutil.Process) -> float:
    """User and system time of a process and all its children, living or not."""
    total = 0.0
    for member in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


@asynccontextmanager
async def own_services(serve: list[str]) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        redis, redis_url = await own_redis(stack)
        flags = ["--host", "127.0.0.1", "--port", "0", "--redis", redis_url]
        server, url = await start(stack, [*serve, *flags], r"http://\S+")
        yield Services(url, psutil.Process(server.pid), psutil.Process(redis.pid))


async def own_redis(stack: AsyncExitStack) -> tuple[Process, str]:
    if not shutil.which("redis-server"):
        raise LoadError(
            "The load test needs redis-server. Install it, or name a server with --url."
        )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="counterfire-load-"))
    settings = f"--bind 127.0.0.1 --port {port} --appendonly yes --appendfsync everysec".split()
    redis, _ = await start(
        stack, ["redis-server", *settings, "--save", "", "--dir", folder], "Ready to accept"
    )
    return redis, f"redis://127.0.0.1:{port}"


async def start(stack: AsyncExitStack, command: list[str], ready: str) -> tuple[Process, str]:
    # The server runs on its defaults, whatever this shell has set.
    plain = {k: v for k, v in os.environ.items() if not k.upper().startswith("COUNTERFIRE_")}
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=plain)
    stack.push_async_callback(_stop, process)
    assert process.stdout is not None
    with suppress(TimeoutError):
        async with asyncio.timeout(_START_S):
            async for line in process.stdout:
                if found := re.search(ready, line.decode()):
                    return process, found[0]
    raise LoadError(f"{command[0]} did not start.")


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
