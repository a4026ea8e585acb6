"""Joins two sockets, so that each is read only as fast as the other is written."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from counterfire_server.monitoring.tally import TALLY

_BUFFER_BYTES: Final = 64 * 1024  # the rest waits in the owner's outbox, whose limit so holds
_LINGER_S: Final = 10  # for the last bytes to be read


class _End(asyncio.Protocol):
    other: "_End"

    def __init__(
        self, transport: asyncio.Transport, patience_s: float, on_lost: Callable[[], None]
    ) -> None:
        self.transport = transport
        self._patience_s = patience_s
        self._on_lost = on_lost
        self._timer: asyncio.TimerHandle | None = None

    def data_received(self, data: bytes) -> None:
        if not self.other.transport.is_closing():
            self.other.transport.write(data)

    def pause_writing(self) -> None:
        """A socket that is not being read is not seen to close, so this cannot last."""
        if not self.other.transport.is_closing():
            self.other.transport.pause_reading()
            self._abort_after(self._patience_s)

    def resume_writing(self) -> None:
        if not self.other.transport.is_closing():
            self._disarm()
            self.other.transport.resume_reading()

    def eof_received(self) -> None:
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._disarm()
        self.other.wind_up()
        self._on_lost()

    def wind_up(self) -> None:
        """Half-close: a full close with input unread would reset the peer before it read why."""
        if not self.transport.is_closing():
            self._abort_after(_LINGER_S)
            self.transport.resume_reading()
            with suppress(OSError):  # the peer may have gone first
                self.transport.write_eof()

    def _abort_after(self, seconds: float) -> None:
        self._disarm()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.transport.abort)

    def _disarm(self) -> None:
        if self._timer is not None:
            self._timer.cancel()


def splice(
    client: asyncio.Transport,
    owner: asyncio.Transport,
    first: bytes,
    patience_s: float,
    cuts: set[Callable[[], None]],
) -> None:
    """Both must be paused. The client's own protocol still hears when its socket is lost.

    `cuts` holds a call that breaks both sockets, for as long as the client's is open.
    """
    protocol = client.get_protocol()

    def cut() -> None:
        client.abort()
        owner.abort()

    def client_lost() -> None:
        cuts.discard(cut)
        TALLY.relayed -= 1
        protocol.connection_lost(None)

    near, far = _End(client, patience_s, client_lost), _End(owner, patience_s, lambda: None)
    near.other, far.other = far, near
    cuts.add(cut)
    TALLY.relayed += 1
    for end in near, far:
        end.transport.set_protocol(end)
        end.transport.resume_reading()
    for end in near, far:
        end.transport.set_write_buffer_limits(_BUFFER_BYTES)
    far.data_received(first)
