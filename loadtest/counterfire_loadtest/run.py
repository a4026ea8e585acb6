"""One run of the load test."""

import asyncio
import math
from contextlib import AsyncExitStack, nullcontext, suppress
from typing import Any, Final

from counterfire import RequestError
from counterfire_loadtest.balancer import Balancer
from counterfire_loadtest.meter import Meter
from counterfire_loadtest.plan import JOINS_AT_ONCE, Plan, Survey
from counterfire_loadtest.player import Player
from counterfire_loadtest.processes import LoadError
from counterfire_loadtest.services import Services, own_services

# As in the peer's harness: long enough for contacts, scars and losses to reach their usual level.
_WARM_UNIT_TURNS: Final = 5000 * 24
_WARM_TURNS: Final = (5, 50)
_WARM_TICKS: Final = 10
_STALL_S: Final = 30


async def measure(plan: Plan, turns: int, url: str | None, serve: list[str]) -> dict[str, Any]:
    """`serve` is the command that starts a node, for when no `url` is given."""
    async with AsyncExitStack() as stack:
        if url:
            services = Services([url])
        else:
            services = await stack.enter_async_context(own_services(serve, plan.nodes))
        try:
            return await _run(plan, turns, services)
        except (RequestError, OSError) as error:
            raise LoadError(str(error)) from None


async def _run(plan: Plan, turns: int, services: Services) -> dict[str, Any]:
    balancer = Balancer(services.urls)
    # Nobody dials once all are seated, so the checks end before the measuring begins.
    async with balancer.checking() if plan.nodes > 1 else nullcontext():
        survey = await plan.survey(balancer.pick())
        warm_windows = _warm_windows(plan, turns, survey)
        seats = len(survey.workloads)
        meter = Meter(services, plan.matches * seats, plan.matches * seats * turns)
        players = await _seat_all(plan, survey, balancer)
    tasks = [asyncio.create_task(_play(player, meter, warm_windows)) for player in players]
    await _until_done(meter, _STALL_S + 2 * (plan.tick or 0))
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    if not services.nodes:  # leave no matches running on a server that stays up
        await asyncio.gather(*(player.leave() for player in players), return_exceptions=True)
    if not meter.counts["client_turns"]:
        raise LoadError(f"No turn was measured. {' '.join(meter.errors[:1])}")
    return {
        **plan.heading(survey),
        **meter.figures(plan.matches, seats),
        "first_error": meter.errors[0] if meter.errors else "",
        # This run injects no faults, so there is nothing to recover from.
        "faults": 0,
        "max_recovery_s": 0,
    }


async def _seat_all(plan: Plan, survey: Survey, balancer: Balancer) -> list[Player]:
    turnstile = asyncio.Semaphore(JOINS_AT_ONCE)

    async def seat_match(number: int) -> list[Player]:
        async with turnstile:
            return [
                await Player.join(
                    invitation._replace(server=balancer.pick(invitation.match)),
                    survey.workloads[seat],
                    number * len(survey.workloads) + seat,
                )
                for seat, invitation in enumerate(await plan.create(balancer.pick()))
            ]

    matches = await asyncio.gather(*map(seat_match, range(plan.matches)))
    return [player for match in matches for player in match]


def _warm_windows(plan: Plan, turns: int, survey: Survey) -> int:
    least, most = _WARM_TURNS
    limit = survey.briefing["turn_limit"]
    warm_turns = min(max(least, math.ceil(_WARM_UNIT_TURNS / survey.units / plan.matches)), most)
    warm_turns = min(_WARM_TICKS if plan.tick else warm_turns, limit // 10)
    if warm_turns + turns >= limit:
        room = limit - warm_turns - 1
        raise LoadError(f"{plan.scenario} ends too soon for that. Ask for at most {room} turns.")
    return 1 + warm_turns // survey.briefing["window_turns"]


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
