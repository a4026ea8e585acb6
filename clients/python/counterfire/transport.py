"""How a client's bytes reach a match: over a websocket, or straight into an offline one."""

import logging
from collections.abc import Awaitable, Callable
from typing import Final, Protocol

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

_MOST_BYTES: Final = 16 * 1024 * 1024  # a briefing holds the whole map

# At DEBUG, `websockets` logs the bytes of messages, which hold passwords and sessions.
_QUIET: Final = logging.getLogger(__name__)
_QUIET.setLevel(logging.INFO)


class Transport(Protocol):
    """`send` and `receive` raise `OSError` once the other end is gone."""

    async def send(self, data: bytes) -> None: ...

    async def receive(self) -> bytes: ...

    async def close(self) -> None: ...


Dial = Callable[[], Awaitable[Transport]]


class Socket:
    def __init__(self, connection: ClientConnection, url: str, proxy: bool) -> None:
        self.url = url
        self.proxy = proxy
        self._connection = connection

    @classmethod
    async def open(cls, url: str, *, proxy: bool = False) -> "Socket":
        """Proxy variables are obeyed only when asked: a token should go where its link says."""
        try:
            return cls(
                await connect(
                    url, proxy=proxy or None, compression=None, max_size=_MOST_BYTES, logger=_QUIET
                ),
                url,
                proxy,
            )
        except (WebSocketException, OSError, ValueError) as error:
            why = str(error) or "it did not answer"
            raise ConnectionError(f"Cannot reach {url}: {why}") from error

    async def send(self, data: bytes) -> None:
        try:
            await self._connection.send(data)
        except WebSocketException as error:
            raise ConnectionError(f"The connection was lost: {error}") from error

    async def receive(self) -> bytes:
        try:
            return await self._connection.recv(decode=False)
        except WebSocketException as error:
            raise ConnectionError(f"The connection was lost: {error}") from error

    async def close(self) -> None:
        await self._connection.close()
