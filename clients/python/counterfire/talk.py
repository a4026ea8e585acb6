"""A seat's chat and markers."""

import asyncio
from collections import deque
from typing import Final, Literal

from counterfire.channel import Channel, Message
from counterfire.orders import Point
from counterfire_protocol.talk import Conversation, Line, Marker, MarkerKind

_LINES_KEPT: Final = 1000


class Talker:
    """`chat` is oldest first. It, `markers` and the `muted` seats stay current by themselves."""

    seat: int
    _channel: Channel
    _news: asyncio.Event

    def __init__(self) -> None:
        self.chat: list[Line] = []
        self.markers: list[Marker] = []
        self.muted: set[int] = set()
        self._unheard: deque[Line] = deque(maxlen=_LINES_KEPT)
        self._seated = False
        self._commanding = asyncio.Lock()

    async def say(self, text: str, to: Literal["all", "side"] | int = "all") -> None:
        """Speak to everyone, or to the seat's own side. A referee gives a side's number."""
        audience = {"to": "side", "side": to} if isinstance(to, int) else {"to": to}
        await self._command({"type": "say", "text": text, **audience})

    async def next_line(self) -> Line:
        """Wait for the next line that someone else has said since this client took its seat."""
        while not self._unheard:
            if self._channel.failure is not None:
                raise self._channel.failure
            self._news.clear()
            await self._news.wait()
        return self._unheard.popleft()

    async def mute(self, seat: int, muted: bool = True) -> None:
        """Stop being sent what someone says, or start again. They are not told."""
        await self._command({"type": "mute", "seat": seat, "muted": muted})
        self.muted = self.muted | {seat} if muted else self.muted - {seat}

    async def mark(self, at: Point, kind: MarkerKind = "note", label: str = "") -> None:
        """Put a marker on the side's map. It is in `markers` when this returns."""
        marker = {"type": "mark", "kind": kind, "x": round(at[0]), "y": round(at[1])}
        await self._command(marker | ({"label": label} if label else {}))

    async def unmark(self, marker: Marker | int) -> None:
        """Take off any of the side's markers."""
        number = marker if isinstance(marker, int) else marker["id"]
        await self._command({"type": "unmark", "marker": number})

    async def _command(self, message: Message) -> Message:
        async with self._commanding:  # their ids must arrive in order, even after a retry
            return await self._channel.request(message)

    def _overhear(self, message: Message) -> None:
        match message["type"]:
            case "said":
                self.chat = [*self.chat, message["line"]][-_LINES_KEPT:]
                self._queue([message["line"]])
            case "markers":
                others = [marker for marker in self.markers if marker["side"] != message["side"]]
                self.markers = others + message["markers"]
            case "seats" if self.muted:
                self.muted &= {seat["seat"] for seat in message["seats"] if seat["name"]}
            case "welcome" | "overview":
                self._rejoin(message["heard"])

    def _rejoin(self, heard: Conversation) -> None:
        if self._seated:
            since = self.chat[-1]["at"] if self.chat else 0
            self._queue([n for n in heard["chat"] if n["at"] >= since and n not in self.chat])
        self.chat, self.markers, self.muted = heard["chat"], heard["markers"], {*heard["muted"]}
        self._seated = True

    def _queue(self, lines: list[Line]) -> None:
        self._unheard.extend(line for line in lines if line["seat"] != self.seat)
        self._news.set()
