"""The timers that close windows at their deadlines. Matches that are due together share one."""

import asyncio
from collections.abc import Callable

from counterfire_server.matches.match import Clock, Match


class _Slot:
    def __init__(self, due: int, timer: asyncio.TimerHandle) -> None:
        self.due = due
        self.timer = timer
        self.matches: dict[Match, None] = {}


class Clocks:
    def __init__(self, clock: Clock, ring: Callable[[list[Match]], None]) -> None:
        self._clock = clock
        self._on_ring = ring
        self.timers: dict[int, _Slot] = {}  # by deadline
        self._slots: dict[Match, _Slot] = {}

    def set(self, match: Match) -> None:
        """A timer that will ring too early is left alone: it is cheaper to set it again then."""
        due = match.due
        if due is None:
            return
        slot = self._slots.get(match)
        if slot is not None:
            if slot.due <= due:
                return
            self.cancel(match)
        slot = self.timers.get(due)
        if slot is None:
            delay = max(due - self._clock(), 0) / 1000 + 0.001
            timer = asyncio.get_running_loop().call_later(delay, self._ring, due)
            slot = self.timers[due] = _Slot(due, timer)
        slot.matches[match] = None
        self._slots[match] = slot

    def cancel(self, match: Match) -> None:
        slot = self._slots.pop(match, None)
        if slot is not None:
            del slot.matches[match]
            if not slot.matches:
                slot.timer.cancel()
                del self.timers[slot.due]

    def ring_within(self, ms: int) -> bool:
        now = self._clock()
        return any(due in self.timers for due in range(now, now + ms))

    def _ring(self, due: int) -> None:
        matches = list(self.timers.pop(due).matches)
        for match in matches:
            del self._slots[match]
        self._on_ring(matches)
