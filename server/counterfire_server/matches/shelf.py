"""The contents that this node has opened."""

import asyncio

from counterfire_engine.buying import survey
from counterfire_engine.content.lineup import lined_up
from counterfire_protocol.records import FormatError
from counterfire_server.content.offer import Offer
from counterfire_server.matches.terms import Content
from counterfire_server.store.interface import Store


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
                    content = await asyncio.to_thread(self._open, *key)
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
                    self._by_digest[digest] = await asyncio.to_thread(_reopen, stored)
        return self._by_digest[digest]

    def _open(self, name: str, sides: int | None, team: int) -> Content:
        return _surveyed(Content(lined_up(self._offer.pinned(name), sides, team)))


def _reopen(stored: bytes) -> Content:
    return _surveyed(Content.from_stored(stored))


def _surveyed(content: Content) -> Content:
    survey(content.setup)
    return content
