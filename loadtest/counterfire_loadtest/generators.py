"""The run's side of its generators. Each holds all the seats of its share of the matches."""

import asyncio
import pickle
import sys
from contextlib import AsyncExitStack
from typing import Any, Final

from counterfire_loadtest import generator
from counterfire_loadtest.hardware import cores
from counterfire_loadtest.plan import Plan, Survey
from counterfire_loadtest.processes import Child, LoadError
from counterfire_loadtest.tally import Reading, Tally

_FEWEST_MATCHES: Final = 50  # that are worth a process
_MOST: Final = 16


def usual_count(matches: int, own_processes: int) -> int:
    """One for each core that the servers and Redis leave."""
    return max(1, min(cores() - own_processes, matches // _FEWEST_MATCHES, _MOST))


class Generators:
    def __init__(self, stack: AsyncExitStack, count: int) -> None:
        command = [sys.executable, "-P", "-m", generator.__name__]
        self.children = [Child(stack, command, "ready", converses=True) for _ in range(count)]
        self._turns = [asyncio.Lock() for _ in range(count)]
        self.matches = 0

    async def start(self) -> None:
        await asyncio.gather(*(child.start() for child in self.children))

    async def brief(self, plan: Plan, survey: Survey, urls: list[str]) -> None:
        await self._ask_all(plan, survey, urls)

    async def grow(self, matches: int) -> None:
        count = len(self.children)
        for index in range(count):
            first = self.matches + (index - self.matches) % count
            await self._ask(index, "seat", range(first, matches, count))
        self.matches = matches

    async def play(self) -> None:
        await self._ask_all("play")

    async def read(self, *, warming: bool, last: bool) -> Reading:
        readings: list[Reading] = await self._ask_all("read", warming, last)
        tally = Tally()
        for reading in readings:
            tally.add(reading.tally)
        return Reading(
            tally,
            sum(reading.seated for reading in readings),
            min(reading.fewest_windows for reading in readings),
            readings[0].clock_ahead_ms,
            max(reading.failure for reading in readings),
        )

    async def leave(self) -> int:
        """Ends every match, and returns how many may still be running."""
        return sum(await self._ask_all("leave"))

    async def _ask_all(self, *request: object) -> list[Any]:
        indexes = range(len(self.children))
        return await asyncio.gather(*(self._ask(index, *request) for index in indexes))

    async def _ask(self, index: int, *request: object) -> Any:
        # An answer that an interrupted run left unread would pass for the next one.
        return await asyncio.shield(self._exchange(index, request))

    async def _exchange(self, index: int, request: object) -> Any:
        child = self.children[index]
        process = child.process
        assert process.stdin is not None
        assert process.stdout is not None
        async with self._turns[index]:
            if process.returncode is None:
                process.stdin.write(pickle.dumps(request))
            if size := await process.stdout.readline():
                return pickle.loads(await process.stdout.readexactly(int(size)))
        raise LoadError(" ".join(["A generator died.", *child.log()[-1:]]))
