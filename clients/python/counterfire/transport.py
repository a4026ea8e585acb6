"""How a client's bytes reach a match: over a websocket, or straight into an offline one."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import Final, Protocol, Self

from websockets.exceptions import WebSocketException

from counterfire.dialling import Line, Route, open_line, waits
from counterfire_protocol.codec import PING, PONG

QUIET_S = 2.0  # before a ping
ANSWER_S = 0.6  # for any byte to follow it
_LONGEST_ANSWER_S: Final = 8
_SLOW_BYTES_A_S: Final = 8000  # the ping may be behind a long message on its way up
_LAST_CHANCE_S: Final = 0.05
_LONGEST_SILENCE_S: Final = 40  # even with no other connection to be had


class MovedError(ConnectionError):
    """The server fell silent. The transport now holds a new connection, which has no seat yet."""


class Transport(Protocol):
    """`send` and `receive` raise `OSError` once the other end is gone."""

    async def send(self, data: bytes) -> None: ...

    async def receive(self) -> bytes: ...

    async def close(self) -> None: ...


Dial = Callable[[], Awaitable[Transport]]


class Socket:
    """Pings when it is quiet. It leaves a silent connection only once another has opened."""

    def __init__(self, line: Line, url: str, proxy: bool, route: Route = str) -> None:
        self.url = url
        self.proxy = proxy
        self._route = route
        self._line = line
        self._spare: Line | None = None
        self._watchdog = asyncio.create_task(self._watch())

    @classmethod
    async def open(cls, url: str, *, proxy: bool = False, route: Route = str) -> Self:
        """Proxy variables are obeyed only when asked: a token should go where its link says."""
        return cls(await open_line(url, proxy, route), url, proxy, route)

    async def send(self, data: bytes) -> None:
        self._line.unanswered += len(data)
        try:
            await self._line.send(data)
        except WebSocketException as error:
            raise ConnectionError(f"The connection was lost: {error}") from error

    async def receive(self) -> bytes:
        try:
            while (data := await self._line.recv(decode=False)) == PONG:
                pass
        except WebSocketException as error:
            if self._spare is None:
                raise ConnectionError(f"The connection was lost: {error}") from error
            self._line, self._spare = self._spare, None
            self._watchdog = asyncio.create_task(self._watch())
            raise MovedError("The server fell silent.") from None
        return data

    async def close(self) -> None:
        self._watchdog.cancel()
        if spare := self._spare:
            self._spare = None
            spare.transport.abort()
        await self._line.close()

    async def _watch(self) -> None:
        line, patience = self._line, ANSWER_S
        while not line.transport.is_closing():
            heard = line.heard
            await asyncio.sleep(heard + QUIET_S * random.uniform(0.9, 1) - monotonic())
            if line.heard != heard:
                patience = ANSWER_S
            elif not line.transport.is_reading():  # the silence is ours: messages lie unread
                line.heard = monotonic()
            elif await self._answers(patience + line.unanswered / _SLOW_BYTES_A_S):
                patience = ANSWER_S
            elif not line.transport.is_closing():
                await self._seek_spare()
                # A server that was only busy is given longer, or its clients would add to that.
                patience = min(2 * patience, _LONGEST_ANSWER_S)

    async def _answers(self, patience: float) -> bool:
        stirred = self._line.stirred = asyncio.Event()
        with suppress(TimeoutError, WebSocketException):
            async with asyncio.timeout(patience):
                await self._line.send(PING)
                await stirred.wait()
        return stirred.is_set()

    async def _seek_spare(self) -> None:
        """Returns when the connection has spoken or closed after all, or has been given up."""
        line = self._line
        assert line.stirred is not None
        jobs = [line.stirred.wait(), line.wait_closed(), self._replace(line.stirred)]
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when="FIRST_COMPLETED")
        finally:
            for task in tasks:
                task.cancel()

    async def _replace(self, stirred: asyncio.Event) -> None:
        give_up = monotonic() + _LONGEST_SILENCE_S
        for wait in waits():
            with suppress(OSError):
                spare = await open_line(self.url, self.proxy, self._route)
                try:
                    await asyncio.sleep(_LAST_CHANCE_S)
                    if stirred.is_set():
                        return
                    self._spare = spare
                    break
                finally:
                    if self._spare is None:
                        spare.transport.abort()
            if monotonic() > give_up:
                break
            await asyncio.sleep(wait)
        self._line.transport.abort()
