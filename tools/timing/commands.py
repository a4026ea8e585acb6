"""The `counterfire` command, from its start to its end."""

import asyncio
import resource
import statistics
import sys
import tempfile
from contextlib import AsyncExitStack
from subprocess import DEVNULL
from time import perf_counter
from typing import Final

from counterfire_loadtest.processes import Child
from timing.tables import print_table

_PROGRAM: Final = sys.executable, "-P", "-m", "counterfire_server"
_COMMANDS: Final = (
    "--version",
    "--help",
    "odds artillery --weapon howitzer --range 7000 --logic 60 --level 3",
    "serve",
    "simulate duel --jobs 1",
    "simulate duel --jobs 1 --games 10",
)
_TIMES: Final = 3


async def commands() -> None:
    """Start-up of the command, `serve` until it is ready, and `simulate`."""
    rows = []
    for command in _COMMANDS:
        runs = [await _run(command.split()) for _ in range(_TIMES)]
        name = command.partition(" --weapon")[0]
        rows.append([f"`{name}`", *map(statistics.median, zip(*runs, strict=True))])
    print_table(["Command", "Wait", "CPU"], rows)


async def _run(arguments: list[str]) -> tuple[float, float]:
    began, spent = perf_counter(), _children_cpu_s()
    async with AsyncExitStack() as stack:
        if arguments == ["serve"]:
            data = stack.enter_context(tempfile.TemporaryDirectory())
            flags = "--port", "0", "--log-level", "error", "--data", data
            await Child(stack, [*_PROGRAM, *arguments, *flags], "http://").start()
        else:
            process = await asyncio.create_subprocess_exec(*_PROGRAM, *arguments, stdout=DEVNULL)
            if await process.wait():
                raise SystemExit(f"`counterfire {' '.join(arguments)}` failed.")
        wait = perf_counter() - began
    return wait * 1000, (_children_cpu_s() - spent) * 1000


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
