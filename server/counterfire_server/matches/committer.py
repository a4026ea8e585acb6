"""Group commit: gathers every match's changes for a moment, and stores them in one round trip."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final

from counterfire_server.matches.match import Match
from counterfire_server.store.interface import Store, StoreError, Write

log = logging.getLogger(__name__)

_RETRY_S: Final = 0.25
# Each shard in a batch costs a script call. When many matches are writing, waiting longer lets
# more of them share each call; a quiet server answers at once.
_BUSY_MATCHES: Final = 8
_BUSY_FACTOR: Final = 4
_MATCHES_A_BREATH: Final = 64  # between which the sockets get a turn


class Committer:
    def __init__(
        self,
        store: Store,
        gather_s: float,
        advance: Callable[[Match], None],
        on_answer: Callable[[Match, bool], None],
        on_outage: Callable[[int | None], None],
    ) -> None:
        """`on_outage` gets None when the store fails, then the milliseconds for which it did."""
        self._store = store
        self._gather_s = gather_s
        self._advance = advance
        self._on_answer = on_answer
        self._on_outage = on_outage
        self._waiting: dict[Match, None] = {}
        self._work = asyncio.Event()
        self.idle = asyncio.Event()
        self.idle.set()

    def add(self, match: Match) -> None:
        if not self._waiting:
            self._work.set()
            self.idle.clear()
        self._waiting[match] = None

    def discard(self, match: Match) -> None:
        self._waiting.pop(match, None)

    async def run(self) -> None:
        while True:
            await self._work.wait()
            await asyncio.sleep(self._gather_s)
            if len(self._waiting) > _BUSY_MATCHES:
                await asyncio.sleep(self._gather_s * (_BUSY_FACTOR - 1))
            await self._resolve_ready()
            self._work.clear()
            matches = list(self._waiting)
            self._waiting.clear()
            answers, outage_ms = await self._commit([match.take_write() for match in matches])
            for match, stored in zip(matches, answers, strict=True):
                self._on_answer(match, stored)
            if outage_ms is not None:
                self._on_outage(outage_ms)
            if not self._waiting:
                self.idle.set()

    async def _resolve_ready(self) -> None:
        """One after another: the engine then stays in the processor's caches, and costs less."""
        for count, match in enumerate(list(self._waiting), 1):
            if match in self._waiting:
                self._advance(match)
            if count % _MATCHES_A_BREATH == 0:
                await asyncio.sleep(0)

    async def _commit(self, writes: list[Write]) -> tuple[list[bool], int | None]:
        """Send the same bytes until the store answers: it may have taken them the first time."""
        began = time.monotonic()
        failed = False
        while True:
            try:
                answers = await self._store.commit(writes) if writes else []
            except StoreError as error:
                if not failed:
                    log.warning("Matches are paused, because the store failed. %s", error)
                    self._on_outage(None)
                failed = True
                await asyncio.sleep(_RETRY_S)
                continue
            if not failed:
                return answers, None
            log.warning("The store is back, and matches go on.")
            return answers, round((time.monotonic() - began) * 1000)
