"""A server of the benchmark's own on SQLite, and the timing of what clients ask of it."""

import asyncio
import json
import re
import signal
import statistics
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any, Final, NamedTuple, TypeVar

import counterfire
from counterfire import Game, Referee
from counterfire_loadtest.processes import Child
from timing.tables import print_table

T = TypeVar("T")

_LONGEST_HOLD_MS: Final = 20
_SLEEP_S: Final = 0.05
# No figure includes the wait for a commit to gather, or for an allowance to come back.
_FLAGS: Final = f"--port 0 --commit-ms 0 --work-per-second 10000000 --sleep-s {_SLEEP_S}".split()


class Timing(NamedTuple):
    """Milliseconds: the client's median wait, and the longest hold of the server's event loop."""

    wait: float
    hold: float


class Reading(NamedTuple):
    cpu_s: float
    hold_s: float
    loads: int


class Bench:
    def __init__(self, stack: AsyncExitStack, server: Child, url: str) -> None:
        self.url = url
        self._stack = stack
        self._server = server
        self._columns: dict[str, dict[str, Timing]] = {}
        self._column: dict[str, Timing] = {}

    def column(self, head: str) -> None:
        self._column = self._columns.setdefault(head, {})

    async def time(self, row: str, work: Callable[[], Awaitable[T]], times: int = 5) -> T:
        """Returns what the work last gave."""
        waits = []
        await self.read()
        for _ in range(times):
            began = perf_counter()
            answer = await work()
            waits.append(perf_counter() - began)
        hold_s = (await self.read()).hold_s
        self._column[row] = Timing(statistics.median(waits) * 1000, hold_s * 1000)
        return answer

    async def read(self) -> Reading:
        process = self._server.process
        process.send_signal(signal.SIGUSR1)
        assert process.stdout is not None
        return Reading(*json.loads(await process.stdout.readline()))

    async def seated(self, scenario: str, **terms: Any) -> list[Game]:
        invitations = await counterfire.create(self.url, scenario, **terms)
        return [await self.keep(counterfire.join(each, "Timer")) for each in invitations]

    async def resume(self, game: Game) -> Any:
        return await self.keep(counterfire.resume(self.url, game.match, game.token))

    async def time_waking(self, seats: Sequence[Game]) -> Any:
        """Everyone leaves, and the first comes back once the match has gone from memory."""
        loads = (await self.read()).loads
        while True:
            for seat in seats:
                await seat.close()
            await asyncio.sleep(4 * _SLEEP_S)
            back = await self.time("`resume` from the store", partial(self.resume, seats[0]), 1)
            if (await self.read()).loads > loads:
                return back
            seats = [back]

    async def keep(self, joining: Awaitable[Any]) -> Any:
        """A seat that is closed with the bench."""
        return await self._stack.enter_async_context(await joining)

    def print(self, head: str) -> None:
        """Holds that are too long are in bold."""
        heads = [text for name in self._columns for text in (f"{name}: wait", "Hold")]
        names = dict.fromkeys(row for column in self._columns.values() for row in column)
        rows = [
            [name, *(c for column in self._columns.values() for c in _cells(column.get(name)))]
            for name in names
        ]
        print_table([head, *heads], rows)
        self._columns = {}


def _cells(timing: Timing | None) -> Sequence[object]:
    if timing is None:
        return "", ""
    return timing.wait, f"**{timing.hold:.0f}**" if timing.hold > _LONGEST_HOLD_MS else timing.hold


@asynccontextmanager
async def own_bench(content: Path | None = None) -> AsyncIterator[Bench]:
    async with AsyncExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory())
        command = [sys.executable, "-P", str(Path(__file__).with_name("probe.py")), "serve"]
        command += [*_FLAGS, "--log-level", "error", "--data", data]
        command += ["--content", str(content)] if content else []
        server = Child(stack, command, "http://", converses=True)
        url = re.findall(r"http://\S+", await server.start())[0]
        yield Bench(stack, server, url)


async def send(seat: Game | Referee, kind: str, **fields: object) -> Any:
    """For a request that the SDK would cache, split, or never make so large."""
    return await seat._channel.request({"type": kind, **fields})


async def play_window(games: Sequence[Game]) -> None:
    window = games[0].window
    await asyncio.gather(*(game.ready() for game in games))
    for game in games:
        while game.window == window:
            await send(game, "ping")
