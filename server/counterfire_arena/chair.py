"""A place at an offline table."""

import asyncio
import hashlib
from collections import Counter

from counterfire import Game, RequestError
from counterfire_protocol.codec import unpack
from counterfire_protocol.longhand import event_kinds
from counterfire_protocol.shorthand import ShortFrame, ShortWindow
from counterfire_server.matches.offline import Table


class Chair:
    """The SDK's transport at one end and a match's link at the other. It notes what passes.

    `first_contact` is the window that opened on the side's first contact. A `quiet` window opened
    with no event and no change to a contact, and the seat gave no order in it.
    """

    def __init__(self, table: Table, seat: int) -> None:
        self._table = table
        self._seat = seat
        self._inbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._link = _Link(self._inbox)
        self._stirred = True
        self.events: Counter[str] = Counter()
        self.orders: Counter[str] = Counter()
        self.refusals: Counter[str] = Counter()
        self.digest = hashlib.sha256()
        self.first_contact: int | None = None
        self.quiet = 0

    async def join(self, name: str) -> Game:
        return await Game.join(self._dial, self._table.invites[self._seat], name[:32])

    async def send(self, data: bytes) -> None:
        request = self._table.deliver(self._link, data)
        if request["type"] == "orders" and request["orders"]:
            self._stirred = True
            self.orders.update(order["kind"] for order in request["orders"])

    async def receive(self) -> bytes:
        data = await self._inbox.get()
        message = unpack(data)
        if isinstance(message, list):
            self.digest.update(data)
            self._note(ShortWindow(*message))
        elif message["type"] == "ack":
            self.refusals.update(refusal["code"] for refusal in message.get("refused", ()))
        return data

    async def close(self) -> None:
        """There is no socket to close."""

    def _note(self, window: ShortWindow) -> None:
        self.quiet += not self._stirred
        self._stirred = False
        for frame in map(ShortFrame._make, window.frames):
            kinds = event_kinds(frame.events)
            self.events.update(kinds)
            # A radar's bearing repeats for as long as it is on, and so is no news.
            self._stirred |= bool({*kinds} - {"emission"} or frame.contacts or frame.shifts)
        if self.first_contact is None and self.events["found"]:
            self.first_contact = window.window

    async def _dial(self) -> "Chair":
        return self


class _Link:
    def __init__(self, inbox: asyncio.Queue[bytes]) -> None:
        self._inbox = inbox

    def send(self, messages: list[bytes]) -> None:
        for message in messages:
            self._inbox.put_nowait(message)

    def dismiss(self, reason: RequestError) -> None:
        raise reason
