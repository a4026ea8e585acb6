"""Whether the process is too busy to take a new match and keep the others on time."""

import asyncio
import logging
from time import monotonic, thread_time
from typing import TYPE_CHECKING, Final

from counterfire_server.monitoring.logs import event
from counterfire_server.monitoring.tally import TALLY

if TYPE_CHECKING:
    from counterfire_server.matches.node import Node

log = logging.getLogger(__name__)

_SAMPLE_S: Final = 0.5
_WEIGHT: Final = 0.1  # of each sample, so a burst must last about 10 s to count
_LATE_S: Final = 0.2
_MOST_A_SAMPLE: Final = 2  # times the limit, so that one stall is not taken for load
_EASED: Final = 0.8  # of the limits, below which new matches are taken again
_WINDOWS_AN_ARRIVAL: Final = 10  # the weight given to making a match and seating its players
_FEWEST_MATCHES: Final = 50  # fewer cannot be the cause, and refusing more would cure nothing


class Strain:
    def __init__(self, max_load: float) -> None:
        self._max_load = max_load
        self.load = 0.0  # the share of a core, less the spare time that bots' matches get
        self.late_s = 0.0
        self.high = False

    def note(self, load: float, late_s: float, matches: int) -> None:
        self.load += _WEIGHT * (min(max(load, 0), 1) - self.load)
        self.late_s += _WEIGHT * (min(late_s, _MOST_A_SAMPLE * _LATE_S) - self.late_s)
        level = max(self.load / self._max_load, self.late_s / _LATE_S)
        high = matches >= _FEWEST_MATCHES and level > (_EASED if self.high else 1)
        if high != self.high:
            self.high = high
            log.warning(
                "New matches are %s: the load is %.2f, and timers are %.0f ms late.",
                "refused" if high else "taken again",
                self.load,
                self.late_s * 1000,
                extra=event("strained" if high else "eased"),
            )

    async def watch(self, node: "Node") -> None:
        while True:
            began, used = monotonic(), thread_time() - node.backlog.spent_s
            held, windows = len(node.matches), TALLY.windows
            await asyncio.sleep(_SAMPLE_S)
            took, used = monotonic() - began, thread_time() - node.backlog.spent_s - used
            if (arrivals := len(node.matches) - held) > 0:  # seating a crowd ends by itself
                windows = TALLY.windows - windows
                used *= windows / (windows + _WINDOWS_AN_ARRIVAL * arrivals)
            self.note(used / took, took - _SAMPLE_S, len(node.matches))
