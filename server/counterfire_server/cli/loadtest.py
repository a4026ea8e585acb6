"""`counterfire loadtest`."""

import gc
import sys
from typing import Any

from counterfire_loadtest.run import LoadError, Plan, measure
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.running import run


def run_loadtest(
    scenario: str,
    matches: int,
    turns: int | None,
    tick: float | None,
    units: int | None,
    url: str | None,
) -> dict[str, Any]:
    plan = Plan(scenario, matches, turns or (10 if tick else 50), tick, units)
    gc.disable()  # a collection among thousands of clients' views would pass for server latency
    try:
        return run(measure(plan, url, [sys.executable, "-P", "-m", "counterfire_server", "serve"]))
    except LoadError as error:
        raise CommandError(str(error)) from None
