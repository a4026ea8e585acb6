"""Puts a store, a node and a gateway together, and runs them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from counterfire_server.content.offer import Offer
from counterfire_server.gateway.connection import Gateway
from counterfire_server.matches.bots import BotHost
from counterfire_server.matches.node import Node, unavailable
from counterfire_server.monitoring.logs import name_node
from counterfire_server.settings import Settings
from counterfire_server.store.interface import Store
from counterfire_server.store.redis_store import RedisStore
from counterfire_server.store.sqlite_store import SqliteStore

_BACKLOG: Final = 2048  # every client comes back at once after a restart


def make_store(settings: Settings) -> Store:
    if settings.redis is not None:
        return RedisStore(settings.redis, allow_volatile=settings.volatile_redis)
    return SqliteStore(settings.data.expanduser() / "matches.sqlite3")


@asynccontextmanager
async def serving(
    settings: Settings, store: Store, bots: BotHost
) -> AsyncIterator[tuple[Gateway, str]]:
    """Yields the gateway and the address at which this machine reaches it."""
    offer = Offer(settings.content)
    await store.open()
    try:
        await store.archive.require_whole()
        gateway = Gateway(Node(store, bots, settings, offer))
        name_node(gateway.node.id)
        listener = await asyncio.get_running_loop().create_server(
            gateway.accept, settings.host, settings.port, backlog=_BACKLOG
        )
        host, port = listener.sockets[0].getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        patrol = asyncio.create_task(gateway.patrol())
        notices = asyncio.create_task(gateway.lobby.heed_notices())
        lists = asyncio.create_task(gateway.lobby.keep_lists())
        try:
            async with gateway.node.running():
                yield gateway, f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
                listener.close()
        finally:
            listener.close()
            for connection in list(gateway.connections):
                connection.dismiss(unavailable("The server is stopping."))
            patrol.cancel()
            notices.cancel()
            lists.cancel()
    finally:
        await store.close()
