"""What all the clients of one generator share."""

import asyncio
from collections.abc import Callable

from counterfire_loadtest.balancer import Balancer
from counterfire_loadtest.generator.timing import ServerClock, now_ms
from counterfire_loadtest.plan import JOINS_AT_ONCE, Plan, Survey
from counterfire_loadtest.refusals import explain
from counterfire_loadtest.tally import Tally

Reader = Callable[[bytes, float], None]


class Hall:
    def __init__(self, plan: Plan, survey: Survey, urls: list[str]) -> None:
        self.plan = plan
        self.survey = survey
        self.balancer = Balancer(urls)
        self.clock = ServerClock()
        self.tally = Tally()
        self.turnstile = asyncio.Semaphore(JOINS_AT_ONCE)
        self.playing = asyncio.Event()
        self.closing = False
        self.failure = ""
        self._post: list[tuple[Reader, bytes, float]] = []

    def fail(self, error: Exception) -> None:
        self.failure = self.failure or explain(error)

    def deliver(self, reader: Reader, data: bytes) -> None:
        """All that has arrived is timed before any is read, so reading adds less to latency."""
        if not self._post:
            asyncio.get_running_loop().call_soon(self._read_post)
        self._post.append((reader, data, now_ms()))

    def _read_post(self) -> None:
        post, self._post = self._post, []
        for reader, data, arrived in post:
            reader(data, arrived)
