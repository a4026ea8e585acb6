"""Opening a websocket through a balancer that may hand it to a stalled node."""

import asyncio
import itertools
import logging
import random
from collections.abc import Awaitable, Callable, Iterator
from time import monotonic
from typing import Final, TypeVar
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

_MOST_BYTES: Final = 16 * 1024 * 1024  # a briefing holds the whole map
_OPEN_S: Final = 10
_CLOSE_S: Final = 1  # a stalled node never answers a close
_NEXT_ATTEMPT_S: Final = 1.0  # any sooner, and the attempts themselves swamp a recovering node
_BRISK_S: Final = 5  # by then, another node has a dead one's matches
_BUSY: Final = (429, 502, 503, 504)
RETRY_S = 8.0  # for a server that is restarting or full, before a client has a seat

Route = Callable[[str], str]  # from an address to where one attempt goes, in place of a balancer

_Opened = TypeVar("_Opened")
_reached: set[str] = set()  # a refusal from one of these servers is a restart, not a wrong address

# At DEBUG, `websockets` logs the bytes of messages, which hold passwords and sessions.
_QUIET: Final = logging.getLogger(__name__)
_QUIET.setLevel(logging.INFO)


class UnreachableError(ConnectionError):
    """Nothing was sent. It is `busy` if a server is there, but full or restarting."""

    def __init__(self, url: str, cause: BaseException) -> None:
        super().__init__(f"Cannot reach {url}: {str(cause) or 'it did not answer'}")
        if isinstance(cause, InvalidStatus):
            self.busy = cause.response.status_code in _BUSY
        else:
            cut = isinstance(cause.__cause__ or cause, EOFError | ConnectionResetError)
            self.busy = cut or urlsplit(url).netloc in _reached


class Line(ClientConnection):
    """Notes every byte that arrives, so that a long message on a slow link is not silence."""

    heard = 0.0
    unanswered = 0  # bytes sent since then
    stirred: asyncio.Event | None = None

    def data_received(self, data: bytes) -> None:
        self.heard, self.unanswered = monotonic(), 0
        if self.stirred is not None:
            self.stirred.set()
        super().data_received(data)


def waits() -> Iterator[float]:
    """Between attempts. The jitter keeps a node's clients from all arriving together."""
    longest, spent = 0.05, 0.0
    while True:
        yield (wait := random.uniform(longest / 2, longest))
        spent += wait
        longest = min(2 * longest, 0.4 if spent < _BRISK_S else 2.0)


async def first_dial(dial: Callable[[], Awaitable[_Opened]]) -> _Opened:
    """Waits a little for a server that is there, but cannot take the socket yet."""
    give_up, pauses = monotonic() + RETRY_S, waits()
    while True:
        try:
            return await dial()
        except UnreachableError as error:
            if not error.busy or monotonic() > give_up:
                raise
        await asyncio.sleep(next(pauses))


async def open_line(url: str, proxy: bool, route: Route = str) -> Line:
    """Up to three attempts overlap. The oldest is left alone, in case the link is merely slow."""
    attempts: list[asyncio.Task[Line]] = []
    give_up = monotonic() + _OPEN_S
    try:
        for count in itertools.count():
            if len(attempts) > 2:
                _discard(attempts.pop(1))
            attempts.append(asyncio.create_task(_attempt(url, proxy, route)))
            gap = _NEXT_ATTEMPT_S * random.uniform(0.6, 1) * (1 if count < 4 else 2)
            next_at = monotonic() + gap
            while (left := next_at - monotonic()) > 0:
                done, _ = await asyncio.wait(attempts, timeout=left, return_when="FIRST_COMPLETED")
                for attempt in done:
                    attempts.remove(attempt)
                    if attempt.exception() is None or not attempts:
                        return attempt.result()
            if monotonic() > give_up:
                break
        raise UnreachableError(url, TimeoutError())
    finally:
        for attempt in attempts:
            _discard(attempt)


async def _attempt(url: str, proxy: bool, route: Route) -> Line:
    try:
        line = await connect(
            route(url),
            proxy=proxy or None,
            compression=None,
            max_size=_MOST_BYTES,
            open_timeout=None,
            ping_interval=None,
            close_timeout=_CLOSE_S,
            logger=_QUIET,
            create_connection=Line,
        )
    except (WebSocketException, OSError, ValueError) as error:
        raise UnreachableError(url, error) from error
    assert isinstance(line, Line)
    _reached.add(urlsplit(url).netloc)
    return line


def _discard(attempt: asyncio.Task[Line]) -> None:
    def hang_up(_: object) -> None:
        if not attempt.cancelled() and attempt.exception() is None:
            attempt.result().transport.abort()

    attempt.cancel()
    attempt.add_done_callback(hang_up)
