"""A connection's HTTP request: it is answered, taken to another node, or upgraded."""

import asyncio
import re
from http import HTTPStatus
from typing import TYPE_CHECKING, Final

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from counterfire_protocol.links import MATCH_ID
from counterfire_server.gateway.framing import QUIET
from counterfire_server.gateway.pages import plain
from counterfire_server.gateway.routing import Arrival
from counterfire_server.monitoring.health import answer_check
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.relay.warrant import read_warrant

if TYPE_CHECKING:
    from counterfire_server.gateway.connection import Connection
    from counterfire_server.gateway.gateway import Gateway

_SOCKET_PATH: Final = re.compile(rf"/ws(?:/({MATCH_ID}))?")
_HEADER_BYTES: Final = 16 * 1024  # `websockets` would keep 1 MiB for each connection
_BLANK_LINE: Final = b"\r\n\r\n"
_SURPLUS_S: Final = 1  # for a connection past the limit to say what it wants


def _crowded(status: HTTPStatus) -> Response:
    TALLY.refusals[f"http_{status.value}"] += 1
    return plain(status, "Too many connections. Try again soon.")


class Handshake:
    """An open socket keeps none of this."""

    def __init__(
        self, gateway: "Gateway", connection: "Connection", transport: asyncio.Transport
    ) -> None:
        self._gateway = gateway
        self._connection = connection
        self._transport = transport
        self._parser = ServerProtocol(logger=QUIET)
        self._received = bytearray()
        self._parsed = 0
        self._peer = self._own = ""
        self._surplus = False

    def begin(self) -> None:
        gateway, connection, transport = self._gateway, self._connection, self._transport
        peer, own = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        if not (peer and own):  # it has gone already
            transport.abort()
            return
        self._peer, self._own = peer[0], own[0]
        if self._peer not in gateway.router.directory.hosts:  # a node speaks for many
            connection.address = gateway.callers.before_request(self._peer, self._own)
        gateway.connections.add(connection)
        if not gateway.addresses.connect(connection.address):
            self._turn_away(_crowded(HTTPStatus.TOO_MANY_REQUESTS))
        elif len(gateway.connections) > gateway.node.settings.max_connections:
            # It may be a health check, and a full node must not be taken for a dead one.
            self._surplus = True
            asyncio.get_running_loop().call_later(_SURPLUS_S, transport.abort)

    def read(self, data: bytes) -> None:
        """The parser gets only the request. What follows it is the open socket's."""
        received, parser = self._received, self._parser
        received += data
        blank = received.find(_BLANK_LINE, max(self._parsed - len(_BLANK_LINE), 0))
        end = min(len(received) if blank < 0 else blank + len(_BLANK_LINE), _HEADER_BYTES)
        parser.receive_data(received[self._parsed : end])
        self._parsed = end
        events = parser.events_received()
        if events and isinstance(events[0], Request):
            if (response := self._answer(events[0])) is not None:
                self._respond(response)
        elif refusal := parser.data_to_send():
            self._connection.write(b"".join(refusal))
            self._connection.hang_up()
        elif end == _HEADER_BYTES:
            status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self._turn_away(plain(status, "The request's headers are too large."))

    def _answer(self, request: Request) -> Response | None:
        """None for a socket that is let in, here or elsewhere."""
        gateway, connection = self._gateway, self._connection
        if (check := answer_check(request, gateway.node.ready)) is not None:
            gateway.addresses.refund_dial(connection.address)
            return check
        if self._surplus:
            return _crowded(HTTPStatus.SERVICE_UNAVAILABLE)
        path = request.path.partition("?")[0]
        socket_path = _SOCKET_PATH.fullmatch(path)
        match = socket_path[1] if socket_path else None
        warrant = read_warrant(request.headers)
        vouched = warrant if match and warrant and gateway.router.genuine(warrant, match) else None
        if vouched is not None:  # its first node counts it
            gateway.router.directory.hosts.add(self._peer)
            gateway.addresses.disconnect(connection.address)
            connection.address = None
        elif connection.address is None:
            connection.address = gateway.callers.of_request(self._peer, self._own, request.headers)
            if not gateway.addresses.connect(connection.address):
                return _crowded(HTTPStatus.TOO_MANY_REQUESTS)
        if not socket_path:
            return gateway.pages.answer(request, path)
        if not gateway.callers.allows_origin(request.headers):
            TALLY.refusals["http_403"] += 1
            return plain(HTTPStatus.FORBIDDEN, "Pages from other sites may not open this socket.")
        if match is None:
            self._upgrade(request, None)
            return None
        address = connection.address if vouched is None else vouched.address
        arrival = Arrival(self._transport, bytes(self._received), match, address, warrant)
        if gateway.router.settled(arrival):
            self._upgrade(request, arrival)
        else:
            self._transport.pause_reading()
            connection.routing = asyncio.create_task(self._route(request, arrival))
        return None

    async def _route(self, request: Request, arrival: Arrival) -> None:
        try:
            gone = await self._gateway.router.forward(arrival)
            if gone is True or self._transport.is_closing():
                return
            self._connection.routing = None
            self._transport.resume_reading()
            if isinstance(gone, Response):
                self._turn_away(gone)
            else:
                self._upgrade(request, arrival)
        except Exception:
            self._connection.fault()

    def _upgrade(self, request: Request, arrival: Arrival | None) -> None:
        response = self._parser.accept(request)
        self._respond(response)
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self._connection.open(arrival, bytes(self._received[self._parsed :]))

    def _respond(self, response: Response) -> None:
        self._connection.write(response.serialize())
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._connection.hang_up()

    def _turn_away(self, response: Response) -> None:
        self._respond(response)
        asyncio.get_running_loop().call_later(0.2, self._transport.abort)

    def end(self) -> None:
        """The parser and its generator hold each other, and with them the request."""
        self._parser.parser.close()
