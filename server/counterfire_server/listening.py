"""The game's port: a node's own, or the sockets that workers share."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from typing import Final

_BACKLOG: Final = 2048  # every client comes back at once after a restart


class Port:
    def __init__(self, servers: list[asyncio.Server]) -> None:
        self._servers = servers
        self.sockets = [listener for server in servers for listener in server.sockets]

    def close(self) -> None:
        for server in self._servers:
            server.close()


async def open_port(
    accept: Callable[[], asyncio.Protocol], host: str, port: int, shared: Sequence[socket.socket]
) -> Port:
    create = asyncio.get_running_loop().create_server
    if shared:
        return Port([await create(accept, sock=each, backlog=_BACKLOG) for each in shared])
    return Port([await create(accept, host, port, backlog=_BACKLOG)])


def bind_shared(host: str, port: int) -> list[socket.socket]:
    """One for each address that the name stands for. Only a running worker accepts from it."""

    async def bind() -> list[socket.socket]:
        loop = asyncio.get_running_loop()
        async with await loop.create_server(asyncio.Protocol, host, port) as server:
            return [listener.dup() for listener in server.sockets]

    return asyncio.run(bind())


def local_url(listener: socket.socket) -> str:
    """The address at which this machine reaches it."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
