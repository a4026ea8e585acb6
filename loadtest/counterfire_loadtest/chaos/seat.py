"""One client among faults. The SDK's channel reconnects for it; it notes all that it is told."""

import asyncio
import math
import random
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from counterfire import Invitation, Order, RequestError, View
from counterfire.channel import Channel, Message
from counterfire_loadtest.balancer import Balancer
from counterfire_loadtest.chaos.audit import Findings, Given, Testimony
from counterfire_loadtest.chaos.wire import Wire
from counterfire_loadtest.effects import standing
from counterfire_loadtest.workload import Workload
from counterfire_protocol.links import socket_url

PATIENCE_S: Final = 60
_SLOW_S: Final = 0.5  # an ack that takes longer was held up


class Outage(NamedTuple):
    """A wait that ended with an ack. It was for a new connection, or only for a slow answer."""

    match: str
    began: float
    ended: float
    reconnected: bool


@dataclass
class Venue:
    """What all the seats share. A seat thinks for up to `think_s` in each window."""

    balancer: Balancer
    think_s: float
    findings: Findings = field(default_factory=Findings)
    outages: list[Outage] = field(default_factory=list)
    missed_turns: int = 0
    windows: int = 0
    closing: bool = False


class Seat:
    told: Testimony

    def __init__(self, venue: Venue, invitation: Invitation, workload: Workload, seed: str) -> None:
        self._venue = venue
        self._match = invitation.match
        self._url = socket_url(invitation.server, invitation.match)
        self._workload = workload
        self._dice = random.Random(seed)
        nonce = secrets.token_hex(16)
        self._hello: Message = {"invite": invitation.invite, "name": "load", "nonce": nonce}
        self._channel = Channel(self._dial, self._greeting, self._take, PATIENCE_S)
        self._wire: Wire | None = None
        self._view = View()
        self._token = ""
        self._window = self._mark = 0
        self._news = asyncio.Event()
        self._hurried = False
        self._lost_at: float | None = None
        self._asked_at: float | None = None
        self._answered = -math.inf  # when the last command that has had its ack was sent
        self.over = False

    async def join(self) -> None:
        await self._channel.open(self._news.set)

    async def close(self) -> None:
        await self._channel.close()

    def playing_since(self, moment: float) -> bool:
        """Whether it has had an ack for something sent after that, and is not being held up."""
        slow = self._asked_at is not None and time.monotonic() - self._asked_at > _SLOW_S
        return self.over or (self._answered > moment and self._lost_at is None and not slow)

    def cut(self, kind: str, *, idle: bool) -> None:
        """Break its connection: now if `idle`, or else on a message that it sends at once."""
        if self._wire is not None and idle:
            self._wire.cut()
        elif self._wire is not None:
            self._wire.doom = kind
            self.hurry()

    def hurry(self) -> None:
        self._hurried = True
        self._news.set()

    async def play(self) -> None:
        """Until the match is over or the venue closes."""
        played = self._window - 1
        while not (self.over or self._venue.closing):
            if self._window > played:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._dice.uniform(0, self._venue.think_s)):
                        while not self._hurried and self._lost_at is None:
                            await self._wait()
                self._venue.missed_turns += self._window - played - 1
                played = self._window
                if not await self._order(self._workload.choose(self._view, self._dice)):
                    self._venue.missed_turns += not self.over
            elif self._hurried or self._lost_at is not None:
                await self._order([])  # its ack shows that the match is being played again
            else:
                async with asyncio.timeout(PATIENCE_S + 2 * self._venue.think_s):
                    await self._wait()

    async def resign(self) -> None:
        await self._command({"type": "resign"})

    async def see_out(self) -> None:
        while not self.over:
            await self._wait()

    async def replay(self) -> bytes:
        return b"".join(part["data"] for part in await self._channel.parts("replay"))

    async def _wait(self) -> None:
        if self._channel.failure is not None:
            raise self._channel.failure
        self._news.clear()
        await self._news.wait()

    async def _order(self, orders: list[Order]) -> bool:
        window = self._window
        self._hurried = False
        self._asked_at = asked = time.monotonic()
        ack = await self._command(
            {"type": "orders", "window": window, "orders": orders, "ready": True}
        )
        now, self._asked_at = time.monotonic(), None
        if self._lost_at is not None or now - asked > _SLOW_S:
            began = min(asked, self._lost_at or asked)
            self._venue.outages.append(Outage(self._match, began, now, self._lost_at is not None))
        if ack is not None:
            self.told.acknowledged[ack["id"]] = Given.of(window, standing(orders, ack))
            self._answered, self._lost_at = asked, None
        return ack is not None

    async def _command(self, command: Message) -> Message | None:
        """Its ack, or None if it came too late."""
        try:
            async with asyncio.timeout(PATIENCE_S):
                return await self._channel.request(command)
        except RequestError as error:
            if error.code not in ("stale_window", "match_over"):
                raise
            return None

    async def _dial(self) -> Wire:
        self._note_loss()
        self._wire = await Wire.open(self._url, route=self._route)
        return self._wire

    def _route(self, _: str) -> str:
        return socket_url(self._venue.balancer.pick(self._match), self._match)

    def _note_loss(self) -> None:
        if self._token and self._lost_at is None:
            self._lost_at = time.monotonic()

    def _greeting(self) -> Message:
        self._note_loss()  # a socket that leaves a silent node dials for itself
        if not self._token:
            return {"type": "join", **self._hello}
        return {"type": "resume", "token": self._token, "window": self._window, "mark": self._mark}

    def _take(self, message: Message) -> None:
        if message["type"] == "window":
            frames = message["frames"]
            if message["window"] == self._window + 1:  # the audit reports any other
                for frame in frames:
                    self._view.apply(frame)
        elif message["type"] == "welcome":
            frames = message["missed"] if self._token else []
            if self._token:
                self.hurry()
            else:
                self.told = Testimony(message["seat"], message["side"], message["window"])
            self._token = message["token"]
            self._view.reset(message["snapshot"])
        else:
            return
        self.told.shown(frames, message["window"], message["mark"])
        self._venue.windows += (message["window"] - self._window) * (self.told.seat == 0)
        self._window, self._mark = message["window"], message["mark"]
        self.over = message.get("result") is not None
        self._news.set()
