"""`counterfire loadtest`."""

import gc
import sys
from collections.abc import Coroutine
from typing import Any, Final

from counterfire_loadtest.people import measure_people
from counterfire_loadtest.run import LoadError, Plan, measure
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.running import run

_SERVE: Final = [sys.executable, "-P", "-m", "counterfire_server", "serve"]


def run_loadtest(
    scenario: str,
    matches: int,
    turns: int | None,
    tick: float | None,
    units: int | None,
    url: str | None,
) -> dict[str, Any]:
    plan = Plan(scenario, matches, turns or (10 if tick else 50), tick, units)
    return _run(measure(plan, url, _SERVE))


def run_among_bots(bot_matches: int, turns: int | None) -> dict[str, Any]:
    return _run(measure_people(bot_matches, turns or 50, _SERVE))


def _run(test: Coroutine[Any, Any, dict[str, Any]]) -> dict[str, Any]:
    gc.disable()  # a collection among thousands of clients' views would pass for server latency
    try:
        return run(test)
    except LoadError as error:
        raise CommandError(str(error)) from None
