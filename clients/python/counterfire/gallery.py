"""The truth of a match, window by window, as a watcher may see it."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from functools import partial
from typing import Self

from counterfire.channel import Channel, Message
from counterfire.game import PATIENCE_S
from counterfire.review import Review, read_facts
from counterfire.transport import Dial, Socket
from counterfire.view import Raw, View
from counterfire_protocol.briefing import Briefing
from counterfire_protocol.facts import Fact
from counterfire_protocol.gallery import WINDOWS_A_PART
from counterfire_protocol.links import Showing, socket_url
from counterfire_protocol.replies import PastCommand, Result, SeatInfo

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Truth:
    """What the seats sent in a window, what came of it, and each side's view at its end."""

    number: int
    commands: list[PastCommand]
    facts: list[Fact]
    views: list[View]


class Gallery:
    """`shown` windows can be seen, `delay` behind the match. It reconnects as a `Game` does."""

    match: str
    secret_hash: str
    delay: int

    def __init__(self, dial: Dial, opening: Message, patience_s: float) -> None:
        self.seats: list[SeatInfo] = []
        self.shown = 0
        self.result: Result | None = None
        self.rewinds = 0
        self._opening = opening
        self._pasts: dict[int, Raw] = {}
        self._briefing: Briefing | None = None
        self._news = asyncio.Event()
        self._fetching = asyncio.Lock()
        self._channel = Channel(dial, self._greeting, self._take, patience_s)

    @classmethod
    async def open(cls, dial: Dial, opening: Message, patience_s: float = PATIENCE_S) -> Self:
        gallery = cls(dial, opening, patience_s)
        await gallery._channel.open(gallery._news.set)
        return gallery

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close()

    async def windows(self) -> AsyncGenerator[Truth, None]:
        """Every window from the first to the last, as soon as each may be seen."""
        number, rewinds = 0, self.rewinds
        views: list[View] = []
        while True:
            self._news.clear()
            if rewinds != self.rewinds:
                number, rewinds = 0, self.rewinds
            if number < self.shown:
                past = await self._past(number)
                views = views if number else [View() for _ in past["frames"]]
                for view, frames in zip(views, past["frames"], strict=True):
                    view.events = [(f["turn"], event) for f in frames for event in view.apply(f)]
                copies = [view.copy() for view in views]
                yield Truth(number, past["commands"], read_facts([past]), copies)
                number += 1
            elif self.result is not None:
                return
            elif self._channel.failure is not None:
                raise self._channel.failure
            else:
                await self._news.wait()

    async def review(self) -> Review:
        """All that has been shown, turn by turn."""
        return Review([await self._past(number) for number in range(self.shown)])

    async def briefing(self) -> Briefing:
        if self._briefing is None:
            self._briefing = (await self._channel.request({"type": "briefing"}))["briefing"]
        return self._briefing

    async def replay(self) -> bytes:
        """The replay file of a match that is over."""
        return b"".join(part["data"] for part in await self._channel.parts("replay"))

    async def _past(self, number: int) -> Raw:
        async with self._fetching:
            if number not in self._pasts:
                part = number // WINDOWS_A_PART
                reply = await self._channel.request({"type": "review", "part": part})
                self._pasts.update(enumerate(reply["windows"], part * WINDOWS_A_PART))
        return self._pasts[number]

    def _greeting(self) -> Message:
        return self._opening

    def _take(self, message: Message) -> None:
        match message["type"]:
            case "overview":
                self._overview(message)
            case "truth" if message["shown"] > self.shown:
                self._pasts[message["shown"] - 1] = message["past"]
                self._show(message)
            case "seats":
                self.seats = message["seats"]

    def _overview(self, overview: Message) -> None:
        self.match, self.secret_hash = overview["match"], overview["secret_hash"]
        self.seats, self.delay = overview["seats"], overview["delay"]
        if overview["shown"] < self.shown:
            log.warning("The server has lost windows that this client saw; starting again.")
            self.rewinds += 1
            self._pasts.clear()
        self._show(overview)

    def _show(self, message: Message) -> None:
        self.shown, self.result = message["shown"], message.get("result")
        self._news.set()


async def watch(
    link: Showing | str,
    match: str | None = None,
    key: str | None = None,
    *,
    session: str | None = None,
    patience_s: float = PATIENCE_S,
    proxy: bool = False,
) -> Gallery:
    """Watch a broadcast or a shared match: by its link, or by its server, id and any key.

    A server that is closed to strangers wants a member's `session`.
    """
    if isinstance(link, str):
        link = Showing.from_link(link) if match is None else Showing(link, match, key)
    proofs = {name: proof for name, proof in (("key", link.key), ("session", session)) if proof}
    dial = partial(Socket.open, socket_url(link.server, link.match), proxy=proxy)
    return await Gallery.open(dial, {"type": "watch", **proofs}, patience_s)
