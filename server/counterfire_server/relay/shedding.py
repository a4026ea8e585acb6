"""A node that alone has lost the store sends its players to the nodes that have it."""

import asyncio
import logging
from contextlib import closing, suppress
from typing import Final

from counterfire_server.matches.admission import dismiss_all
from counterfire_server.matches.node import Node, unavailable
from counterfire_server.monitoring.logs import event
from counterfire_server.relay.directory import Directory, Peer

log = logging.getLogger(__name__)

_PEERS_ASKED: Final = 3
# Beats that are out of step make nodes lose the store, and find it, up to one beat apart.
_BEATS_TO_BE_SURE: Final = 1.5


async def shed_when_cut_off(node: Node, directory: Directory) -> None:
    """Its matches stay paused in memory, and go on if no other node takes them."""
    leases = node.leases

    async def cut_off() -> bool:
        if not leases.lapsed:
            return False
        peers = list(directory.peers.values())[:_PEERS_ASKED]
        answers = await asyncio.gather(*(_ready(peer, leases.beat_s) for peer in peers))
        return any(answers) and leases.lapsed

    while True:
        await asyncio.sleep(leases.beat_s / 2)
        if await cut_off():
            await asyncio.sleep(_BEATS_TO_BE_SURE * leases.beat_s)
            if await cut_off():
                log.warning("Only this node has lost the store.", extra=event("shedding"))
                for match in list(node.matches.values()):
                    dismiss_all(match, unavailable("This server has lost its store."))
                await leases.held.wait()


async def _ready(peer: Peer, patience_s: float) -> bool:
    with suppress(OSError):
        async with asyncio.timeout(patience_s):
            reader, writer = await asyncio.open_connection(peer.host, peer.port)
            with closing(writer):
                writer.write(b"GET /readyz HTTP/1.1\r\nHost: peer\r\n\r\n")
                return (await reader.read(64)).startswith(b"HTTP/1.1 200 ")
    return False
