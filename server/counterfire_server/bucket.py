"""A rate limit."""

from time import monotonic


class Bucket:
    """Holds up to `burst`, and refills at `rate` a second."""

    __slots__ = ("_burst", "_filled", "_rate", "level")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._filled = monotonic()
        self.level = burst

    def take(self, amount: float) -> bool:
        """Anything is let through while the level is above 0; the debt is then paid off in time."""
        now = monotonic()
        level = self.level + (now - self._filled) * self._rate
        self.level = level if level < self._burst else self._burst
        self._filled = now
        if self.level < 1:
            return False
        self.level -= amount
        return True

    def full(self) -> bool:
        return self.level + (monotonic() - self._filled) * self._rate >= self._burst
