"""Gives a socket to the sibling that owns its match, so that no byte is relayed between them."""

import asyncio
import socket
from collections.abc import Callable
from weakref import WeakSet

from counterfire_server.gateway.gateway import Gateway
from counterfire_server.gateway.routing import Arrival
from counterfire_server.workers.crew import Crew


class _Holder(asyncio.Protocol):
    """Keeps the bytes in order until the connection is there to read them."""

    def __init__(self, received: bytes) -> None:
        self.received = received

    def data_received(self, data: bytes) -> None:
        self.received += data


class Passer:
    def __init__(self, crew: Crew, gateway: Gateway, home: Callable[[str], int]) -> None:
        self._crew = crew
        self._gateway = gateway
        self._home = home
        self._taken: WeakSet[asyncio.Transport] = WeakSet()
        crew.readers["socket"] = self._take

    def shares_port(self, node: str) -> bool:
        return any(node.encode() in (row.node, row.former) for row in self._crew.board)

    async def pass_on(self, owner: str | None, arrival: Arrival) -> bool | None:
        """Whether the socket has gone to a sibling; None if it is ours to take to another node."""
        if owner is None:
            return await self._send(self._home(arrival.match), arrival)
        if self.shares_port(owner):
            nodes = [row.node.decode() for row in self._crew.board]
            return owner in nodes and await self._send(nodes.index(owner), arrival)
        # Relays are spread too, and so are the matches that come to their players.
        if arrival.warrant is None and await self._send(self._home(arrival.match), arrival):
            return True
        return None

    async def _send(self, number: int, arrival: Arrival) -> bool:
        crew, transport = self._crew, arrival.transport
        if number == crew.number or transport in self._taken or transport.is_closing():
            return False
        if not crew.board[number].lively:
            return False  # it is told to try again, and by then the lease may have lapsed
        with transport.get_extra_info("socket").dup() as copy:
            # Closed here first, or it would count twice against its address.
            transport.abort()
            await asyncio.sleep(0)
            if not crew.mailboxes[number].post(["socket", arrival.received], [copy.fileno()]):
                await self._take(arrival.received, copy.dup())
        return True

    async def _take(self, received: bytes, enclosed: socket.socket | None = None) -> None:
        if enclosed is None:
            return  # this process has no descriptor to spare, so the system has closed it
        loop = asyncio.get_running_loop()
        try:
            transport, holder = await loop.connect_accepted_socket(
                lambda: _Holder(received), enclosed
            )
        except OSError:  # the client has gone
            enclosed.close()
            return
        if not transport.is_closing():
            self._taken.add(transport)
            connection = self._gateway.accept()
            transport.set_protocol(connection)
            connection.connection_made(transport)
            connection.data_received(holder.received)
