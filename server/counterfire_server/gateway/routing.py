"""Which node serves a socket. It is decided before the upgrade is answered."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from websockets.frames import BINARY, Frame
from websockets.http11 import Response

from counterfire_server.gateway.pages import plain
from counterfire_server.matches.node import Node
from counterfire_server.relay.dialling import NOT_ME, NOT_MINE, Dial, Outcome
from counterfire_server.relay.directory import Directory
from counterfire_server.relay.placement import Placement
from counterfire_server.relay.warrant import Warrant, vouch
from counterfire_server.store.interface import StoreError

_DIALS: Final = 3  # for one socket, if its match keeps moving


@dataclass(frozen=True, slots=True)
class Arrival:
    """A socket that asks for a match. It is not being read, and nothing has been written to it."""

    transport: asyncio.Transport
    received: bytes  # all so far: the whole request, and anything after it
    match: str
    address: str | None  # as the limits name it
    warrant: Warrant | None  # if it says that a node has relayed it


# Gets the owner's id, if there is one. Says whether the socket has gone to another worker on this
# machine, or None if the owner is not one of them.
Siblings = Callable[[str | None, Arrival], Awaitable[bool | None]]


class Router:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.directory = Directory(node)
        self.placement = Placement(node)
        self.siblings: Siblings | None = None
        self.shares_port: Callable[[str], bool] = lambda owner: owner == node.id

    def genuine(self, warrant: Warrant, match: str) -> bool:
        """It can be for another worker, since they share a port."""
        if warrant.owner == self._node.id:
            return warrant.sealed_with(self.directory.key, match)
        peer = self.directory.peers.get(warrant.owner)
        return peer is not None and warrant.sealed_with(peer.key, match)

    def settled(self, arrival: Arrival) -> bool:
        """Whether the socket is served here, with no need to ask the store."""
        match, warrant = self._node.matches.get(arrival.match), arrival.warrant
        if match is None or warrant is None:
            return match is not None
        moves = warrant.offers_room and self.placement.can_move(match)
        return not moves and warrant.owner == self._node.id and self.genuine(warrant, match.id)

    async def forward(self, arrival: Arrival) -> bool | Response:
        """Whether the socket has gone to another node, or else why it is refused."""
        if arrival.warrant is not None:
            return await self._receive(arrival, arrival.warrant)
        placement = self.placement
        for dials_left in reversed(range(_DIALS)):
            owner = await self._owner(arrival.match)
            if self.siblings and (passed := await self.siblings(owner, arrival)) is not None:
                return passed
            offers_room = dials_left > 0 and placement.has_room
            outcome = await self._dial(owner, arrival, offers_room, None)
            if outcome is not Outcome.UNOWNED:
                return outcome is Outcome.RELAYED
            if offers_room and await placement.take(arrival.match):
                break
        return False

    async def forward_late(self, arrival: Arrival, request: bytes) -> bool:
        """For an open socket, whose match another node has taken since it was answered."""
        if arrival.warrant is not None:
            return False
        owner = await self._owner(arrival.match)
        frame = Frame(BINARY, request).serialize(mask=True)
        return await self._dial(owner, arrival, False, frame) is Outcome.RELAYED

    async def _receive(self, arrival: Arrival, warrant: Warrant) -> bool | Response:
        """A relayed socket is never relayed again: its first node looks for the owner."""
        node, placement = self._node, self.placement
        mine = warrant.owner == node.id
        if not mine and self.siblings and await self.siblings(warrant.owner, arrival):
            return True
        if not mine or not self.genuine(warrant, arrival.match):
            return plain(NOT_ME, "This request is for another node.")
        match = node.matches.get(arrival.match)
        if match is not None and warrant.offers_room and placement.can_move(match):
            placement.give_up(match)
        await placement.left(arrival.match)
        if arrival.match in node.matches or await self._owner(arrival.match) == node.id:
            return False
        return plain(NOT_MINE, "This node no longer has the match.")

    async def _owner(self, match: str) -> str | None:
        with suppress(StoreError):  # the socket's first request will say so
            return await self._node.store.owner(match)
        return None

    async def _dial(
        self, owner: str | None, arrival: Arrival, offers_room: bool, frame: bytes | None
    ) -> Outcome:
        if owner is None or self.shares_port(owner) or arrival.transport.is_closing():
            return Outcome.FAILED
        peer = await self.directory.find(owner)
        if peer is None:
            return Outcome.UNOWNED
        request = arrival.received
        if frame is not None:  # anything after the headers has been served here
            request = b"".join(request.partition(b"\r\n\r\n")[:2])
        request = vouch(request, peer, arrival.match, arrival.address, offers_room)
        return await Dial(self._node, peer, arrival.transport, request, frame).run()
