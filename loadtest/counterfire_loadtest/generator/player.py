"""One seat under load. It speaks the protocol itself, to check every message that arrives."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from counterfire import Invitation, RequestError
from counterfire.channel import Message, raise_if_error
from counterfire_loadtest.generator.hall import Hall
from counterfire_loadtest.generator.line import Line
from counterfire_loadtest.generator.minds import Skimmer
from counterfire_loadtest.generator.timing import Readiness, Ticks, now_ms
from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.links import socket_url
from counterfire_protocol.shorthand import ShortWindow

_SHORT_FRAME: Final = 126  # websocket headers are 2 bytes below this and 4 above
_TOO_LATE: Final = ("stale_window", "match_over")
_RESIGNATION: Final = 2**31 - 1  # above the id of any orders


class Player:
    """It resigns at `last_window`. `done` is set at the match's end."""

    def __init__(
        self,
        hall: Hall,
        invitation: Invitation,
        deadlines: Ticks | Readiness,
        make_mind: Callable[[Any], Skimmer],
        last_window: float,
    ) -> None:
        self._hall = hall
        self._invitation = invitation
        self._deadlines = deadlines
        self._make_mind = make_mind
        self._last_window = last_window
        self._nonce = secrets.token_hex(16)
        self._line: Line | None = None
        self._mind: Skimmer | None = None
        self._reply: asyncio.Future[Message] | None = None
        self._asked = 0.0
        self._ordered = self._acknowledged = -1
        self.window = 0
        self.over = False
        self.done = asyncio.Event()

    async def join(self) -> None:
        """Joining again, with the same nonce, gives the same seat."""
        self.close()
        hall, (_, match, invite) = self._hall, self._invitation
        line = Line(partial(hall.deliver, self._take))
        await line.open(socket_url(hall.balancer.pick(match), match))
        self._line = line
        hello = {"invite": invite, "name": "load", "nonce": self._nonce}
        await self._ask({"type": "join", "id": 0, "v": VERSION, **hello})

    async def resign(self) -> None:
        try:
            if self._line is None and not self.over:
                await self.join()
            self._mind = None
            if not self.over:
                await self._ask({"type": "resign", "id": _RESIGNATION})
        except RequestError as error:
            if error.code != "match_over":
                raise
        finally:
            self.close()

    @property
    def connected(self) -> bool:
        return self._line is not None

    def close(self) -> None:
        if self._line is not None:
            self._line.close()
        self._line = self._mind = None

    def count_overdue(self, now: float) -> None:
        if not self.over:
            self._deadlines.count_overdue(self.window, now, self._hall.tally)

    def order(self) -> None:
        window, mind = self.window, self._mind
        if self._line is None or mind is None or self._ordered == window or mind.defeated:
            return
        self._ordered = window
        if window >= self._last_window:
            self._line.send(pack({"type": "resign", "id": _RESIGNATION}))
            self._mind = None
            return
        orders = mind.choose()
        self._hall.tally.orders += len(orders)
        message = {"type": "orders", "id": window + 1, "window": window, "orders": orders}
        message["ready"] = True
        self._deadlines.readied(window)
        self._line.send(pack(message))

    async def _ask(self, request: Message) -> None:
        assert self._line is not None
        self._reply = asyncio.get_running_loop().create_future()
        self._asked = now_ms()
        self._line.send(pack(request))
        try:
            raise_if_error(await self._reply)
        except BaseException:
            self.close()
            raise
        finally:
            self._reply = None

    def _take(self, data: bytes, arrived: float) -> None:
        try:
            if not data:
                raise ConnectionError("The server closed a connection.")
            self._hall.tally.bytes += len(data) + (2 if len(data) < _SHORT_FRAME else 4)
            message = unpack(data)
            if type(message) is list:
                self._take_window(ShortWindow._make(message), arrived)
            elif message["type"] == "ack" and message["id"] != _RESIGNATION:
                self._take_ack(message)
            else:
                self._take_other(message, arrived)
        except Exception as error:
            self.close()
            if self._reply is not None and not self._reply.done():
                self._reply.set_exception(error)
            elif not self.over:
                self._hall.fail(error)

    def _take_ack(self, ack: Message) -> None:
        self._acknowledged = ack["id"] - 1
        self._hall.tally.refused += len(ack.get("refused", ()))
        if self._mind is not None and self._acknowledged == self._ordered:
            self._mind.take_ack(ack)

    def _take_window(self, message: ShortWindow, arrived: float) -> None:
        tally, closed = self._hall.tally, self.window
        self.window = message.window
        if self.window != closed + 1:
            tally.error(f"Window {self.window} came after window {closed}.")
        if message.result:
            self.over = True
            self.done.set()
        elif self._mind is not None:
            if self._acknowledged != self._ordered:
                tally.missed += 1
                if not self._hall.plan.tick:
                    tally.error("A window resolved before its orders were acknowledged.")
            assert message.due is not None  # only a recess stops the clock
            self._deadlines.served(closed, arrived, message.due, tally)
            tally.client_turns += len(message.frames)
            self._mind.take_frames(message.frames, tally)
            self.order()

    def _take_other(self, message: Message, arrived: float) -> None:
        kind = message["type"]
        if kind == "welcome":
            self._hall.clock.compare(self._asked, message["now"], arrived)
            self.window, self.over = message["window"], bool(message.get("result"))
            self._mind = self._make_mind(message["snapshot"])
        if kind in ("welcome", "seats"):
            self._deadlines.begin(message["due"])
        if self._reply is not None and message.get("id", -1) in (None, 0, _RESIGNATION):
            if not self._reply.done():
                self._reply.set_result(message)
        elif kind == "error" and message["code"] not in _TOO_LATE:
            raise_if_error(message)
