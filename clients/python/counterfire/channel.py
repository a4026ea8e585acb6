"""A seat's requests and replies, carried across lost connections."""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

from counterfire.dialling import first_dial, waits
from counterfire.transport import Dial, MovedError, Socket, Transport
from counterfire_protocol import VERSION
from counterfire_protocol.bounds import MAX_MESSAGE_BYTES
from counterfire_protocol.codec import pack
from counterfire_protocol.errors import TRANSIENT, RequestError
from counterfire_protocol.links import Showing
from counterfire_protocol.longhand import read_reply

log = logging.getLogger(__name__)

Message = dict[str, Any]

_WELCOME_S: Final = 30
_STRAY_S: Final = 60


def raise_if_error(reply: Message) -> Message:
    if reply["type"] == "error":
        raise RequestError(reply["code"], reply["text"])
    return reply


class Channel:
    """`greeting` makes the join or resume for each new connection; `on_message` gets all news.

    A request that has no reply when the connection drops is sent again, with the same id.
    """

    def __init__(
        self,
        dial: Dial,
        greeting: Callable[[], Message],
        on_message: Callable[[Message], None],
        patience_s: float,
    ) -> None:
        self._dial = dial
        self._greeting = greeting
        self._on_message = on_message
        self.patience_s = patience_s
        self._transport: Transport | None = None
        self._first: Socket | None = None  # which knows where the server is
        self._pending: dict[int, tuple[bytes, asyncio.Future[Message]]] = {}
        self._last_id = 0
        self._strays: list[float] = []  # when each greeting that got no answer was sent
        self._reader: asyncio.Task[None] | None = None
        self.failure: BaseException | None = None

    async def open(self, on_end: Callable[[], None]) -> None:
        """An address at which there is no server is an error at once."""
        transport = await self._connect(await first_dial(self._dial))
        self._first = transport if isinstance(transport, Socket) else None
        self._reader = asyncio.create_task(self._read(transport))
        self._reader.add_done_callback(lambda _: on_end())

    async def close(self) -> None:
        transport = self._transport
        self._fail(ConnectionError("The game has been closed."))
        if self._reader is not None:
            self._reader.cancel()
            await asyncio.wait([self._reader])
        if transport is not None:
            await transport.close()

    async def request(self, message: Message) -> Message:
        self._last_id += 1
        request_id = self._last_id
        data = pack({**message, "id": request_id})
        if len(data) > MAX_MESSAGE_BYTES:  # the server would not read it, so could not name its id
            raise RequestError(
                "too_large", "That message is too large. Send fewer orders at a time."
            )
        while True:
            if self.failure is not None:
                raise self.failure
            answer: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
            self._pending[request_id] = data, answer
            try:
                if self._transport is not None:
                    with suppress(OSError):  # the reader notices too, and reconnects
                        await self._transport.send(data)
                reply = await answer
            finally:
                del self._pending[request_id]
            if reply["type"] != "error" or reply["code"] not in TRANSIENT:
                return raise_if_error(reply)
            await asyncio.sleep(random.uniform(0.25, 0.5))

    async def parts(self, kind: str) -> list[Message]:
        """Every part of the `replay` or the `review`."""
        parts = [await self.request({"type": kind, "part": 0})]
        for part in range(1, parts[0]["parts"]):
            parts.append(await self.request({"type": kind, "part": part}))
        return parts

    async def share(self) -> Showing:
        key = (await self.request({"type": "share"}))["key"]
        if self._first is None:
            raise ConnectionError("This match is on no server, so it has no link.")
        return Showing.at_socket(self._first.url, key)

    async def rematch(self, token: str) -> tuple[Dial, Message]:
        """The way to the new match, and what to put in the `join`. `token` is the old seat's."""
        offer = await self.request({"type": "rematch"})
        assert self._first is not None  # offline, the request is refused
        url = f"{self._first.url.rpartition('/')[0]}/{offer['match']}"
        fields = {"invite": offer["invite"], **({"session": token} if offer["account"] else {})}
        return partial(Socket.open, url, proxy=self._first.proxy), fields

    async def _read(self, transport: Transport) -> None:
        try:
            while True:
                try:
                    await self._listen(transport)
                except OSError as error:
                    log.info("Reconnecting. %s", error)
                    moved = isinstance(error, MovedError)
                self._transport = None
                if not moved:
                    await transport.close()
                transport = await self._connect(transport if moved else None)
        except Exception as error:
            self._fail(error)

    async def _listen(self, transport: Transport) -> None:
        while True:
            message = read_reply(await transport.receive())
            self._on_message(message)
            if waiting := self._pending.get(message.get("id")):
                if not waiting[1].done():
                    waiting[1].set_result(message)
            elif message["type"] == "error" and message["id"] is None:
                if message["code"] == "replaced" and self._strays:
                    # A stalled node that wakes can still pass on a greeting that we gave up on.
                    if time.monotonic() < self._strays.pop() + _STRAY_S:
                        raise ConnectionError("An earlier attempt took the seat.")
                if message["code"] not in TRANSIENT:
                    raise_if_error(message)

    async def _connect(self, transport: Transport | None) -> Transport:
        give_up = time.monotonic() + self.patience_s
        pauses = waits()
        while True:
            if transport is None:
                await asyncio.sleep(next(pauses))
            try:
                transport = transport or await self._dial()
                try:
                    async with asyncio.timeout(_WELCOME_S):
                        await self._greet(transport)
                except TimeoutError:
                    raise ConnectionError("The server did not answer.") from None
                self._transport = transport
                for data, answer in list(self._pending.values()):
                    if not answer.done():
                        await transport.send(data)
                return transport
            except BaseException as error:
                self._transport = None
                if isinstance(error, MovedError) and time.monotonic() < give_up:
                    continue
                if transport is not None:
                    await transport.close()
                transport = None
                transient = isinstance(error, RequestError) and error.code in TRANSIENT
                if not (transient or isinstance(error, OSError)) or time.monotonic() > give_up:
                    raise

    async def _greet(self, transport: Transport) -> None:
        self._strays = [*self._strays[-3:], time.monotonic()]
        await transport.send(pack({**self._greeting(), "id": 0, "v": VERSION}))
        while True:
            message = read_reply(await transport.receive())
            if message["type"] in ("welcome", "overview", "error"):
                self._strays.pop()
            self._on_message(raise_if_error(message))
            if message["type"] in ("welcome", "overview"):
                self._last_id = max(self._last_id, message.get("last_id", 0))
                return

    def _fail(self, error: BaseException) -> None:
        self.failure = self.failure or error
        for _, answer in self._pending.values():
            if not answer.done():
                answer.set_exception(error)
