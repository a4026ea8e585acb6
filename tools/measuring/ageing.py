"""Times young and old matches by turns, in this process, where no socket's cost hides a change."""

import asyncio
import gc
import random
import statistics
import time
from collections import deque
from collections.abc import Sequence
from contextlib import AsyncExitStack, aclosing
from typing import Any

from counterfire import Game, RequestError
from counterfire_arena.chair import Chair
from counterfire_arena.fixture import Fixture
from counterfire_loadtest.services import own_redis
from counterfire_loadtest.workload import Workload
from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack, read_request
from counterfire_server.matches.admission import admit
from counterfire_server.matches.journal import WINDOWS_A_CHUNK
from counterfire_server.matches.loading import load_match
from counterfire_server.store.interface import Store, Write
from counterfire_server.store.redis_store import RedisStore
from measuring.runs import Figures, RunError

PLAY, RESUME, READ = "play_us", "resume_us", "read_kb"

_LEASE = "ageing:0"
_RESUMES = 15


class TimedMatch:
    """A reference match under the load test's orders, timed between its chairs and its table."""

    def __init__(self, fixture: Fixture, seed: int, age: int) -> None:
        self._id = f"{seed:08x}{age:08x}"
        self._table = fixture.table(seed)
        self._dice = random.Random(seed)
        self._unstored: deque[Write] = deque()
        self._table.on_write = self._unstored.append
        self._windows: list[Any] = []
        self.invites = self._table.invites
        self.games: list[Game] = []
        self.cpu_s = 0.0

    def deliver(self, link: Any, data: bytes) -> Any:
        began = time.process_time()
        request = self._table.deliver(link, data)
        self.cpu_s += time.process_time() - began
        return request

    async def fill(self, stack: AsyncExitStack) -> None:
        for seat in range(len(self.invites)):
            game = await stack.enter_async_context(await Chair(self, seat).join("load"))
            self.games.append(game)
            self._windows.append(await stack.enter_async_context(aclosing(game.windows())))
        await self._next_window()

    async def play(self, workloads: list[Workload]) -> None:
        for game, workload in zip(self.games, workloads, strict=True):
            await game.order(workload.choose(game.view, self._dice), ready=True)
        await self._next_window()

    async def keep(self, store: Store) -> None:
        while self._unstored:
            write = self._unstored.popleft()
            write.match, write.lease = self._id, _LEASE
            if not all(await store.commit([write])):
                raise RunError("Redis refused a match's write.")

    async def resume(self, store: Store) -> tuple[float, int]:
        """The CPU seconds to claim it, load it and welcome its players back; and the bytes read."""
        live = self._table.match
        hello = {"type": "resume", "id": 0, "v": VERSION}
        requests = [read_request(pack(hello | {"token": game.token}))[0] for game in self.games]
        began = time.process_time()
        stored = await store.claim(self._id, _LEASE)
        assert stored is not None
        match = load_match(self._id, _LEASE, stored, live.content, live.clock)
        for request in requests:
            admit(match, _Nobody(), request)
        took = time.process_time() - began
        assert match.window == live.window
        return took, sum(map(len, [stored.state, stored.last_chunk or b"", *stored.log]))

    async def _next_window(self) -> None:
        for windows in self._windows:
            await anext(windows)


class _Nobody:
    def send(self, messages: list[bytes]) -> None:
        """The welcome has been written, which is all that is timed."""

    def dismiss(self, reason: RequestError) -> None:
        raise reason


async def time_ages(ages: Sequence[int], seeds: range) -> list[Figures]:
    """For each age. The same battles are played to each, so only their age differs."""
    fixture = Fixture.of("reference")
    async with AsyncExitStack() as stack:
        store = RedisStore((await own_redis(stack))[1])
        stack.push_async_callback(store.close)
        await store.open()
        spare = TimedMatch(fixture, 0, 0)
        await spare.fill(stack)
        workloads = await asyncio.gather(*map(Workload.survey, spare.games))
        cohorts = [[TimedMatch(fixture, seed, age) for seed in seeds] for age in ages]
        for age, cohort in zip(ages, cohorts, strict=True):
            for match in cohort:
                await match.fill(stack)
                while match.games[0].view.turn < age:
                    await match.play(workloads)
                await match.keep(store)
                match.cpu_s = 0
        gc.freeze()  # or a collection of all the cohorts would be charged to one
        stack.callback(gc.unfreeze)
        by_turns = [match for peers in zip(*cohorts, strict=True) for match in peers]
        resumes: dict[TimedMatch, list[tuple[float, int]]] = {match: [] for match in by_turns}
        for match in by_turns * _RESUMES:
            resumes[match].append(await match.resume(store))
        # Any stretch of this length writes the whole state once.
        for match in by_turns * WINDOWS_A_CHUNK:
            await match.play(workloads)
    return [
        {
            PLAY: statistics.mean(match.cpu_s for match in cohort) / WINDOWS_A_CHUNK * 1e6,
            RESUME: statistics.median(s for match in cohort for s, _ in resumes[match]) * 1e6,
            READ: statistics.mean(resumes[match][0][1] for match in cohort) / 1024,
        }
        for cohort in cohorts
    ]
