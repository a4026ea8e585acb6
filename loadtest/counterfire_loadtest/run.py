"""One run of the load test."""

import asyncio
import math
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, Final

import counterfire
from counterfire import Invitation, RequestError
from counterfire_loadtest.meter import Meter
from counterfire_loadtest.player import Player
from counterfire_loadtest.services import LoadError, Services, own_services
from counterfire_loadtest.workload import Workload

__all__ = ["LoadError", "Plan", "measure"]

# As in the peer's harness: long enough for contacts, scars and losses to reach their usual level.
_WARM_UNIT_TURNS: Final = 5000 * 24
_WARM_TURNS: Final = (5, 50)
_WARM_TICKS: Final = 10
_JOINS_AT_ONCE: Final = 20
_STALL_S: Final = 30


@dataclass(frozen=True)
class Plan:
    scenario: str
    matches: int
    turns: int
    tick: float | None
    units: int | None


async def measure(plan: Plan, url: str | None, serve: list[str]) -> dict[str, Any]:
    """`serve` is the command that starts a server, for when no `url` is given."""
    async with AsyncExitStack() as stack:
        services = Services(url) if url else await stack.enter_async_context(own_services(serve))
        try:
            return await _run(plan, services)
        except (RequestError, OSError) as error:
            raise LoadError(str(error)) from None


async def _run(plan: Plan, services: Services) -> dict[str, Any]:
    workloads, units, warm_windows = await _survey(plan, services.url)
    seats = len(workloads)
    meter = Meter(services, plan.matches * seats, plan.matches * seats * plan.turns)
    turnstile = asyncio.Semaphore(_JOINS_AT_ONCE)

    async def seat_match(number: int) -> list[Player]:
        async with turnstile:
            invitations = await _create(plan, services.url)
            return [
                await Player.join(invitation, workloads[seat], number * seats + seat)
                for seat, invitation in enumerate(invitations)
            ]

    matches = await asyncio.gather(*map(seat_match, range(plan.matches)))
    players = [player for match in matches for player in match]
    tasks = [asyncio.create_task(_play(player, meter, warm_windows)) for player in players]
    await _until_done(meter, _STALL_S + 2 * (plan.tick or 0))
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    if services.server is None:  # leave no matches running on a server that stays up
        await asyncio.gather(*(player.leave() for player in players), return_exceptions=True)
    if not meter.counts["client_turns"]:
        raise LoadError(f"No turn was measured. {' '.join(meter.errors[:1])}")
    return {
        "peer": "counterfire",
        "version": version("counterfire"),
        "matches": plan.matches,
        "units_per_side": units,
        **meter.figures(plan.matches, seats),
        "first_error": meter.errors[0] if meter.errors else "",
        # This run injects no faults, so there is nothing to recover from.
        "faults": 0,
        "max_recovery_s": 0,
    }


async def _create(plan: Plan, url: str) -> list[Invitation]:
    return await counterfire.create(
        url, plan.scenario, clock_s=plan.tick, fixed_tick=bool(plan.tick), units=plan.units
    )


async def _survey(plan: Plan, url: str) -> tuple[list[Workload], int, int]:
    """Each seat's workload, the units a side and the windows of warm-up, from one spare match."""
    async with AsyncExitStack() as stack:
        invitations = await counterfire.create(url, plan.scenario, units=plan.units)
        games = [
            await stack.enter_async_context(await counterfire.join(i, "load")) for i in invitations
        ]
        workloads = await asyncio.gather(*map(Workload.survey, games))
        briefing = await games[0].briefing()
        units = len(games[0].view.units)
        for game in games[1:]:
            await game.resign()
    least, most = _WARM_TURNS
    warm_turns = min(max(least, math.ceil(_WARM_UNIT_TURNS / units / plan.matches)), most)
    warm_turns = min(_WARM_TICKS if plan.tick else warm_turns, briefing["turn_limit"] // 10)
    if warm_turns + plan.turns >= briefing["turn_limit"]:
        room = briefing["turn_limit"] - warm_turns - 1
        raise LoadError(f"{plan.scenario} ends too soon for that. Ask for at most {room} turns.")
    return workloads, units, 1 + warm_turns // briefing["window_turns"]


async def _play(player: Player, meter: Meter, warm_windows: int) -> None:
    try:
        await player.play(meter, warm_windows)
    except Exception as error:
        meter.errors.append(f"A client failed: {error!r}")
        meter.stop()


async def _until_done(meter: Meter, stall_s: float) -> None:
    while not meter.done.is_set():
        before = meter.windows
        with suppress(TimeoutError):
            await asyncio.wait_for(meter.done.wait(), stall_s)
        if meter.windows == before and not meter.done.is_set():
            meter.errors.append("The matches stalled.")
            meter.stop()
