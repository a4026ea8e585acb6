"""Does what the run asks on standard input. When that ends, so does the process."""

import asyncio
import gc
import math
import os
import pickle
import signal
import sys
import time
from typing import Any, Final

from counterfire_loadtest.generator.hall import Hall
from counterfire_loadtest.generator.table import Table
from counterfire_loadtest.generator.timing import now_ms
from counterfire_loadtest.tally import Reading, Tally

_PROBE_S: Final = 0.02
# Going through every client's view would pass for latency, so only the young are collected.
_GC_THRESHOLDS: Final = (20_000, 2**30)


class Generator:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._tables: list[Table] = []
        self._probe = asyncio.create_task(self._measure_lag())

    async def seat(self, numbers: range) -> None:
        self._tables += [Table(self._hall, number) for number in numbers]

    async def play(self) -> None:
        self._hall.playing.set()

    async def read(self, warming: bool, last: bool) -> Reading:
        """The `last` of a stretch counts the turns that have still not come."""
        hall, tables = self._hall, self._tables
        if last:
            now = now_ms()
            for table in tables:
                for player in table.players:
                    player.count_overdue(now)
        tally, hall.tally = hall.tally, Tally()
        seated = sum(table.seated for table in tables) if warming else len(tables)
        fewest = min((table.windows for table in tables), default=sys.maxsize) if warming else 0
        ahead = hall.clock.ahead_ms
        return Reading(tally, seated, fewest, ahead if ahead < math.inf else 0, hall.failure)

    async def leave(self) -> int:
        """Ends every match, and returns how many may still be running."""
        self._hall.closing = True
        self._hall.playing.set()
        for table in self._tables:
            table.stop()
        await asyncio.gather(*(table.task for table in self._tables))
        ended = await asyncio.gather(*(table.resign() for table in self._tables))
        return ended.count(False)

    async def _measure_lag(self) -> None:
        while True:
            due = time.monotonic() + _PROBE_S
            await asyncio.sleep(_PROBE_S)
            self._hall.tally.lags.note(max(time.monotonic() - due, 0) * 1000)


async def _hear() -> Any:
    return await asyncio.to_thread(pickle.load, sys.stdin.buffer)


def _answer(value: object) -> None:
    data = pickle.dumps(value)
    sys.stdout.buffer.write(b"%d\n%b" % (len(data), data))
    sys.stdout.flush()


async def main() -> None:
    print("ready", flush=True)
    generator = Generator(Hall(*await _hear()))
    _answer(None)
    try:
        while True:
            name, *arguments = await _hear()
            _answer(await getattr(generator, name)(*arguments))
    except (EOFError, BrokenPipeError):  # the run was killed
        await generator.leave()
        os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the run decides how to stop
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    if sys.platform == "win32":
        asyncio.run(main())
    else:
        import uvloop

        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        uvloop.run(main())
