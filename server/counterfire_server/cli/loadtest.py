"""`counterfire loadtest`."""

import asyncio
import gc
import signal
import sys
from collections.abc import Coroutine
from typing import Any, Final

from counterfire_loadtest.chaos.run import LEAST_TICK_S, Chaos, measure_chaos
from counterfire_loadtest.people import measure_people
from counterfire_loadtest.plan import Plan
from counterfire_loadtest.processes import LoadError
from counterfire_loadtest.run import measure
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.running import run
from counterfire_server.settings import Settings

Figures = dict[str, Any]

_SERVE: Final = [sys.executable, "-P", "-m", "counterfire_server", "serve", "--log-level", "error"]


def run_loadtest(plan: Plan, workers: int, turns: int | None, url: str | None) -> Figures:
    if url and (plan.nodes, workers) != (1, 1):
        raise CommandError("--nodes and --workers are for the load test's own servers, not --url.")
    gc.disable()  # a collection among thousands of clients' views would pass for server latency
    return _run(measure(plan, turns or (10 if plan.tick else 50), url, _serve(workers)))


def run_chaos(
    plan: Plan, workers: int, faults: int | None, seed: int | None, lease_ms: int | None
) -> Figures:
    if plan.tick and plan.tick < LEAST_TICK_S:
        raise CommandError(f"With --chaos, --tick must be at least {LEAST_TICK_S}.")
    chaos = Chaos(faults or 18, seed or 0, lease_ms or Settings.model_fields["lease_ms"].default)
    return _run(measure_chaos(plan, chaos, _serve(workers)))


def run_among_bots(bot_matches: int, turns: int | None) -> Figures:
    gc.disable()
    return _run(measure_people(bot_matches, turns or 50, _SERVE))


def _serve(workers: int) -> list[str]:
    return [*_SERVE, "--workers", str(workers)] if workers > 1 else _SERVE


def _run(test: Coroutine[Any, Any, Figures]) -> Figures:
    try:
        return run(_until_terminated(test))
    except LoadError as error:
        raise CommandError(str(error)) from None
    except asyncio.CancelledError:
        sys.exit(128 + signal.SIGTERM)


async def _until_terminated(test: Coroutine[Any, Any, Figures]) -> Figures:
    """SIGTERM cancels it as Ctrl-C does, so that it takes its processes with it."""
    loop = asyncio.get_running_loop()
    task = loop.create_task(test)
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    return await task
