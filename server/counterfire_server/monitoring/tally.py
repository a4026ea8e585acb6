"""The process's running counts: plain integers, which cost a turn nothing but their increments."""

from bisect import bisect_left
from collections import Counter
from typing import Final

_MILLISECONDS: Final = (1, 2, 5, 10, 20, 50, 100, 250, 500, 1000, 2500, 5000)
_WRITES: Final = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024)


class Spread:
    """A histogram. The last count is of those past every bound."""

    __slots__ = ("bounds", "counts", "total")

    def __init__(self, bounds: tuple[int, ...]) -> None:
        self.bounds = bounds
        self.counts = [0] * (len(bounds) + 1)
        self.total = 0.0

    def add(self, value: float) -> None:
        self.counts[bisect_left(self.bounds, value)] += 1
        self.total += value


class Tally:
    def __init__(self) -> None:
        self.windows = 0
        self.orders = 0
        self.orders_refused = 0
        self.loads = 0
        self.adoptions = 0
        self.leases_lost = 0
        self.relayed = 0  # now, and not in all
        self.faults = 0
        self.store_outages = 0
        self.refusals: Counter[str] = Counter()  # by our own codes, never by a client's words
        self.commit_ms = Spread(_MILLISECONDS)
        self.commit_writes = Spread(_WRITES)
        self.lateness_ms = Spread(_MILLISECONDS)
        self.loop_lag_ms = Spread(_MILLISECONDS)


TALLY: Final = Tally()
