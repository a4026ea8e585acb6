"""What a run is to play, and what it must learn of the scenario first."""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, Final

import counterfire
from counterfire import Game, Invitation, RequestError
from counterfire_loadtest.workload import Workload

JOINS_AT_ONCE: Final = 20

_RESIGN_S: Final = 10


@dataclass(frozen=True)
class Survey:
    """A workload for each seat, and the units a side."""

    workloads: list[Workload]
    units: int
    window_turns: int


@dataclass(frozen=True)
class Plan:
    scenario: str
    matches: int
    tick: float | None
    units: int | None
    nodes: int = 1
    match_turns: int | None = None
    lean: bool = False

    async def create(self, url: str) -> list[Invitation]:
        return await counterfire.create(
            url, self.scenario, clock_s=self.tick, fixed_tick=bool(self.tick), units=self.units
        )

    async def survey(self, url: str) -> Survey:
        """From one spare match."""
        async with AsyncExitStack() as stack:
            games = []
            for invitation in await counterfire.create(url, self.scenario, units=self.units):
                games.append(await counterfire.join(invitation, "load"))
                stack.push_async_callback(_resign, games[-1])
            workloads = await asyncio.gather(*map(Workload.survey, games))
            briefing = await games[0].briefing()
            return Survey(workloads, len(games[0].view.units), briefing["window_turns"])

    def heading(self, survey: Survey) -> dict[str, Any]:
        """The figures with which a report begins."""
        return {
            "peer": "counterfire",
            "version": version("counterfire"),
            "scenario": self.scenario,
            "tick_s": self.tick,
            "nodes": self.nodes,
            "matches": self.matches,
            "units_per_side": survey.units,
        }


async def _resign(game: Game) -> None:
    async with game:
        with suppress(RequestError, OSError):  # another's resignation has ended it
            async with asyncio.timeout(_RESIGN_S):
                await game.resign()
