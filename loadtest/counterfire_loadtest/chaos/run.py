"""One run with faults: seat the matches, strike and wait for play to recover, and then audit."""

import asyncio
import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from counterfire import RequestError
from counterfire_loadtest.balancer import Balancer
from counterfire_loadtest.chaos.faults import Saboteur
from counterfire_loadtest.chaos.recovery import Recovery, figures
from counterfire_loadtest.chaos.schedule import REDIS_KINDS, Episode, schedule
from counterfire_loadtest.chaos.seat import PATIENCE_S, Seat, Venue
from counterfire_loadtest.chaos.table import Table
from counterfire_loadtest.plan import JOINS_AT_ONCE, Plan, Survey
from counterfire_loadtest.processes import LoadError
from counterfire_loadtest.services import Services, own_services

# Any quicker, and a client could fall further behind in one fault than a resume catches up.
LEAST_TICK_S: Final = 0.5

# With this many matches to each second of thought, two cores have room left to recover.
_MATCHES_A_SECOND: Final = 200
_LEAST_THINK_S: Final = 0.25
_NOTICE_S: Final = 0.25  # for a signal or a cut to be felt
_POLL_S: Final = 0.05


@dataclass(frozen=True)
class Chaos:
    faults: int
    seed: int
    lease_ms: int


async def measure_chaos(plan: Plan, chaos: Chaos, serve: list[str]) -> dict[str, Any]:
    serve = [*serve, "--lease-ms", str(chaos.lease_ms)]
    # With `everysec`, Redis can answer before it has written, and so lose a commit to `kill -9`.
    async with own_services(serve, plan.nodes, fsync="always") as services:
        balancer = Balancer(services.urls)
        async with balancer.checking():
            try:
                survey = await plan.survey(balancer.pick())
            except (RequestError, OSError) as error:
                raise LoadError(str(error)) from None
            return await _Run(plan, chaos, survey, services, balancer).play()


class _Run:
    def __init__(
        self, plan: Plan, chaos: Chaos, survey: Survey, services: Services, balancer: Balancer
    ) -> None:
        self._heading = {**plan.heading(survey), "seed": chaos.seed}
        self._episodes = schedule(chaos.seed, chaos.faults, plan.nodes)
        self._services = services
        self._turns_a_window = survey.window_turns
        think_s = max(plan.matches / _MATCHES_A_SECOND, _LEAST_THINK_S)
        self._window_s = plan.tick or think_s
        self._venue = Venue(balancer, plan.tick / 2 if plan.tick else think_s)
        self._errors = self._venue.findings.errors
        self._saboteur = Saboteur(services, chaos.lease_ms / 1000, chaos.seed, self._errors)
        turnstile = asyncio.Semaphore(JOINS_AT_ONCE)
        self._tables = [
            Table(self._venue, plan, survey, turnstile, f"{chaos.seed} {number}")
            for number in range(plan.matches)
        ]

    async def play(self) -> dict[str, Any]:
        """The first error ends the faults, since those after it would be hard to read."""
        recoveries = []
        idle_rss = self._services.rss()
        async with asyncio.TaskGroup() as group:
            for table in self._tables:
                group.create_task(table.keep())
            while not (self._errors or all(table.seats for table in self._tables)):  # noqa: ASYNC110
                await asyncio.sleep(_POLL_S)
            await self._until_playing(0)
            gc.freeze()  # going through every client's view would pass for a slow recovery
            before = self._clocks()
            for episode in self._episodes:
                await asyncio.sleep(episode.lull_s)
                self._saboteur.find_the_dead()
                if self._errors:
                    break
                recoveries.append(await self._suffer(episode))
            self._saboteur.find_the_dead()
            used = [now - then for now, then in zip(self._clocks(), before, strict=True)]
            grown = self._services.rss() - idle_rss
            self._venue.closing = True
            for seat in self._seats():
                seat.hurry()
        seconds, turns, server, redis = used
        findings = self._venue.findings
        return {
            **self._heading,
            "seconds": round(seconds, 1),
            "turns_per_s": round(turns / seconds, 1),
            "server_cpu_us_per_turn": round(server / turns * 1e6, 1) if turns else None,
            "redis_cpu_us_per_turn": round(redis / turns * 1e6, 1) if turns else None,
            "rss_kb_per_match": round(grown / 1024 / len(self._tables), 1),
            "audited_matches": sum(table.audited for table in self._tables),
            "audited_turns": findings.turns,
            "audited_orders": findings.orders,
            "errors": len(self._errors),
            "lost_orders": findings.lost_orders,
            "first_error": self._errors[0] if self._errors else "",
            **figures(recoveries),
        }

    async def _suffer(self, episode: Episode) -> Recovery:
        venue = self._venue
        venue.outages, venue.missed_turns = [], 0
        since = time.monotonic()
        await self._saboteur.strike(episode, self._seats())
        if episode.has(REDIS_KINDS):
            since = max(since, self._saboteur.redis_back)
        await self._until_playing(since + _NOTICE_S)
        noticed_by = since + _NOTICE_S + self._window_s
        return Recovery.of(episode, venue.outages, since, noticed_by, venue.missed_turns)

    async def _until_playing(self, since: float) -> None:
        def playing() -> bool:
            return all(seat.playing_since(since) for seat in self._seats())

        await self._until(playing, "Play did not recover.")
        await self._until(lambda: self._venue.balancer.whole, "A node did not become ready again.")

    async def _until(self, condition: Callable[[], bool], otherwise: str) -> None:
        give_up = time.monotonic() + PATIENCE_S + 2 * self._window_s
        while not (self._errors or condition()):
            if time.monotonic() > give_up:
                self._errors.append(otherwise)
            await asyncio.sleep(_POLL_S)

    def _seats(self) -> list[Seat]:
        return [seat for table in self._tables for seat in table.seats]

    def _clocks(self) -> list[float]:
        turns = self._venue.windows * self._turns_a_window
        return [time.monotonic(), turns, *self._services.cpu_s()]
