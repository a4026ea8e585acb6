"""Opens a client's socket again at its match's owner."""

import asyncio
import logging
from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus
from time import monotonic
from typing import Final, cast

from counterfire_server.matches.node import Node
from counterfire_server.monitoring.logs import event
from counterfire_server.relay.directory import Peer
from counterfire_server.relay.splice import splice

log = logging.getLogger(__name__)

# What an owner answers to a relay, and no client sees.
NOT_MINE: Final = HTTPStatus.GONE
NOT_ME: Final = HTTPStatus.MISDIRECTED_REQUEST

_LEASES_TO_WAIT: Final = 1.5  # by when a dead or stalled owner is known to be gone
_WARNINGS_APART_S: Final = 60
_HEAD_BYTES: Final = 16 * 1024
_HEAD_END: Final = b"\r\n\r\n"


class Outcome(Enum):
    RELAYED = auto()
    UNOWNED = auto()  # that node may no longer have the match
    FAILED = auto()


class _Call(asyncio.Protocol):
    """Reads as far as the end of the answer's headers."""

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self.answer = b""
        self.ended = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self.answer += data
        if _HEAD_END in self.answer or len(self.answer) > _HEAD_BYTES:
            self._transport.pause_reading()
            self.ended.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended.set()

    def has(self, status: HTTPStatus) -> bool:
        return self.answer.startswith(b"HTTP/1.1 %d " % status)


class Dial:
    """`pending` is for a client whose upgrade has been answered: a frame that is to go first."""

    def __init__(
        self,
        node: Node,
        owner: Peer,
        client: asyncio.Transport,
        request: bytes,
        pending: bytes | None,
    ) -> None:
        self._node = node
        self._owner = owner
        self._client = client
        self._request = request
        self._pending = pending
        self._fault = "no answer"

    async def run(self) -> Outcome:
        """If the owner does not answer, the client waits here until its lease lapses."""
        owner, leases = self._owner, self._node.leases
        lease_s, doubts = leases.lease_s, leases.doubts
        if monotonic() < owner.shunned_until:
            return Outcome.FAILED
        with suppress(TimeoutError):
            async with asyncio.timeout(lease_s * _LEASES_TO_WAIT) as limit:

                def give_up() -> None:
                    if not limit.expired():
                        limit.reschedule(0)

                owner.on_gone.add(give_up)
                try:
                    return await self._connect() or await asyncio.Future[Outcome]()
                finally:
                    owner.on_gone.discard(give_up)
        leases.check()
        if owner.gone or leases.doubts != doubts:  # or the silence was this node's, or the store's
            return Outcome.UNOWNED
        owner.shunned_until = monotonic() + lease_s
        if monotonic() >= owner.quiet_until:
            owner.quiet_until = monotonic() + _WARNINGS_APART_S
            log.warning(
                "Node %s is alive, but cannot be reached at %s port %d (%s), so its players are "
                "turned away here. Open that port, or set `advertise` on that node.",
                *(owner.id, owner.host, owner.port, self._fault),
                extra=event("owner_unreachable"),
            )
        return Outcome.FAILED

    async def _connect(self) -> Outcome | None:
        owner, loop = self._owner, asyncio.get_running_loop()
        try:
            upstream, call = await loop.create_connection(_Call, owner.host, owner.port)
        except OSError as error:
            self._fault = str(error)
            return None
        outcome = None
        try:
            if not upstream.is_closing():
                upstream.write(self._request)
            await call.ended.wait()
            outcome = self._heed(upstream, call)
        finally:
            if outcome is not Outcome.RELAYED:
                upstream.abort()
        return outcome

    def _heed(self, upstream: asyncio.Transport, call: _Call) -> Outcome | None:
        if upstream.is_closing():
            self._fault = "it hung up"
            return None
        if call.has(NOT_ME) or not call.answer.startswith(b"HTTP/1.1 "):
            self._fault = "something else answers there"
            return None
        if call.has(NOT_MINE) or self._owner.gone:
            return Outcome.UNOWNED
        if self._client.is_closing():
            return Outcome.FAILED
        first = call.answer
        if self._pending is not None:
            if not call.has(HTTPStatus.SWITCHING_PROTOCOLS):
                return Outcome.FAILED
            first = first.partition(_HEAD_END)[2]
            upstream.write(self._pending)
        splice(self._client, upstream, first, 3 * self._node.settings.ping_s, self._owner.on_gone)
        return Outcome.RELAYED
