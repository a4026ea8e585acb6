"""Group commit: gathers every match's changes for a moment, and stores them in one round trip."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final

from counterfire_server.matches.bots import only_bots
from counterfire_server.matches.clocks import Clocks
from counterfire_server.matches.leases import Leases
from counterfire_server.matches.match import Match
from counterfire_server.monitoring.logs import event
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.store.interface import Store, StoreError
from counterfire_server.store.write import Write

log = logging.getLogger(__name__)

_RETRY_S: Final = 0.25
# When many matches are writing, waiting longer lets more of them share each shard's script call.
_BUSY_MATCHES: Final = 8
_BUSY_FACTOR: Final = 4
# A deadline brings on a commit, so writes wait for one that is this many gatherings away.
_RIDING_FACTOR: Final = 2.5
# A busy server reads for this many matches, then resolves them, then takes the next few. The code
# of each step and the state of those matches then both stay in the processor's caches.
_MATCHES_A_GROUP: Final = 8
_GROUPS_A_BREATH: Final = 6  # between which the sockets get a turn
_ANSWERS_A_BREATH: Final = 200


def _too_many(matches: list[Match]) -> bool:
    """Matches between bots do not count, or they would make people wait."""
    peoples = 0
    for match in matches:
        peoples += not only_bots(match)
        if peoples > _BUSY_MATCHES:
            return True
    return False


class Committer:
    def __init__(
        self,
        store: Store,
        leases: Leases,
        gather_ms: int,
        clocks: Clocks,
        advance: Callable[[Match], None],
        on_answer: Callable[[Match, bool], None],
        on_outage: Callable[[float], None],
    ) -> None:
        """`on_outage` gets a time at which the store still took writes."""
        self._store = store
        self._leases = leases
        self._gather_s = gather_ms / 1000
        self._riding_ms = round(gather_ms * _RIDING_FACTOR)
        self._clocks = clocks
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
        self._resting = True  # nothing is being gathered or committed
        self._hurried = False
        self._began = 0.0  # the last commit
        self._gathering: asyncio.TimerHandle | None = None
        self._gathered = asyncio.Event()
        self.idle = asyncio.Event()
        self.idle.set()
        self.between_commits = asyncio.Event()
        self.between_commits.set()
        self.carded = asyncio.Event()  # for the lobby's clerk

    def add(self, match: Match) -> None:
        self._waiting[match] = None
        if self._resting:
            self._gather()

    def defer(self, match: Match, read: Callable[[], None]) -> bool:
        """If the server is busy, put off reading a match's input until just before the commit."""
        if not self._busy:
            return False
        reads = self._unread.get(match)
        if reads is None:
            self._unread[match] = [read]
        else:
            reads.append(read)
        if self._resting:
            self._gather()
        return True

    def has_unread(self, match: Match) -> bool:
        return match in self._unread

    def catch_up(self, match: Match) -> None:
        if match in self._unread:
            for read in self._unread.pop(match):
                read()

    def discard(self, match: Match) -> None:
        self._waiting.pop(match, None)

    def hurry(self) -> None:
        """A deadline has come. Commit now, or one gathering after the last commit began."""
        if not self._resting:
            self._hurried = True
            if self._gathering is not None:
                self._gathering.cancel()
                self._gather()

    def finish(self) -> None:
        """Have `run` return once all that is staged or unread has been answered."""
        self._finishing = True
        if self._resting:
            self._gather()

    async def run(self) -> None:
        last = False
        while not last:
            await self._gathered.wait()
            self._gathered.clear()
            last = self._finishing
            await self._resolve_ready()
            self._leases.check()
            while not self._leases.held.is_set():  # until then, a stored write proves nothing
                self._stop_deferring()
                await self._leases.held.wait()
            await self._commit_waiting()
            if self._waiting or self._unread or (self._finishing and not last):
                self._gather()
            else:
                self._resting, self._hurried = True, False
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

    def _gather(self) -> None:
        self._resting = False
        self.idle.clear()
        wait_s = self._gather_s
        if self._hurried:
            wait_s += self._began - time.monotonic()
        elif self._busy or self._clocks.ring_within(self._riding_ms):
            wait_s *= _BUSY_FACTOR
        if self._hurried and wait_s <= 0:
            self._stop_gathering()
        else:
            self._gathering = asyncio.get_running_loop().call_later(wait_s, self._stop_gathering)

    def _stop_gathering(self) -> None:
        self._gathering = None
        self._gathered.set()

    async def _commit_waiting(self) -> None:
        matches = list(self._waiting)
        self._waiting.clear()
        self._hurried = False
        self._busy = _too_many(matches)
        overrun = None
        if self._busy or self._unread:
            loop = asyncio.get_running_loop()
            overrun = loop.call_later(self._gather_s * _BUSY_FACTOR, self._stop_deferring)
        self.between_commits.clear()
        writes = [match.take_write() for match in matches]
        self._began = time.monotonic()
        answers = await self._commit(writes)
        if writes:
            TALLY.commit_ms.add((time.monotonic() - self._began) * 1000)
            TALLY.commit_writes.add(len(writes))
        if any(write.card is not None for write in writes):
            self.carded.set()
        self.between_commits.set()
        if overrun is not None:
            overrun.cancel()
        self._leases.check()
        for start in range(0, len(matches), _ANSWERS_A_BREATH):
            if start:
                await asyncio.sleep(0)
                self._leases.check()
            self._answer(matches, answers, start)

    def _answer(self, matches: list[Match], answers: list[bool], start: int) -> None:
        for place in range(start, min(start + _ANSWERS_A_BREATH, len(matches))):
            self._on_answer(matches[place], answers[place])

    def _stop_deferring(self) -> None:
        """The store is slow, and input must not wait on it."""
        self._busy = False
        for match in list(self._unread):
            self.catch_up(match)

    async def _resolve_ready(self) -> None:
        matches = list({**self._waiting, **self._unread})
        for count, start in enumerate(range(0, len(matches), _MATCHES_A_GROUP), 1):
            self._resolve(matches[start : start + _MATCHES_A_GROUP])
            if count % _GROUPS_A_BREATH == 0:
                await asyncio.sleep(0)

    def _resolve(self, group: list[Match]) -> None:
        for match in group:
            self.catch_up(match)
        for match in group:
            if match in self._waiting:
                self._advance(match)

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
