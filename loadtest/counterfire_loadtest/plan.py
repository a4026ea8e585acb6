"""What a run is to play, and what it must learn of the scenario first."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, Final

import counterfire
from counterfire import Invitation
from counterfire_loadtest.workload import Workload
from counterfire_protocol.briefing import Briefing

JOINS_AT_ONCE: Final = 20


@dataclass(frozen=True)
class Survey:
    """A workload for each seat, and the units a side."""

    workloads: list[Workload]
    units: int
    briefing: Briefing


@dataclass(frozen=True)
class Plan:
    scenario: str
    matches: int
    tick: float | None
    units: int | None
    nodes: int = 1

    async def create(self, url: str) -> list[Invitation]:
        return await counterfire.create(
            url, self.scenario, clock_s=self.tick, fixed_tick=bool(self.tick), units=self.units
        )

    async def survey(self, url: str) -> Survey:
        """From one spare match."""
        async with AsyncExitStack() as stack:
            games = [
                await stack.enter_async_context(await counterfire.join(invitation, "load"))
                for invitation in await counterfire.create(url, self.scenario, units=self.units)
            ]
            workloads = await asyncio.gather(*map(Workload.survey, games))
            survey = Survey(workloads, len(games[0].view.units), await games[0].briefing())
            for game in games[1:]:
                await game.resign()
        return survey

    def heading(self, survey: Survey) -> dict[str, Any]:
        """The figures with which a report begins."""
        return {
            "peer": "counterfire",
            "version": version("counterfire"),
            "nodes": self.nodes,
            "matches": self.matches,
            "units_per_side": survey.units,
        }
