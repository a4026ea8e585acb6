"""The options of `counterfire loadtest`, and which of them go together."""

import os
from pathlib import Path
from typing import Annotated, Any, Final

import typer
from typer import Option

from counterfire_server.cli.options import Json
from counterfire_server.cli.output import CommandError

_MOST_MATCHES: Final = 10_000
_NEEDS: Final = {
    "faults": "chaos",
    "seed": "chaos",
    "lease_ms": "chaos",
    "metrics": "url",
    "step": "ramp",
    "ramp": "tick",
}
_FOR_OWN_SERVERS: Final = ("nodes", "workers", "content")
_WITH_CHAOS: Final = {"chaos", "matches", "tick", "units", "scenario", *_FOR_OWN_SERVERS}


def loadtest(
    context: typer.Context,
    matches: Annotated[
        int | None,
        Option(min=1, max=_MOST_MATCHES, help="[default: 200; with --ramp, at most 10000]"),
    ] = None,
    turns: Annotated[
        int | None,
        Option(min=1, max=10**6, help="Turns a match to measure. [default: 50, or 10 with --tick]"),
    ] = None,
    seconds: Annotated[
        float | None,
        Option(min=0.1, max=86_400, help="How long to measure. [default with --ramp: 600]"),
    ] = None,
    tick: Annotated[
        float | None, Option(min=0.1, max=60, metavar="SECONDS", help="Resolve on a fixed tick.")
    ] = None,
    p99: Annotated[
        float | None,
        Option(min=0, metavar="MS", help="The latency to hold. [default with --ramp: 100]"),
    ] = None,
    ramp: Annotated[
        bool, Option("--ramp", help="Add matches until the server no longer holds them.")
    ] = False,
    step: Annotated[
        int | None, Option(min=1, help="Matches to add at a time. [default: a quarter, or 100]")
    ] = None,
    scenario: Annotated[str | None, Option(metavar="NAME", help="[default: reference]")] = None,
    units: Annotated[int | None, Option(min=1, help="Units a side.")] = None,
    match_turns: Annotated[
        int | None, Option(min=1, help="Resign each match after this many turns, and replace it.")
    ] = None,
    content: Annotated[
        Path | None, Option(metavar="DIR", help="Your own content, for the servers that it starts.")
    ] = None,
    url: Annotated[str | None, Option(help="A server of yours, instead of a new one.")] = None,
    metrics: Annotated[
        list[str] | None,
        Option(metavar="URL", help="With --url, a node's metrics. Give it once for each node."),
    ] = None,
    nodes: Annotated[
        int | None, Option(min=1, max=16, help="Servers to start, on one Redis. [default: 1]")
    ] = None,
    workers: Annotated[
        int | None, Option(min=1, max=16, help="Workers in each server. [default: 1]")
    ] = None,
    generators: Annotated[
        int | None,
        Option(min=1, max=64, help="Processes of clients. [default: by spare cores and matches]"),
    ] = None,
    lean: Annotated[
        bool, Option("--lean", help="Cheaper clients, of which only a sample read every frame.")
    ] = False,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Write the plots and figures as one HTML page.")
    ] = None,
    chaos: Annotated[
        bool, Option("--chaos", help="Kill and stall its own servers, and audit what is lost.")
    ] = False,
    faults: Annotated[
        int | None, Option(min=1, max=1000, help="With --chaos, how many. [default: 18]")
    ] = None,
    seed: Annotated[int | None, Option(help="With --chaos, picks the faults. [default: 0]")] = None,
    lease_ms: Annotated[
        int | None, Option(min=300, max=10_000, help="With --chaos, the servers' lease.")
    ] = None,
    bot_matches: Annotated[
        int | None,
        Option(min=0, max=2000, help="Instead, time people's duels beside this many of bots."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Drive many matches over real sockets, and measure the server."""
    given = _given(context.params)
    check_options(given)

    from counterfire_loadtest.generators import usual_count
    from counterfire_loadtest.plan import Plan
    from counterfire_loadtest.ramp import Ramp
    from counterfire_loadtest.run import Rig, Steady
    from counterfire_server.cli import load_runs as runs

    matches = matches or (_MOST_MATCHES if ramp else 200)
    nodes, workers = nodes or 1, workers or 1
    plan = Plan(scenario or "reference", matches, tick, units, nodes, match_turns, lean)
    serve = runs.serve_command(workers, content)
    if bot_matches is not None:
        runs.show(runs.run_among_bots(bot_matches, turns or 50, serve), as_json=as_json)
        return
    if chaos:
        figures = runs.run_chaos(plan, serve, faults, seed, lease_ms)
    else:
        generators = generators or usual_count(matches, 1 if url else nodes * workers + 1)
        rig = Rig(serve, url, metrics or [], generators)
        turns = turns or (10 if tick else 50)
        if ramp:
            each = Steady(turns, None, 100 if p99 is None else p99)
            figures = runs.run_load(plan, rig, Ramp(each, step, seconds or 600))
        else:
            figures = runs.run_load(plan, rig, Steady(turns, seconds, p99))
    runs.show(figures, as_json=as_json)
    if report:
        runs.save_report(report, figures, given)
    failed = figures["lost_orders"] or (figures["errors"] and not ramp)
    raise typer.Exit(1 if failed or ((ramp or p99 is not None) and not figures["held"]) else 0)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in options.items()
        if value is not None and value is not False and value not in ((), []) and name != "as_json"
    }


def check_options(given: dict[str, Any]) -> None:
    if "bot_matches" in given and given.keys() - {"bot_matches", "turns"}:
        raise CommandError("--bot-matches goes only with --turns and --json.")
    for name, value in given.items():
        flag = "--" + name.replace("_", "-")
        if value != value:  # it passes every range
            raise CommandError(f"{flag} must be a number.")
        if name in _NEEDS and _NEEDS[name] not in given:
            raise CommandError(f"{flag} goes only with --{_NEEDS[name]}.")
        if "chaos" in given and name == "url":
            raise CommandError(
                "--chaos breaks only servers that it starts, so it cannot take --url."
            )
        if "chaos" in given and name not in _WITH_CHAOS and _NEEDS.get(name) != "chaos":
            raise CommandError(f"--chaos plays until its --faults are done, and takes no {flag}.")
        if "url" in given and name in _FOR_OWN_SERVERS:
            raise CommandError(f"{flag} is for the load test's own servers, not --url.")
        if name in ("url", "metrics"):
            for address in [value] if name == "url" else value:
                if not address.startswith(("http://", "https://")):
                    raise CommandError(f"{flag} must begin with http:// or https://.")
    if "report" in given:
        file = Path(given["report"])
        if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
            raise CommandError(f"Cannot write a report to {file}.")
    if {"turns", "seconds"} <= given.keys() and "ramp" not in given:
        raise CommandError("Give --turns or --seconds, but not both.")
