"""One TCP connection, driven through the sans-I/O layer of `websockets`.

That layer costs no task and no await for a message, but leaves keepalive and closing to us.
"""

import asyncio
import logging
import re
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import Final, cast

from websockets.frames import BINARY, CLOSE, CONT, TEXT, CloseCode, Frame
from websockets.http11 import Request, Response
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from counterfire_protocol.bounds import MAX_MESSAGE_BYTES
from counterfire_protocol.codec import PING, PONG, error_message
from counterfire_protocol.errors import TRANSIENT, RequestError
from counterfire_protocol.links import MATCH_ID
from counterfire_server.gateway.callers import Callers
from counterfire_server.gateway.pages import Pages, plain
from counterfire_server.gateway.routing import Arrival, Router
from counterfire_server.gateway.session import Session
from counterfire_server.lobby.lobby import Lobby
from counterfire_server.matches.node import Node
from counterfire_server.monitoring.health import answer_check
from counterfire_server.monitoring.logs import event
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.relay.warrant import read_warrant

log = logging.getLogger(__name__)

_SOCKET_PATH: Final = re.compile(rf"/ws(?:/({MATCH_ID}))?")

# A message a little too large gets an error and the socket lives; past this it is not read at all.
_HANG_UP_BYTES: Final = 8 * MAX_MESSAGE_BYTES
# One read can hold thousands of tiny frames. Parsing it in slices lets the rate limit stop a flood.
_SLICE_BYTES: Final = 4096
_HEADER_BYTES: Final = 16 * 1024  # `websockets` would keep 1 MiB for each connection
_LINGER_S: Final = 10  # for the last bytes to reach a peer that we have hung up on
_MISSED_PINGS: Final = 3
_SURPLUS_S: Final = 1  # for a connection past the limit to say what it wants
_PING_BYTES: Final = len(PING) + 6  # with its frame's header. No other request is as short

# `websockets` would log every page request as a rejected connection.
_QUIET: Final = logging.getLogger(f"{__name__}.websockets")
_QUIET.setLevel(logging.WARNING)


def _crowded(status: HTTPStatus) -> Response:
    TALLY.refusals[f"http_{status.value}"] += 1
    return plain(status, "Too many connections. Try again soon.")


