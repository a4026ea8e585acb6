"""The heartbeat that keeps all of a node's leases, and knowing when they may have lapsed."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import Final

from counterfire_server.matches.pauses import Pauses
from counterfire_server.monitoring.logs import event
from counterfire_server.store.interface import Store, StoreError

log = logging.getLogger(__name__)

_BEATS_A_LEASE: Final = 4
_RETRY_S: Final = 0.1
_LONGEST_APART_S: Final = 0.5  # whatever the lease, players soon hear that the store is away


def _ms_since(time: float) -> int:
    return round((monotonic() - time) * 1000)


class Leases:
    """A lease is counted from when its beat was sent, so it ends here before it does there."""

    def __init__(
        self,
        store: Store,
        node: str,
        lease_ms: int,
        pauses: Pauses,
        on_doubt: Callable[[float], None],
    ) -> None:
        """`on_doubt` gets the time of the last good beat."""
        self._store = store
        self._node = node
        self._lease_ms = lease_ms
        self._pauses = pauses
        self._on_doubt = on_doubt
        self.lease_s = lease_ms / 1000
        self.beat_s = self.lease_s / _BEATS_A_LEASE
        self.until = math.inf  # after which `check` has work to do
        self.held = asyncio.Event()
        self.bereaved = asyncio.Event()  # the store knows of a node that is gone
        self.doubts = 0
        self.renewed = 0.0
        self._stopped_ms = 0
        self._alarm: asyncio.TimerHandle | None = None
        self._beating = asyncio.Lock()

    @property
    def lapsed(self) -> bool:
        return monotonic() >= self.renewed + self.lease_s

    def check(self) -> None:
        """Call this before acting on a match: after a stall, input comes ahead of any timer."""
        if monotonic() >= self.until:
            self._doubt("No beat was answered in time.")

    async def beat(self) -> None:
        async with self._beating:
            if not self._lease_ms:
                return
            sent = monotonic()
            self._stopped_ms = stopped = _ms_since(self._pauses.earliest()) if self._pauses else 0
            bereaved = await self._store.beat(self._node, self._lease_ms, stopped)
            self.check()
            left = sent + self.lease_s - monotonic()
            if left <= 0:
                return
            if self.doubts and not self.held.is_set():
                log.warning("The store has heard from this node again.", extra=event("leases_back"))
            self.renewed, self.until = sent, sent + self.lease_s
            self._disarm()
            self._alarm = asyncio.get_running_loop().call_later(left + 0.002, self.check)
            self.held.set()
            if bereaved:
                self.bereaved.set()

    async def run(self, after_beat: Callable[[float], Awaitable[None]]) -> None:
        """`after_beat` gets the time of the beat before."""
        while True:
            # The store soon hears that a pause is over, or an heir would make up for it again.
            apart_s = min(_RETRY_S if self._stopped_ms else _LONGEST_APART_S, self.beat_s)
            await asyncio.sleep(max(self.renewed + apart_s - monotonic(), 0))
            try:
                before = self.renewed
                await self.beat()
                await after_beat(before)
            except StoreError as error:
                self._doubt(str(error))
                await asyncio.sleep(min(_RETRY_S, self.beat_s))

    async def give_up(self, since: float) -> None:
        """Whoever takes a match puts back its clock by the time `since` then."""
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(self.lease_s if self.held.is_set() else self.beat_s):
                async with self._beating:  # a beat on its way would undo this
                    self._lease_ms = 0
                    await self._store.beat(self._node, 0, _ms_since(since))
        self.until = math.inf
        self._disarm()

    def _disarm(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    def _doubt(self, why: str) -> None:
        if self.held.is_set():
            facts = event("leases_in_doubt", why=why)
            log.warning("Matches are paused, because their leases may have lapsed.", extra=facts)
            self.held.clear()
            self.until = math.inf
            self.doubts += 1
            self._on_doubt(self.renewed)
