"""Puts a store, a node and a gateway together, and runs them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from counterfire_server.content.offer import Offer
from counterfire_server.gateway.gateway import Gateway
from counterfire_server.listening import local_url, open_port
from counterfire_server.matches.bots import BotHost
from counterfire_server.matches.node import Node, unavailable
from counterfire_server.monitoring.logs import name_node
from counterfire_server.relay.shedding import shed_when_cut_off
from counterfire_server.settings import Settings
from counterfire_server.store.interface import Store
from counterfire_server.store.sqlite_store import SqliteStore
from counterfire_server.workers.worker import Worker


def make_store(settings: Settings) -> Store:
    if settings.redis is not None:
        from counterfire_server.store.redis_store import RedisStore  # slow to import

        return RedisStore(
            settings.redis, allow_volatile=settings.volatile_redis, replicas=settings.redis_replicas
        )
    return SqliteStore(settings.data.expanduser() / "matches.sqlite3")


@asynccontextmanager
async def serving(
    settings: Settings, store: Store, bots: BotHost, worker: Worker | None = None
) -> AsyncIterator[tuple[Gateway, str]]:
    """Yields the gateway and the address at which this machine reaches it."""
    offer = Offer(settings.content)
    await store.open()
    try:
        await store.archive.require_whole()
        gateway = Gateway(Node(store, bots, settings, offer))
        name_node(gateway.node.id)
        if worker is not None:
            await worker.enlist(gateway)
        shared = worker.listeners if worker else []
        listener = await open_port(gateway.accept, settings.host, settings.port, shared)
        patrol = asyncio.create_task(gateway.patrol())
        notices = asyncio.create_task(gateway.lobby.heed_notices())
        lists = asyncio.create_task(gateway.lobby.keep_lists())
        directory = gateway.router.directory
        shedding = asyncio.create_task(shed_when_cut_off(gateway.node, directory))
        gateway.node.peers = directory.peers
        try:
            async with directory.following(listener.sockets), gateway.node.running():
                await directory.call_roll()
                yield gateway, local_url(listener.sockets[0])
                listener.close()
        finally:
            listener.close()
            for connection in list(gateway.connections):
                connection.dismiss(unavailable("The server is stopping."))
            shedding.cancel()
            patrol.cancel()
            notices.cancel()
            lists.cancel()
    finally:
        await store.close()