class Gateway:
    """What all connections share."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.pages = Pages()
        self.lobby = Lobby(node)
        self.addresses = self.lobby.addresses
        self.callers = Callers(node.settings)
        self.router = Router(node)
        self.connections: set[Connection] = set()

    def accept(self) -> "Connection":
        return Connection(self)

    async def patrol(self) -> None:
        settings = self.node.settings
        while True:
            await asyncio.sleep(min(settings.hello_s, settings.ping_s) / 4)
            now = monotonic()
            for connection in list(self.connections):
                connection.check(now)
            self.addresses.forget_idle()


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._leases = gateway.node.leases
        self._websocket = ServerProtocol(max_size=_HANG_UP_BYTES, logger=_QUIET)
        self._session: Session | None = None
        self._peer = self._own = ""
        self._address: str | None = None  # under which it is counted
        self._request_bytes = 0
        self._surplus = False
        self._unread = b""
        self._stalled = False
        self._fragments = bytearray()
        self._heard = monotonic()
        self._pinged = 0.0
        self._hung_up = False
        self._received: bytearray | None = bytearray()  # until the request is whole
        self._arrival: Arrival | None = None
        self._routing: asyncio.Task[None] | None = None  # stays, if the socket goes elsewhere

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        gateway = self._gateway
        settings = gateway.node.settings
        self._transport.set_write_buffer_limits(settings.outbox_bytes)
        peer, own = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        if not (peer and own):  # it has gone already
            self._transport.abort()
            return
        self._peer, self._own = peer[0], own[0]
        if self._peer not in gateway.router.directory.hosts:  # a node speaks for many
            self._address = gateway.callers.before_request(self._peer, self._own)
        gateway.connections.add(self)
        if not gateway.addresses.connect(self._address):
            self._turn_away(_crowded(HTTPStatus.TOO_MANY_REQUESTS))
        elif len(gateway.connections) > settings.max_connections:
            # It may be a health check, and a full node must not be taken for a dead one.
            self._surplus = True
            asyncio.get_running_loop().call_later(_SURPLUS_S, self._transport.abort)

    def _turn_away(self, response: Response) -> None:
        self._write(response.serialize())
        self._hang_up()
        asyncio.get_running_loop().call_later(0.2, self._transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._catch_up()
        self._gateway.connections.discard(self)
        self._gateway.addresses.disconnect(self._address)
        self._end_session()

    def pause_writing(self) -> None:
        """The client has stopped reading. Even a close frame would not reach it."""
        TALLY.refusals["not_reading"] += 1
        self._hung_up = True
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        if len(data) == _PING_BYTES and len(self._unread) < _SLICE_BYTES:
            self._pinged_by_client(data)
            return
        if self._session is not None and self._session.gives_way:
            self._queue(self._session, data)
            return
        self._catch_up()
        match = self._session.match if self._session is not None else None
        if match and len(data) <= _SLICE_BYTES and self._gateway.node.defer(match, self._catch_up):
            self._unread = data
        else:
            self._read(data)

    def _pinged_by_client(self, data: bytes) -> None:
        """A ping waits in no queue, or the client would take a busy server for a stalled one."""
        if self._unread:
            self._unread += data  # it is still parsed in its turn, and paid for
            self.send([PONG])
        else:
            self._read(data)

    def _queue(self, session: Session, data: bytes) -> None:
        """At most two reads wait here. The rest stays in the socket, and then with the client."""
        assert session.match is not None
        if self._unread:
            self._stalled = True
            self._transport.pause_reading()
        else:
            self._gateway.node.backlog.add(session.match, self._catch_up)
        self._unread += data

    def _catch_up(self) -> None:
        if self._stalled:
            self._stalled = False
            self._transport.resume_reading()
        if self._unread:
            unread, self._unread = self._unread, b""
            try:
                self._read(unread)
            except Exception:  # the caller is shared by every match
                log.exception("A connection raised.", extra=event("connection_fault"))
                self._transport.abort()

    def _read(self, data: bytes) -> None:
        if self._received is not None and not self._hung_up:
            self._received += data
        # A request goes in by lines, so it is answered before a bad frame behind it is parsed.
        start = 0
        while self._session is None:
            if start == len(data) or self._hung_up or self._routing is not None:
                return
            end = data.find(b"\n", start) + 1 or len(data)
            self._parse(data[start:end])
            start = end
        self._parse(data[start:])

    def _parse(self, data: bytes) -> None:
        websocket = self._websocket
        for start in range(0, len(data), _SLICE_BYTES):
            if self._hung_up:
                return
            websocket.receive_data(data[start : start + _SLICE_BYTES])
            for arrival in websocket.events_received():
                if self._hung_up:
                    return
                if isinstance(arrival, Frame):
                    self._frame(arrival)
                elif isinstance(arrival, Request):
                    response = self._answer(arrival)
                    if response is None:
                        return
                    websocket.send_response(response)
            if websocket.writes:
                self._flush()
            elif self._session is None:
                self._request_bytes += min(_SLICE_BYTES, len(data) - start)
                if self._request_bytes >= _HEADER_BYTES:
                    status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
                    self._turn_away(plain(status, "The request's headers are too large."))

    def send(self, messages: list[bytes]) -> None:
        websocket = self._websocket
        if websocket.state is OPEN and not self._hung_up:
            for message in messages:
                websocket.send_binary(message)
            self._write(b"".join(websocket.data_to_send()))

    def dismiss(self, reason: RequestError) -> None:
        TALLY.refusals[reason.code] += 1
        self.send([error_message(reason, None)])
        if self._websocket.state is OPEN and not self._hung_up:
            code = (
                CloseCode.TRY_AGAIN_LATER
                if reason.code in TRANSIENT
                else CloseCode.POLICY_VIOLATION
            )
            self._websocket.send_close(code, reason.code)
            self._flush()
        self._hang_up()

    def check(self, now: float) -> None:
        settings = self._gateway.node.settings
        silent = now - self._heard
        if self._routing is not None:
            return  # its match's owner keeps the time
        if self._hung_up:
            if silent > _LINGER_S:
                self._transport.abort()
        elif self._session is None or not self._session.occupied:
            # Only a request counts, or pings and scraps could hold the socket for ever.
            asked = self._heard if self._session is None else self._session.asked
            if now - asked > settings.hello_s:
                self.dismiss(
                    RequestError("idle", "Nothing was asked for, so the socket is closed.")
                )
        elif self._unread:
            return  # the silence is ours
        elif silent > settings.ping_s * _MISSED_PINGS:
            self._transport.abort()
        elif silent > settings.ping_s and now - self._pinged > settings.ping_s:
            self._pinged = now
            self._websocket.send_ping(b"")
            self._flush()

    def _answer(self, request: Request) -> Response | None:
        """None if the store must first say whose match it is."""
        gateway = self._gateway
        received, self._received = self._received, None
        if (check := answer_check(request, gateway.node.ready)) is not None:
            gateway.addresses.refund_dial(self._address)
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
            gateway.addresses.disconnect(self._address)
            self._address = None
        elif self._address is None:
            self._address = gateway.callers.of_request(self._peer, self._own, request.headers)
            if not gateway.addresses.connect(self._address):
                return _crowded(HTTPStatus.TOO_MANY_REQUESTS)
        if not socket_path:
            return gateway.pages.answer(request, path)
        if not gateway.callers.allows_origin(request.headers):
            TALLY.refusals["http_403"] += 1
            return plain(HTTPStatus.FORBIDDEN, "Pages from other sites may not open this socket.")
        address = self._address if vouched is None else vouched.address
        if received is not None and match is not None:
            self._arrival = Arrival(self._transport, bytes(received), match, address, warrant)
            if not gateway.router.settled(self._arrival):
                self._transport.pause_reading()
                self._routing = asyncio.create_task(self._route(self._arrival))
                return None
        response = self._websocket.accept(request)
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self._session = Session(gateway.lobby, self, match, address, self._pass_on)
            if match is not None:
                gateway.router.placement.opened(match)
        return response

    async def _route(self, arrival: Arrival) -> None:
        try:
            gone = await self._gateway.router.forward(arrival)
            if gone is True or self._transport.is_closing():
                return
            self._routing, self._request_bytes = None, 0
            self._websocket = ServerProtocol(max_size=_HANG_UP_BYTES, logger=_QUIET)
            self._transport.resume_reading()
            if isinstance(gone, Response):
                self._turn_away(gone)
            else:
                self._read(arrival.received)
        except Exception:
            log.exception("A connection raised.", extra=event("connection_fault"))
            self._transport.abort()

    async def _pass_on(self, request: bytes) -> bool:
        """Only between messages, since the owner reads on from here."""
        arrival = self._arrival
        if arrival is None or self._hung_up or self._fragments or self._websocket.reader.buffer:
            return False
        self._routing = asyncio.current_task()
        self._transport.pause_reading()
        if await self._gateway.router.forward_late(arrival, request):
            self._end_session()
            return True
        self._routing = None
        if not self._transport.is_closing():
            self._transport.resume_reading()
        return False

    def _frame(self, frame: Frame) -> None:
        session = self._session
        opcode = frame.opcode
        if session is None or opcode is CLOSE:
            return
        self._heard = monotonic()
        if self._heard >= self._leases.until:
            self._leases.check()
        if opcode is BINARY and frame.fin:
            session.receive(bytes(frame.data))
        elif opcode is BINARY or opcode is TEXT or opcode is CONT:
            self._fragments += frame.data
            if frame.fin:
                whole, self._fragments = bytes(self._fragments), bytearray()
                session.receive(whole)
            else:
                session.allowance.admits(0)
        else:
            session.allowance.admits(0)

    def _flush(self) -> None:
        for data in self._websocket.data_to_send():
            if not data:
                self._hang_up()
            else:
                self._write(data)

    def _write(self, data: bytes) -> None:
        if not self._hung_up and not self._transport.is_closing():
            self._transport.write(data)

    def _hang_up(self) -> None:
        """Half-close: a full close with input unread would reset the peer before it read why."""
        if self._routing is not None:
            self._transport.abort()
        if not self._hung_up and not self._transport.is_closing():
            with suppress(OSError):  # the peer may have gone first
                self._transport.write_eof()
        self._hung_up = True
        self._heard = monotonic()
        # Later, because the session may be the caller.
        asyncio.get_running_loop().call_soon(self._end_session)

    def _end_session(self) -> None:
        self._hung_up = True
        session, self._session = self._session, None
        if session is not None:
            session.close()
            if self._arrival is not None:
                self._gateway.router.placement.closed(self._arrival.match)
