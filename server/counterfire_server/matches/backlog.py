"""Matches between bots get only the time that people's matches leave."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Final

from counterfire_server.matches.match import Match

_SLICE_S: Final = 0.001  # after which the sockets and timers get a turn


class Backlog:
    """Matches take turns. Each has at most one job for each connection, and one for its clock."""

    def __init__(self, advance: Callable[[Match], None], between_commits: asyncio.Event) -> None:
        self._advance = advance
        self._between_commits = between_commits
        self.jobs: dict[Match, list[Callable[[], None]]] = {}
        self._work = asyncio.Event()
        self.spent_s = 0.0

    def add(self, match: Match, job: Callable[[], None]) -> None:
        self.jobs.setdefault(match, []).append(job)
        self._work.set()

    def catch_up(self, match: Match) -> None:
        for job in self.jobs.pop(match, ()):
            job()

    async def run(self) -> None:
        while True:
            await self._work.wait()
            # So a commit is not slowed, and holds no more of their writes than one gathering made.
            await self._between_commits.wait()
            began = monotonic()
            until = began + _SLICE_S
            while self.jobs:
                match = next(iter(self.jobs))
                self.catch_up(match)
                self._advance(match)  # here, or the next commit would wait for it
                if monotonic() >= until:
                    break
            self.spent_s += monotonic() - began
            if not self.jobs:
                self._work.clear()
            await asyncio.sleep(0)
