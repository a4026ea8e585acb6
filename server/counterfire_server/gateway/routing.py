"""Which node serves a socket. It is decided before the upgrade is answered."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from counterfire_server.matches.node import Node
from counterfire_server.store.interface import StoreError


@dataclass(frozen=True, slots=True)
class Arrival:
    """A socket that asks for a match. It is not being read, and nothing has been written to it."""

    transport: asyncio.Transport
    received: bytes  # all so far: the whole request, and anything after it
    match: str
    address: str | None  # as the limits name it


# Gets the owner's id, and says whether it took the socket. If so, it must see the transport closed.
Forwarder = Callable[[str, Arrival], Awaitable[bool]]
# The same for a worker's siblings, and also for a match with no owner. None is "not one of ours".
Siblings = Callable[[str | None, Arrival], Awaitable[bool | None]]


class Router:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.forwarders: list[Forwarder] = []  # tried in order
        self.siblings: Siblings | None = None

    def settled(self, match: str) -> bool:
        """Whether a socket for this match is served here, with no need to ask the store."""
        return match in self._node.matches

    async def forward(self, arrival: Arrival) -> bool:
        """Whether the socket has gone to another node. If not, it is served here."""
        owner = None
        with suppress(StoreError):  # its first request will say so
            owner = await self._node.store.owner(arrival.match)
        if self.siblings and (passed := await self.siblings(owner, arrival)) is not None:
            return passed
        if owner is None or owner == self._node.id:
            return False
        for forwarder in self.forwarders:
            if not arrival.transport.is_closing() and await forwarder(owner, arrival):
                return True
        return False
