"""What clients have seen. Tallies add up, over generators and over time."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Final

_FINE_MS: Final = 100


class Waits(Counter[float]):
    """How often each wait came, in milliseconds. Rounding bounds its size in a long run."""

    def note(self, ms: float) -> None:
        self[int(ms * 10) / 10 if ms < _FINE_MS else int(ms)] += 1

    def percentile(self, percent: int) -> float | None:
        left = min(self.total() * percent // 100, self.total() - 1)
        for ms in sorted(self):
            left -= self[ms]
            if left < 0:
                return ms
        return None


@dataclass(slots=True)
class Tally:
    latencies: Waits = field(default_factory=Waits)
    lags: Waits = field(default_factory=Waits)  # of the generators' own timers
    client_turns: int = 0
    bytes: int = 0
    orders: int = 0
    refused: int = 0
    missed: int = 0
    skipped: int = 0
    overdue: int = 0
    matches_ended: int = 0
    # Only clients that read their frames count these.
    audited_turns: int = 0
    in_sight: int = 0
    shots: int = 0
    losses: int = 0
    moves: int = 0
    detours: int = 0
    lost_orders: int = 0
    errors: int = 0
    first_error: str = ""

    def error(self, text: str) -> None:
        self.errors += 1
        self.first_error = self.first_error or text

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            ours, theirs = getattr(self, each.name), getattr(other, each.name)
            if isinstance(ours, Waits):
                ours.update(theirs)
            else:
                setattr(self, each.name, ours or theirs if isinstance(ours, str) else ours + theirs)


@dataclass(frozen=True)
class Reading:
    """A generator's tally since its last reading, and how it stands. A `failure` ends the run."""

    tally: Tally
    seated: int
    fewest_windows: int
    clock_ahead_ms: float
    failure: str
