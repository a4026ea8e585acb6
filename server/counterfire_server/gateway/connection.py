"""One TCP connection: when its input is read, keeping it alive, and hanging up.

A message costs no task and no await.
"""

import asyncio
import logging
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, Final, cast

from websockets import frames

from counterfire_protocol.codec import PING, PONG, error_message
from counterfire_protocol.errors import TRANSIENT, RequestError
from counterfire_server.gateway.framing import FrameReader, framed
from counterfire_server.gateway.handshake import Handshake
from counterfire_server.gateway.routing import Arrival
from counterfire_server.gateway.session import Session
from counterfire_server.monitoring.logs import event
from counterfire_server.monitoring.tally import TALLY

if TYPE_CHECKING:
    from counterfire_server.gateway.gateway import Gateway

log = logging.getLogger(__name__)

_DEFERRED_BYTES: Final = 4096  # a larger read is not kept waiting
_LINGER_S: Final = 10  # for the last bytes to reach a peer that we have hung up on
_MISSED_PINGS: Final = 3
_PING_BYTES: Final = len(PING) + 6  # with its frame's header. No other request is as short
_KEEPALIVE: Final = frames.Frame(frames.PING, b"").serialize(mask=False)


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, gateway: "Gateway") -> None:
        self._gateway = gateway
        self._node = gateway.node
        self._leases = gateway.node.leases
        self._defer = gateway.node.defer
        self._handshake: Handshake | None = None
        self._frames = FrameReader()
        self._session: Session | None = None
        self._unread = b""
        self._stalled = False
        self._heard = monotonic()
        self._pinged = 0.0
        self._hung_up = False
        self._arrival: Arrival | None = None
        self.address: str | None = None  # under which it is counted
        self.routing: asyncio.Task[None] | None = None  # stays, if the socket goes elsewhere

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(self._node.settings.outbox_bytes)
        self._handshake = handshake = Handshake(self._gateway, self, self._transport)
        handshake.begin()

    def open(self, arrival: Arrival | None, early: bytes) -> None:
        """The upgrade has been answered. `early` came behind the request."""
        self._end_handshake()
        self._arrival = arrival
        match = None if arrival is None else arrival.match
        address = self.address if arrival is None else arrival.address
        self._session = Session(self._gateway.lobby, self, match, address, self._pass_on)
        if match is not None:
            self._gateway.router.placement.opened(match)
        self._read(early)

    def connection_lost(self, exc: Exception | None) -> None:
        self._catch_up()
        self._gateway.connections.discard(self)
        self._gateway.addresses.disconnect(self.address)
        self._end_handshake()
        self._end_session()

    def pause_writing(self) -> None:
        """The client has stopped reading. Even a close frame would not reach it."""
        TALLY.refusals["not_reading"] += 1
        self._hung_up = True
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        session = self._session
        if session is None:
            if self._handshake is not None and not self._hung_up and self.routing is None:
                self._handshake.read(data)
        elif len(data) == _PING_BYTES and len(self._unread) < _DEFERRED_BYTES:
            self._pinged_by_client(data)
        elif session.gives_way:
            self._queue(session, data)
        else:
            self._catch_up()
            match = session.match if len(data) <= _DEFERRED_BYTES else None
            if match is not None and self._defer(match, self._catch_up):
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
            self._node.backlog.add(session.match, self._catch_up)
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
                self.fault()

    def fault(self) -> None:
        log.exception("A connection raised.", extra=event("connection_fault"))  # noqa: LOG004
        self._transport.abort()

    def _read(self, data: bytes) -> None:
        session, reader = self._session, self._frames
        if session is None or self._hung_up:
            return
        reader.feed(data)
        while not self._hung_up and reader.next_frame():
            self._heard = monotonic()
            if self._heard >= self._leases.until:
                self._leases.check()
            if reader.message is not None:
                session.receive(reader.message)
            else:
                session.allowance.admits(0)
                self.write(reader.answer)
        if reader.closed:
            self.write(reader.answer)
            self.hang_up()

    def send(self, messages: list[bytes]) -> None:
        if self._session is not None:
            self.write(framed(messages))

    def write(self, data: bytes) -> None:
        if not self._hung_up and not self._transport.is_closing():
            self._transport.write(data)

    def dismiss(self, reason: RequestError) -> None:
        TALLY.refusals[reason.code] += 1
        if self._session is not None:
            codes = frames.CloseCode
            code = codes.TRY_AGAIN_LATER if reason.code in TRANSIENT else codes.POLICY_VIOLATION
            close = frames.Frame(frames.CLOSE, frames.Close(code, reason.code).serialize())
            self.write(framed([error_message(reason, None)]) + close.serialize(mask=False))
        self.hang_up()

    def check(self, now: float) -> None:
        settings = self._node.settings
        silent = now - self._heard
        if self.routing is not None:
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
            self.write(_KEEPALIVE)

    async def _pass_on(self, request: bytes) -> bool:
        """Only between messages, since the owner reads on from here."""
        arrival = self._arrival
        if arrival is None or self._hung_up or not self._frames.between_messages:
            return False
        self.routing = asyncio.current_task()
        self._transport.pause_reading()
        if await self._gateway.router.forward_late(arrival, request):
            self._end_session()
            return True
        self.routing = None
        if not self._transport.is_closing():
            self._transport.resume_reading()
        return False

    def hang_up(self) -> None:
        """Half-close: a full close with input unread would reset the peer before it read why."""
        if self.routing is not None:
            self._transport.abort()
        if not self._hung_up and not self._transport.is_closing():
            with suppress(OSError):  # the peer may have gone first
                self._transport.write_eof()
        self._hung_up = True
        self._heard = monotonic()
        # Later, because the session may be the caller.
        asyncio.get_running_loop().call_soon(self._end_session)

    def _end_handshake(self) -> None:
        if self._handshake is not None:
            self._handshake.end()
            self._handshake = None

    def _end_session(self) -> None:
        self._hung_up = True
        session, self._session = self._session, None
        if session is not None:
            session.close()
            if self._arrival is not None:
                self._gateway.router.placement.closed(self._arrival.match)
