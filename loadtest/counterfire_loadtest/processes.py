"""The load test's child processes. It signals no others."""

import asyncio
import os
import re
import signal
from asyncio.subprocess import PIPE, Process
from contextlib import AsyncExitStack, suppress
from typing import Final

import psutil

_START_S: Final = 120


class LoadError(Exception):
    """The load test could not be run."""


class Child:
    """A program, with whatever it starts. It can be started again, and is killed with `stack`."""

    process: Process

    def __init__(self, stack: AsyncExitStack, command: list[str], ready: str) -> None:
        self._command = command
        self._ready = ready
        self._known: list[psutil.Process] = []
        self._earlier_cpu_s = 0.0
        stack.push_async_callback(self.kill)

    async def start(self) -> None:
        """Returns once it has printed `ready`."""
        # The server runs on its defaults, whatever this shell has set.
        plain = {k: v for k, v in os.environ.items() if not k.upper().startswith("COUNTERFIRE_")}
        self.process = await asyncio.create_subprocess_exec(
            *self._command, stdin=PIPE, stdout=PIPE, env=plain
        )
        assert self.process.stdout is not None
        with suppress(TimeoutError, psutil.NoSuchProcess):
            self._known = [psutil.Process(self.process.pid)]
            async with asyncio.timeout(_START_S):
                async for line in self.process.stdout:
                    if re.search(self._ready, line.decode()):
                        self._family()
                        return
        raise LoadError(f"{self._command[0]} did not start.")

    def cpu_s(self) -> float:
        """User and system time, with that of its children and its earlier lives."""
        total = self._earlier_cpu_s
        for member in self._family():
            with suppress(psutil.NoSuchProcess):
                total += sum(member.cpu_times()[:4])
        return total

    def rss(self) -> int:
        total = 0
        for member in self._family():
            with suppress(psutil.NoSuchProcess):
                total += member.memory_info().rss
        return total

    def stall(self) -> None:
        for member in self._family():
            with suppress(psutil.NoSuchProcess):
                member.suspend()

    def go_on(self) -> None:
        for member in self._family():
            with suppress(psutil.NoSuchProcess):
                member.resume()

    async def terminate(self) -> int:
        """Ask it to stop, as an operator would, and return its exit status."""
        spent = self.cpu_s()
        self.process.send_signal(signal.SIGTERM)
        status = await self.process.wait()
        await self.kill()
        self._earlier_cpu_s = spent
        return status

    async def kill(self) -> None:
        if not self._known:
            return
        self.stall()  # so that none starts another meanwhile
        self._earlier_cpu_s = self.cpu_s()
        for member in self._family():
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self._known = []
        await self.process.wait()

    def _family(self) -> list[psutil.Process]:
        """Children are remembered, since they cannot be found once their parent has died."""
        for parent in self._known[:1]:
            with suppress(psutil.NoSuchProcess):
                self._known += [c for c in parent.children(recursive=True) if c not in self._known]
        return self._known
