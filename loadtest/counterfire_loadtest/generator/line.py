"""A websocket that hands each message to a callback."""

from collections.abc import Callable
from typing import Final

from picows import WSCloseCode, WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

_BINARY: Final = WSMsgType.BINARY
_OPEN_S: Final = 30
_FIRST_BUFFER: Final = 4096  # it grows as needed


class Line(WSListener):
    """An empty message says that the connection has been lost."""

    def __init__(self, deliver: Callable[[bytes], None]) -> None:
        self._deliver: Callable[[bytes], None] | None = deliver
        self._transport: WSTransport | None = None
        self._begun = b""

    async def open(self, url: str) -> None:
        try:
            await ws_connect(
                lambda: self,
                url,
                websocket_handshake_timeout=_OPEN_S,
                max_redirects=0,
                read_buffer_init_size=_FIRST_BUFFER,
            )
        except (WSError, OSError) as error:
            status = getattr(getattr(error, "response", None), "status", None)
            cause = f"HTTP {status:d}" if status else str(error) or "it did not answer"
            raise ConnectionError(f"Cannot reach {url}: {cause}") from None

    def send(self, data: bytes) -> None:
        if self._transport is not None:
            self._transport.send(_BINARY, data)

    def close(self) -> None:
        transport, self._transport, self._deliver = self._transport, None, None
        if transport is not None:
            transport.send_close(WSCloseCode.OK)
            transport.disconnect()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind = frame.msg_type
        if kind in (_BINARY, WSMsgType.CONTINUATION):
            self._begun += frame.get_payload_as_bytes()
            if frame.fin and self._deliver is not None:
                data, self._begun = self._begun, b""
                self._deliver(data)
        elif kind == WSMsgType.CLOSE:
            transport.disconnect()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if self._transport is not None and self._deliver is not None:
            self._deliver(b"")
        self._transport = None
