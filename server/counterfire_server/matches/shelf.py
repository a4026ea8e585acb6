"""The contents that this node has opened."""

import asyncio
import sys
from collections.abc import Callable
from functools import partial
from typing import Final

from counterfire_engine.buying import survey
from counterfire_engine.content.lineup import lined_up
from counterfire_protocol.records import FormatError
from counterfire_server.content.offer import Offer
from counterfire_server.matches.terms import Content
from counterfire_server.store.interface import Store

# The loop waits this long for the interpreter's lock, each time that it comes back from the kernel.
_SWITCH_S: Final = 0.0002


class Shelf:
    """Opening one draws its map and builds its region graphs, so it is done in a thread."""

    def __init__(self, store: Store, offer: Offer) -> None:
        self._store = store
        self._offer = offer
        self._by_name: dict[tuple[str, int | None, int], Content] = {}
        self._by_digest: dict[str, Content] = {}
        self._opening = asyncio.Lock()

    async def offered(self, name: str, sides: int | None = None, team: int = 1) -> Content:
        key = name, sides, team
        if key not in self._by_name:
            async with self._opening:
                if key not in self._by_name:
                    content = await asyncio.to_thread(_aside, partial(self._open, *key))
                    self._by_name[key] = self._by_digest.setdefault(content.digest, content)
        content = self._by_name[key]
        await self._store.keep_content(content.digest, content.stored)
        return content

    async def pinned(self, digest: str) -> Content:
        if digest not in self._by_digest:
            async with self._opening:
                if digest not in self._by_digest:
                    stored = await self._store.content(digest)
                    if stored is None:
                        raise FormatError("its scenario is missing from the store")
                    reopen = partial(Content.from_stored, stored)
                    self._by_digest[digest] = await asyncio.to_thread(_aside, reopen)
        return self._by_digest[digest]

    def _open(self, name: str, sides: int | None, team: int) -> Content:
        return Content(lined_up(self._offer.pinned(name), sides, team))


def _aside(opening: Callable[[], Content]) -> Content:
    """Also does now whatever grows with the map, so that no request has to."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_S)
    try:
        content = opening()
        survey(content.setup)
        _ = content.stored, content.briefing
        return content
    finally:
        sys.setswitchinterval(usual)
