"""Group commit: gathers every match's changes for a moment, and stores them in one round trip."""

import asyncio
import logging
import time
from collections.abc import Callable
from itertools import islice
from typing import Final

from counterfire_server.matches.bots import only_bots
from counterfire_server.matches.leases import Leases
from counterfire_server.matches.match import Match
from counterfire_server.monitoring.logs import event
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.store.interface import Store, StoreError, Write

log = logging.getLogger(__name__)

_RETRY_S: Final = 0.25
# When many matches are writing, waiting longer lets more of them share each shard's script call.
_BUSY_MATCHES: Final = 8
_BUSY_FACTOR: Final = 4
# A busy server reads for this many matches, then resolves them, then takes the next few. The code
# of each step and the state of those matches then both stay in the processor's caches.
_MATCHES_A_GROUP: Final = 8
_GROUPS_A_BREATH: Final = 6  # between which the sockets get a turn


def _too_many(matches: list[Match]) -> bool:
    """Matches between bots do not count, or they would make people wait."""
    peoples = (match for match in matches if not only_bots(match))
    return any(islice(peoples, _BUSY_MATCHES, None))


class Committer:
    def __init__(
        self,
        store: Store,
        leases: Leases,
        gather_s: float,
        advance: Callable[[Match], None],
        on_answer: Callable[[Match, bool], None],
        on_outage: Callable[[float], None],
    ) -> None:
        """`on_outage` gets a time at which the store still took writes."""
        self._store = store
        self._leases = leases
        self._gather_s = gather_s
        self._advance = advance
        self._on_answer = on_answer
        self._on_outage = on_outage
        self._waiting: dict[Match, None] = {}
        self._unread: dict[Match, list[Callable[[], None]]] = {}
        self._busy = False
        self._finishing = False
        self.failing = False
        self._outage_told = False
        self._recovered = 0.0
        self._work = asyncio.Event()
        self.idle = asyncio.Event()
        self.idle.set()
        self.between_commits = asyncio.Event()
        self.between_commits.set()
        self.carded = asyncio.Event()  # for the lobby's clerk

    def add(self, match: Match) -> None:
        if not self._waiting:
            self._work.set()
            self.idle.clear()
        self._waiting[match] = None

    def defer(self, match: Match, read: Callable[[], None]) -> bool:
        """If the server is busy, put off reading a match's input until just before the commit."""
        if self._busy:
            self._unread.setdefault(match, []).append(read)
            self._work.set()
            self.idle.clear()
        return self._busy

    def catch_up(self, match: Match) -> None:
        for read in self._unread.pop(match, ()):
            read()

    def discard(self, match: Match) -> None:
        self._waiting.pop(match, None)

    def finish(self) -> None:
        """Have `run` return once all that is staged or unread has been answered."""
        self._finishing = True
        self._work.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        last = False
        while not last:
            await self._work.wait()
            await asyncio.sleep(self._gather_s * (_BUSY_FACTOR if self._busy else 1))
            last = self._finishing
            await self._resolve_ready()
            self._leases.check()
            while not self._leases.held.is_set():  # until then, a stored write proves nothing
                self._stop_deferring()
                await self._leases.held.wait()
            if not self._unread and not self._finishing:
                self._work.clear()
            matches = list(self._waiting)
            self._busy = _too_many(matches)
            overrun = loop.call_later(self._gather_s * _BUSY_FACTOR, self._stop_deferring)
            self._waiting.clear()
            self.between_commits.clear()
            writes = [match.take_write() for match in matches]
            began = time.monotonic()
            answers = await self._commit(writes)
            self._leases.check()
            if writes:
                TALLY.commit_ms.add((time.monotonic() - began) * 1000)
                TALLY.commit_writes.add(len(writes))
            if any(write.card for write in writes):
                self.carded.set()
            self.between_commits.set()
            overrun.cancel()
            for match, stored in zip(matches, answers, strict=True):
                self._on_answer(match, stored)
            if not self._waiting and not self._unread:
                self.idle.set()

    async def check_store(self, since: float) -> None:
        """At each beat: a pause that began with a commit would show that someone had acted."""
        if self._outage_told and self.failing:
            return
        try:
            await self._store.probe()
        except StoreError:
            refusing = True
        else:
            refusing = self.failing
        if refusing and not self._outage_told:
            self._on_outage(max(since, self._recovered))
        self._outage_told = refusing

    def _stop_deferring(self) -> None:
        """The store is slow, and input must not wait on it."""
        self._busy = False
        for match in list(self._unread):
            self.catch_up(match)

    async def _resolve_ready(self) -> None:
        matches = list({**self._waiting, **self._unread})
        for count, start in enumerate(range(0, len(matches), _MATCHES_A_GROUP), 1):
            group = matches[start : start + _MATCHES_A_GROUP]
            for match in group:
                self.catch_up(match)
            for match in group:
                if match in self._waiting:
                    self._advance(match)
            if count % _GROUPS_A_BREATH == 0:
                await asyncio.sleep(0)

    async def _commit(self, writes: list[Write]) -> list[bool]:
        """Send the same bytes until the store answers: it may have taken them the first time."""
        while True:
            try:
                answers = await self._store.commit(writes) if writes else []
            except StoreError as error:
                if not self.failing:
                    facts = event("store_away", why=str(error))
                    log.warning("Matches wait, because commits are failing.", extra=facts)
                    self.failing = True
                await asyncio.sleep(_RETRY_S)
                continue
            if self.failing:
                log.warning("The store is back, and matches go on.", extra=event("store_back"))
                self.failing = False
            if self._outage_told:
                self._outage_told, self._recovered = False, time.monotonic()
            return answers
