"""`counterfire`, which answers SIGUSR1 with what its event loop has met since the last one.

A hold is the process's CPU time between two beats of a timer. So it counts a thread that keeps the
interpreter's lock from the loop, and does not count the time that other programs are given.
"""

import asyncio
import json
import signal
from time import process_time

from counterfire_server.cli import main
from counterfire_server.monitoring.tally import TALLY

_BEAT_S = 0.001


class Probe:
    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._began = self._last = self._longest = 0.0

    def interrupt(self, *_: object) -> None:
        asyncio.get_running_loop().call_soon_threadsafe(self._report)

    def _report(self) -> None:
        self._beat()
        figures = self._last - self._began, self._longest, TALLY.loads
        print(json.dumps(figures), flush=True)
        self._began, self._longest = self._last, 0.0

    def _beat(self) -> None:
        now = process_time()
        self._longest, self._last = max(self._longest, now - self._last), now
        if self._timer is not None:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_BEAT_S, self._beat)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, Probe().interrupt)
    main()
