"""One socket to the server, and the server itself."""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Final, Self

from websockets.asyncio.client import ClientConnection, connect

from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack
from counterfire_protocol.links import socket_url
from counterfire_protocol.longhand import read_reply
from counterfire_server.settings import ENV_PREFIX, Settings
from fuzzing import Broken, require
from heckling.messages import REQUESTS

PATIENCE_S: Final = 120

# With these raised, a message meets the parser and the match, and not a rate limit.
_RAISED: Final = [name for name in Settings.model_fields if re.search("_per_(a|second)", name)]
_SETTINGS: Final = dict.fromkeys(_RAISED, 10**7) | {
    "port": 0,
    "commit_ms": 0,
    "trusted_proxies": "127.0.0.1",
    "log_level": "warning",
    "log_format": "text",
    "hello_s": 3600,
    "lease_ms": 1000 * PATIENCE_S,
}


@asynccontextmanager
async def own_server(data: Path) -> AsyncIterator[str]:
    """Yields its address. It must log no warning, and still be there to stop in good order."""
    env = {k: v for k, v in os.environ.items() if not k.upper().startswith(ENV_PREFIX)}
    env |= {ENV_PREFIX + name.upper(): str(value) for name, value in _SETTINGS.items()}
    log = data.with_suffix(".log")
    with log.open("w") as errors:
        command = sys.executable, "-m", "counterfire_server", "serve", "--data", str(data)
        server = await asyncio.create_subprocess_exec(
            *command, env=env, stdout=asyncio.subprocess.PIPE, stderr=errors
        )
    try:
        assert server.stdout is not None
        if not (url := re.search(rb"http://\S+", await server.stdout.readline())):
            raise Broken("The server did not start.")
        yield url[0].decode()
        require(server.returncode is None, "The server ended by itself.")
    finally:
        with suppress(ProcessLookupError):
            server.terminate()
        try:
            await asyncio.wait_for(server.wait(), PATIENCE_S)
        except TimeoutError:
            server.kill()
            raise Broken("The server would not stop.") from None
        finally:
            require(not log.read_text(), f"The server logged this:\n{log.read_text()}")


class Line:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.last_id = 0
        self.heard: list[bytes] = []

    @classmethod
    async def open(cls, url: str, match: str | None = None, address: str | None = None) -> Self:
        socket = await connect(
            socket_url(url, match),
            additional_headers={"X-Forwarded-For": address} if address else None,
            proxy=None,
            compression=None,
            max_size=None,
            max_queue=None,
            ping_interval=None,
            open_timeout=PATIENCE_S,
        )
        return cls(socket)

    async def ask(self, kind: str, /, **fields: object) -> dict[str, Any]:
        self.last_id += 1
        version = {"v": VERSION} if "v" in REQUESTS[kind]["required"] else {}
        await self.socket.send(pack({"type": kind, "id": self.last_id, **version, **fields}))
        return await self.next("id", self.last_id)

    async def next(self, field: str, value: object) -> dict[str, Any]:
        async with asyncio.timeout(PATIENCE_S):
            while True:
                self.heard.append(await self.socket.recv(decode=False))
                message = read_reply(self.heard[-1])
                require(message.get("code") != "unavailable", "A good request failed.", message)
                if message.get(field) == value:
                    return message

    def drop(self) -> None:
        self.socket.transport.abort()
