"""Finding a match: cards, lists, the ladder and the quick-match queue."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial
from typing import Final, cast

from counterfire.asking import ask
from counterfire.channel import Message
from counterfire.game import PATIENCE_S, Game
from counterfire.lobby import resume
from counterfire.transport import Socket
from counterfire_protocol.bounds import MAX_PAGE
from counterfire_protocol.errors import TRANSIENT, RequestError
from counterfire_protocol.links import Invitation, socket_url
from counterfire_protocol.lobby import Card, Listing, Rung

SEEK_EVERY_S = 1.0
_STOP_S: Final = 2


async def about(
    where: Invitation | str,
    match: str | None = None,
    *,
    session: str | None = None,
    proxy: bool = False,
) -> Card:
    """The card of a match, given an invitation or invite link; or a server and the `match`."""
    if isinstance(where, str) and match is not None:
        server, invite = where, None
    else:
        server, match, invite = Invitation.from_link(where) if isinstance(where, str) else where
    request = {"type": "about", "invite": invite, "session": session}
    return cast(Card, (await ask(server, request, proxy, match))["card"])


async def matches(
    server: str, listing: Listing = "open", *, session: str | None = None, proxy: bool = False
) -> AsyncGenerator[Card, None]:
    """`open` matches or `broadcasts`; or, with a `session`, `mine` or those `finished`."""
    request = {"type": "matches", "list": listing, "session": session}
    async for page in _pages(server, request, proxy):
        for card in page["cards"]:
            yield card


async def ladder(
    server: str, *, session: str | None = None, proxy: bool = False
) -> AsyncGenerator[Rung, None]:
    """The members who have a rating, best first."""
    async for page in _pages(server, {"type": "ladder", "session": session}, proxy):
        for each in page["rungs"]:
            yield each


async def rung(server: str, *, session: str, proxy: bool = False) -> Rung | None:
    """The account's own place on the ladder."""
    reply = await ask(server, {"type": "ladder", "session": session, "limit": 1}, proxy)
    return cast(Rung | None, reply["yours"])


async def join_open(
    server: str,
    match: str,
    name: str,
    *,
    session: str,
    seat: int | None = None,
    accept: bool = False,
    patience_s: float = PATIENCE_S,
    proxy: bool = False,
) -> Game:
    """Take that `seat` of an open match, or the first that is free. Raises `full` if it is gone."""
    dial = partial(Socket.open, socket_url(server, match), proxy=proxy)
    return await Game.join(dial, None, name, patience_s, session=session, seat=seat, accept=accept)


async def quick_match(
    server: str,
    scenario: str,
    *,
    session: str,
    clock_s: float = 60,
    patience_s: float = PATIENCE_S,
    proxy: bool = False,
) -> Game:
    """Wait for a rated match against someone who asks for the same scenario and clock.

    Cancel it, as with `asyncio.timeout`, to leave the queue.
    """
    clock_ms = round(clock_s * 1000)
    request = {"type": "seek", "session": session, "scenario": scenario, "clock_ms": clock_ms}
    answered = None  # a server that cannot be reached at all is an error at once
    try:
        while True:
            try:
                match = (await ask(server, request, proxy))["match"]
            except (OSError, RequestError) as error:
                lasting = isinstance(error, RequestError) and error.code not in TRANSIENT
                if lasting or answered is None or time.monotonic() > answered + patience_s:
                    raise
            else:
                if match is not None:
                    return await resume(server, match, session, patience_s=patience_s, proxy=proxy)
                answered = time.monotonic()
            await asyncio.sleep(SEEK_EVERY_S)
    finally:
        with suppress(OSError, RequestError):  # a place that is not given up lapses
            await asyncio.wait_for(ask(server, {**request, "stop": True}, proxy), _STOP_S)


async def _pages(server: str, request: Message, proxy: bool) -> AsyncGenerator[Message, None]:
    after = None
    while True:
        page = await ask(server, {**request, "after": after, "limit": MAX_PAGE}, proxy)
        yield page
        if (after := page["next"]) is None:
            return
