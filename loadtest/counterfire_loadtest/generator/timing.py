"""When a turn was due, by the clients' own record."""

import math
import time
from typing import Final

from counterfire_loadtest.tally import Tally

_OVERDUE_MS: Final = 1000


def now_ms() -> float:
    return time.time() * 1000


class ServerClock:
    """How far the server's clock is ahead of ours, at most: any error makes turns seem later."""

    def __init__(self) -> None:
        self.ahead_ms = math.inf

    def compare(self, asked: float, theirs: int, answered: float) -> None:
        most = theirs + 1 - asked  # it rounds down
        stepped = theirs - answered > self.ahead_ms
        self.ahead_ms = most if stepped else min(self.ahead_ms, most)


class Ticks:
    """One seat's deadlines. After the first, one is owed every tick, whatever the server says."""

    __slots__ = ("_clock", "_owed", "_promised", "_tick_ms")

    def __init__(self, clock: ServerClock, tick_ms: int) -> None:
        self._clock = clock
        self._tick_ms = tick_ms
        self._owed = self._promised = math.inf

    def begin(self, due: int | None) -> None:
        if due is not None and self._owed == math.inf:
            self._owed = self._promised = due

    def readied(self, window: int) -> None:
        """It brings no tick nearer."""

    def served(self, window: int, arrived: float, next_due: int, tally: Tally) -> None:
        """A tick that the server skipped has waited for this window too."""
        arrived += self._clock.ahead_ms
        owed, last = self._owed, self._promised
        if owed <= arrived:
            tally.latencies.note(arrived - owed)
            while (owed := owed + self._tick_ms) <= last:
                tally.latencies.note(max(arrived - owed, 0))
                tally.skipped += 1
        else:
            tally.latencies.note(0)
            owed = next_due
        self._owed, self._promised = owed, next_due

    def count_overdue(self, window: int, now: float, tally: Tally) -> None:
        waited = now + self._clock.ahead_ms - self._owed
        while waited > min(self._tick_ms, _OVERDUE_MS):
            tally.latencies.note(waited)
            tally.overdue += 1
            waited -= self._tick_ms


class Readiness:
    """With no tick, a window is due when the last seat says ready. A match's seats share this."""

    __slots__ = ("_said",)

    def __init__(self) -> None:
        # One seat may answer a window before another has had it.
        self._said = [math.inf, math.inf]

    def begin(self, due: int | None) -> None:
        """The clock is only a fallback."""

    def readied(self, window: int) -> None:
        self._said[window & 1] = now_ms()

    def served(self, window: int, arrived: float, next_due: int, tally: Tally) -> None:
        tally.latencies.note(max(arrived - self._said[window & 1], 0))

    def count_overdue(self, window: int, now: float, tally: Tally) -> None:
        if (waited := now - self._said[window & 1]) > _OVERDUE_MS:
            tally.latencies.note(waited)
            tally.overdue += 1
