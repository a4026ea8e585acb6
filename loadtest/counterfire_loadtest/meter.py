"""Follows the generators through seating, warming up and measuring, and samples as it goes."""

import asyncio
import time
from collections.abc import Callable
from typing import Final

from counterfire_loadtest.gauges import Gauges, Usage
from counterfire_loadtest.generators import Generators
from counterfire_loadtest.plan import Plan, Survey
from counterfire_loadtest.progress import Progress
from counterfire_loadtest.stretch import Figures, Stretch
from counterfire_loadtest.tally import Reading, Tally

_POLL_S: Final = 0.1
_STALL_S: Final = 30
_SAMPLES_A_SPACING: Final = 1500  # then they are taken half as often, so that they stay few


class Meter:
    """After a `failure`, every phase returns at once."""

    def __init__(
        self,
        plan: Plan,
        survey: Survey,
        generators: Generators,
        gauges: Gauges,
        idle: Usage,
        progress: Progress,
    ) -> None:
        self.plan = plan
        self.survey = survey
        self.progress = progress
        self._generators = generators
        self._gauges = gauges
        self._idle = self._sampled = idle
        self._unsampled = Tally()
        self._whole = Tally()
        self._reading = Reading(Tally(), 0, 0, 0, "")
        self._stirred = time.monotonic()
        self.samples: list[Figures] = []
        self.failure = ""

    @property
    def seated(self) -> int:
        return self._reading.seated

    async def seat(self, matches: int) -> None:
        """With no tick, play waits until all are seated, so that all warm up alike."""
        if self.plan.tick:
            await self._generators.play()
        await self._generators.grow(matches)
        await self._follow("seating", lambda _: self.seated / matches)
        await self._generators.play()

    async def warm(self, windows: int) -> None:
        await self._follow("warming", lambda _: self._reading.fewest_windows / windows)

    async def measure(self, turns: int, seconds: float | None) -> Figures:
        """For that long, or else until the matches have played that many turns each."""
        matches, seats = self._generators.matches, len(self.survey.workloads)
        await self._read("warming")
        began = await self._gauges.read()

        def share(tally: Tally) -> float:
            if seconds is None:
                return tally.client_turns / (matches * seats * turns)
            return (time.monotonic() - began.at) / seconds

        tally = await self._follow("measuring", share)
        tally.add(await self._read("measuring", last=True))
        stretch = Stretch(tally, began, await self._gauges.read(), matches, seats)
        if not self.samples or self.samples[-1]["phase"] != "measuring":
            await self._sample("measuring")
        if not tally.latencies and not self.failure:
            self._fail("No turn was measured.")
        return {
            **stretch.figures(self._idle.rss),
            "server_clock_ahead_ms": round(self._reading.clock_ahead_ms),
            "errors": self._whole.errors,
            "lost_orders": self._whole.lost_orders,
            "first_error": self._whole.first_error,
        }

    async def _follow(self, phase: str, share_of: Callable[[Tally], float]) -> Tally:
        tally = Tally()
        while not self.failure:
            await asyncio.sleep(_POLL_S)
            tally.add(await self._read(phase))
            if (share := share_of(tally)) >= 1:
                break
            spacing_s = max(self.plan.tick or 0, 1) * 2 ** (len(self.samples) // _SAMPLES_A_SPACING)
            if time.monotonic() - self._sampled.at >= spacing_s:
                await self._sample(phase)
            self.progress.show(phase, share)
        return tally

    async def _read(self, phase: str, *, last: bool = False) -> Tally:
        before = self._reading
        reading = await self._generators.read(warming=phase != "measuring", last=last)
        self._reading = reading
        self._unsampled.add(reading.tally)
        self._whole.add(reading.tally)
        if reading.tally.client_turns or reading.seated > before.seated:
            self._stirred = time.monotonic()
        if reading.failure:
            self._fail(reading.failure)
        elif time.monotonic() - self._stirred > _STALL_S + 2 * (self.plan.tick or 0):
            self._fail("The matches stalled.")
        return reading.tally

    async def _sample(self, phase: str) -> None:
        now, seats = await self._gauges.read(), len(self.survey.workloads)
        sample = Stretch(self._unsampled, self._sampled, now, self.seated, seats).sample()
        self.samples.append({"at_s": round(now.at - self._idle.at, 1), "phase": phase, **sample})
        self._unsampled, self._sampled = Tally(), now
        self.progress.note(sample)

    def _fail(self, why: str) -> None:
        if not self.failure:
            self.failure = why
            self._whole.error(why)
