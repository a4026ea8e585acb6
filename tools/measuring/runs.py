"""Runs load tests as commands, and reads their figures."""

import json
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import Any

Figures = dict[str, Any]
Command = Sequence[str]

OWN_COUNTERFIRE = (sys.executable, "-P", "-m", "counterfire_server")
PATIENCE_S = 600

_FAULTS = {
    "errors": "errors",
    "lost_orders": "lost orders",
    "missed_orders": "missed orders",
    "skipped_turns": "skipped turns",
    "overdue_turns": "overdue turns",
}


class RunError(Exception):
    """A command gave no figures."""


def printed_by(command: Command, patience_s: float = PATIENCE_S) -> str:
    """Its last line. Its status is passed over: a load test with errors still has figures."""
    try:
        child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    except OSError as error:
        raise RunError(f"Cannot run {command[0]}: {error.strerror}.") from None
    with child:
        try:
            output, complaint = child.communicate(timeout=patience_s)
        except subprocess.TimeoutExpired:
            raise RunError(f"`{shlex.join(command)}` took over {patience_s:g} s.") from None
        finally:
            child.terminate()  # if it were killed, its servers would outlive it
    if not output.strip():
        why = " ".join(complaint.split())[-600:] or f"status {child.returncode}"
        raise RunError(f"`{shlex.join(command)}` failed: {why}")
    return output.strip().splitlines()[-1]


def figures_of(command: Command, patience_s: float = PATIENCE_S) -> Figures:
    began = time.monotonic()
    line = printed_by(command, patience_s)
    try:
        figures: Figures = json.loads(line)
        cost = figures["server_cpu_us_per_turn"]
    except (ValueError, KeyError, TypeError):
        raise RunError(f"`{shlex.join(command)}` printed no figures.") from None
    if cost is None:
        raise RunError(
            f"`{shlex.join(command)}` measured nothing. {figures.get('first_error', '')}"
        )
    took = time.monotonic() - began
    print(f"{cost:7,.0f} µs a turn, in {took:3.0f} s: {shlex.join(command)}", file=sys.stderr)
    return figures


def load_test(counterfire: Command, *options: object) -> list[str]:
    return [*counterfire, "loadtest", "--json", *map(str, options)]


def in_turn(first: Command, second: Command, rounds: int) -> tuple[list[Figures], list[Figures]]:
    """They take turns to go first, so that a machine that is slowing down favours neither."""
    runs: tuple[list[Figures], list[Figures]] = [], []
    for number in range(rounds):
        for which in (1, 0) if number % 2 else (0, 1):
            runs[which].append(figures_of([first, second][which]))
    return runs


def faults(runs: dict[str, list[Figures]]) -> list[str]:
    """What went wrong in these runs, so that their figures cannot be trusted."""
    return [
        f"{who}, round {number}, had {words}: {run[key]:,}."
        + (f" {run.get('first_error', '')}".rstrip() if key == "errors" else "")
        for who, its in runs.items()
        for number, run in enumerate(its, 1)
        for key, words in _FAULTS.items()
        if run.get(key)
    ]
