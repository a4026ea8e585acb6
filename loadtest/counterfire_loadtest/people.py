"""Times what people wait for, while a crowd of bots plays on the same server."""

import asyncio
import statistics
import sys
import time
from asyncio.subprocess import Process
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from typing import Any, Final

import counterfire
from counterfire import Game, RequestError, orders
from counterfire_loadtest import crowd
from counterfire_loadtest.processes import Child, LoadError
from counterfire_loadtest.services import own_services

_TICK_S: Final = 0.25
_THINKING_S: Final = 0.2
_STALL_S: Final = 120


class _People:
    """Three matches at once. Each is played a window at a time, until the next has `opened`."""

    def __init__(self, url: str, windows: int) -> None:
        self._url = url
        self._windows = windows
        self.waits: defaultdict[str, list[float]] = defaultdict(list)

    async def play(self) -> None:
        await asyncio.gather(
            self._repeat(self._with_a_friend),
            self._repeat(self._on_a_tick, clock_s=_TICK_S, fixed_tick=True),
            self._repeat(self._against_a_bot, bots=[None, "veteran"]),
        )

    async def _with_a_friend(self, games: list[Game], opened: Awaitable[object]) -> None:
        await asyncio.sleep(_THINKING_S)
        own, friend = games
        async with self._timing("preview"):
            await own.preview(orders.move(unit, (unit.x, unit.y)) for unit in own.units)
        await friend.ready()
        async with self._timing("ready_to_window"):
            await own.ready()
            await opened

    async def _on_a_tick(self, games: list[Game], opened: Awaitable[object]) -> None:
        due = games[0].due
        await opened
        assert due is not None
        self.waits["tick_late"].append(time.time() * 1000 - due)

    async def _against_a_bot(self, games: list[Game], opened: Awaitable[object]) -> None:
        async with self._timing("bot_answer"):
            await games[0].ready()
            await opened

    async def _repeat(
        self, window: Callable[[list[Game], Awaitable[object]], Awaitable[None]], **settings: Any
    ) -> None:
        left = self._windows
        while left:
            async with AsyncExitStack() as stack:
                games = [
                    await stack.enter_async_context(await counterfire.join(invitation, "Ann"))
                    for invitation in await counterfire.create(
                        self._url, crowd.SCENARIO, **settings
                    )
                ]
                await games[0].briefing()  # as the page does; by then it has heard of the others
                views = await stack.enter_async_context(aclosing(games[0].windows()))
                await anext(views)
                while left and games[0].result is None:
                    async with asyncio.timeout(_STALL_S):
                        await window(games, anext(views, None))
                    left -= 1

    @asynccontextmanager
    async def _timing(self, name: str) -> AsyncGenerator[None, None]:
        began = time.monotonic()
        yield
        self.waits[name].append((time.monotonic() - began) * 1000)


async def measure_people(bot_matches: int, windows: int, serve: list[str]) -> dict[str, Any]:
    async with AsyncExitStack() as stack:
        (url,) = (await stack.enter_async_context(own_services(serve))).urls
        command = [sys.executable, "-P", "-m", crowd.__name__, url, str(bot_matches)]
        bots = Child(stack, command, "playing", converses=True)
        await bots.start()
        try:
            await _People(url, 1).play()  # draws the map, and starts the server's worker
            people = _People(url, windows)
            began, before = time.monotonic(), await _windows_played(bots.process)
            await people.play()
            played = await _windows_played(bots.process) - before
        except (RequestError, OSError) as error:
            raise LoadError(str(error) or "A person's match stalled.") from None
        pace = round(played / (time.monotonic() - began), 1)
    figures: dict[str, Any] = {"bot_matches": bot_matches, "bot_windows_per_s": pace}
    for name, waits in sorted(people.waits.items()):
        figures[f"{name}_ms"] = {
            "median": round(statistics.median(waits), 1),
            "worst": round(max(waits), 1),
        }
    return figures


async def _windows_played(bots: Process) -> int:
    assert bots.stdin is not None
    assert bots.stdout is not None
    if bots.returncode is None:
        bots.stdin.write(b"\n")
    if line := await bots.stdout.readline():
        return int(line)
    raise LoadError("The bots' matches failed.")
