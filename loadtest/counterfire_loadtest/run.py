"""One run of the load test."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from typing import Final

from counterfire import RequestError
from counterfire_loadtest.balancer import Balancer
from counterfire_loadtest.gauges import Gauges
from counterfire_loadtest.generators import Generators
from counterfire_loadtest.hardware import hardware
from counterfire_loadtest.meter import Meter
from counterfire_loadtest.plan import Plan, Survey
from counterfire_loadtest.processes import LoadError
from counterfire_loadtest.progress import Progress
from counterfire_loadtest.refusals import explain
from counterfire_loadtest.services import Services, own_services
from counterfire_loadtest.stretch import Figures
from counterfire_loadtest.verdict import judge

# As in the peer's harness: long enough for contacts, scars and losses to reach their usual level.
_WARM_UNIT_TURNS: Final = 5000 * 24
_WARM_TURNS: Final = (5, 50)
_WARM_TICKS: Final = 10
_SURVEY_S: Final = 120
_LEAVE_S: Final = 120

Course = Callable[[Meter], Awaitable[Figures]]


@dataclass(frozen=True)
class Rig:
    """`serve` is the command that starts a node, for when no `url` is given."""

    serve: list[str]
    url: str | None
    metrics: list[str]
    generators: int


@dataclass(frozen=True)
class Steady:
    """The plan's matches, for `seconds` if given, and otherwise for `turns` each."""

    turns: int
    seconds: float | None
    p99_ms: float | None

    async def __call__(self, meter: Meter) -> Figures:
        await meter.seat(meter.plan.matches)
        await meter.warm(self._warm_windows(meter))
        if meter.failure:
            seated = f"{meter.seated:,} of {meter.plan.matches:,} battles had begun."
            raise LoadError(f"{seated} {meter.failure}")
        return await self.measure(meter)

    async def measure(self, meter: Meter) -> Figures:
        seconds, tick = self.seconds, meter.plan.tick
        if seconds is None and tick:  # a slow server gets no longer
            seconds = math.ceil(self.turns / meter.survey.window_turns) * tick
        figures = {"tick_s": tick, **await meter.measure(self.turns, seconds)}
        return {**figures, "p99_limit_ms": self.p99_ms, **judge(figures, self.p99_ms)}

    def _warm_windows(self, meter: Meter) -> int:
        plan, survey = meter.plan, meter.survey
        least, most = _WARM_TURNS
        turns = math.ceil(_WARM_UNIT_TURNS / max(survey.units, 1) / plan.matches)
        turns = _WARM_TICKS if plan.tick else min(max(least, turns), most)
        return 1 + turns // survey.window_turns


async def measure(plan: Plan, rig: Rig, course: Course, log: list[str]) -> Figures:
    """However it ends, `log` gets the last lines of its own servers' logs."""
    async with AsyncExitStack() as stack:
        progress = stack.enter_context(Progress())
        generators = Generators(stack, rig.generators)
        starting = asyncio.create_task(generators.start())
        try:
            services = Services([rig.url or ""])
            if not rig.url:
                services = await stack.enter_async_context(own_services(rig.serve, plan.nodes))
            stack.callback(lambda: log.extend(services.log()))
            gauges = Gauges(services, generators.children, rig.metrics)
            await gauges.check()
            survey = await _survey(plan, services)
        finally:  # a generator that Ctrl-C has killed must not pass for the cause
            await asyncio.gather(starting, return_exceptions=True)
        await starting
        await generators.brief(plan, survey, services.urls)
        if rig.url:
            stack.push_async_callback(_leave, generators, progress)
        meter = Meter(plan, survey, generators, gauges, await gauges.read(), progress)
        heading = {**plan.heading(survey), "generators": rig.generators, "lean": plan.lean}
        figures = {**heading, **await course(meter)}
        return {**figures, "hardware": hardware(), "samples": meter.samples}


async def _survey(plan: Plan, services: Services) -> Survey:
    balancer = Balancer(services.urls)
    try:
        async with AsyncExitStack() as stack:
            if plan.nodes > 1:
                await stack.enter_async_context(balancer.checking())
            async with asyncio.timeout(_SURVEY_S):
                return await plan.survey(balancer.pick())
    except (RequestError, OSError) as error:
        raise LoadError(explain(error)) from None


async def _leave(generators: Generators, progress: Progress) -> None:
    """However the run ends, no match is left running on a server that stays up."""
    progress.show("leaving", 0)
    left = generators.matches
    with suppress(LoadError, TimeoutError):
        async with asyncio.timeout(_LEAVE_S):
            left = await generators.leave()
    if left:
        progress.say(f"Up to {left:,} matches could not be ended. See `counterfire admin`.")
