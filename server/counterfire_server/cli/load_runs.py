"""Runs each kind of load test, and prints what it found."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, Final, TypeVar

from counterfire_loadtest.chaos.run import LEAST_TICK_S, Chaos, measure_chaos
from counterfire_loadtest.people import measure_people
from counterfire_loadtest.plan import Plan
from counterfire_loadtest.processes import LoadError
from counterfire_loadtest.report import page
from counterfire_loadtest.run import Course, Rig, measure
from counterfire_loadtest.stretch import Figures
from counterfire_server.cli.output import CommandError, console, report
from counterfire_server.cli.running import run
from counterfire_server.settings import Settings
from counterfire_server.terminal import inert

T = TypeVar("T")

_SERVE: Final = [sys.executable, "-P", "-m", "counterfire_server", "serve", "--log-level", "error"]
_UNLISTED: Final = {
    "samples",
    "steps",
    "verdict",
    "held",
    "limited_by",
    "gave_way",
    "peer",
    "hardware",
}


def serve_command(workers: int, content: Path | None) -> list[str]:
    return [*_SERVE, "--workers", str(workers), *(["--content", str(content)] if content else [])]


def run_load(plan: Plan, rig: Rig, course: Course) -> Figures:
    log: list[str] = []
    try:
        figures = _run(measure(plan, rig, course, log))
        if not (figures["errors"] or figures["lost_orders"]):
            log.clear()
        return figures
    finally:
        if log:
            print("The server's log ends:", *map(inert, log), sep="\n", file=sys.stderr)


def run_chaos(
    plan: Plan, serve: list[str], faults: int | None, seed: int | None, lease_ms: int | None
) -> Figures:
    if plan.tick and plan.tick < LEAST_TICK_S:
        raise CommandError(f"With --chaos, --tick must be at least {LEAST_TICK_S}.")
    chaos = Chaos(faults or 18, seed or 0, lease_ms or Settings.model_fields["lease_ms"].default)
    return _run(measure_chaos(plan, chaos, serve))


def run_among_bots(bot_matches: int, turns: int, serve: list[str]) -> Figures:
    gc.disable()  # a collection would pass for the server's latency
    return _run(measure_people(bot_matches, turns, serve))


def show(figures: Figures, *, as_json: bool) -> None:
    if as_json:
        report(figures, as_json=True)
        return
    listed = {k: v for k, v in figures.items() if k not in _UNLISTED and v not in ("", None)}
    report(listed, as_json=False)
    if "verdict" in figures:
        console().print("\n" + inert(figures["verdict"]))


def save_report(file: Path, figures: Figures, options: dict[str, Any]) -> None:
    try:
        file.write_text(page(figures, options), encoding="utf-8")
    except OSError as error:
        raise CommandError(f"Cannot write a report to {file}: {error.strerror}.") from None


def _run(test: Coroutine[Any, Any, T]) -> T:
    signals: list[int] = []
    try:
        return run(_until_terminated(test, signals))
    except LoadError as error:
        raise CommandError(str(error)) from None
    except asyncio.CancelledError:
        sys.exit(128 + signals[0])


async def _until_terminated(test: Coroutine[Any, Any, T], signals: list[int]) -> T:
    """SIGTERM and a hang-up cancel it as Ctrl-C does, so that it takes its processes with it."""
    loop = asyncio.get_running_loop()
    task = loop.create_task(test)

    def stop(number: int, _: object) -> None:
        if not signals:  # a second would cut the clean-up short
            loop.call_soon_threadsafe(task.cancel)
        signals.append(number)

    def hang_up(number: int, _: object) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())  # the terminal has gone
        stop(number, _)

    signal.signal(signal.SIGTERM, stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup`
        signal.signal(signal.SIGHUP, hang_up)
    return await task
