"""The timers that close windows at their deadlines."""

import asyncio
from collections.abc import Callable

from counterfire_server.matches.match import Clock, Match


class Clocks:
    def __init__(self, clock: Clock, ring: Callable[[Match], None]) -> None:
        self._clock = clock
        self._on_ring = ring
        self.timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}

    def set(self, match: Match) -> None:
        """A timer that will ring too early is left alone: it is cheaper to set it again then."""
        due = match.due
        timer = self.timers.get(match.id)
        if due is None or (timer and timer[0] <= due):
            return
        if timer:
            timer[1].cancel()
        delay = max(due - self._clock(), 0) / 1000 + 0.001
        self.timers[match.id] = due, asyncio.get_running_loop().call_later(delay, self._ring, match)

    def cancel(self, match: Match) -> None:
        if timer := self.timers.pop(match.id, None):
            timer[1].cancel()

    def _ring(self, match: Match) -> None:
        del self.timers[match.id]
        self._on_ring(match)
