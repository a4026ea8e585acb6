"""The load test's child processes. It signals no others."""

import asyncio
import os
import re
import signal
import tempfile
from asyncio.subprocess import PIPE, Process
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Final

import psutil

_START_S: Final = 120
_LOG_BYTES: Final = 16_384
_LOG_LINES: Final = 20


class LoadError(Exception):
    """The load test could not be run."""


class Child:
    """A program, with whatever it starts. It can be started again, and is killed with `stack`.

    What it writes to standard error is kept in its `log`. Only one that `converses` is read
    once it has started.
    """

    process: Process

    def __init__(
        self, stack: AsyncExitStack, command: list[str], ready: str, *, converses: bool = False
    ) -> None:
        self._converses = converses
        self._draining: asyncio.Task[None] | None = None
        self._log = stack.enter_context(tempfile.TemporaryFile("a+b"))  # noqa: SIM115
        self._command = command
        self._ready = ready
        self._known: list[psutil.Process] = []
        self._earlier_cpu_s = 0.0
        stack.push_async_callback(self.kill)

    async def start(self) -> str:
        """Returns the line in which it has printed `ready`."""
        # The server runs on its defaults, whatever this shell has set.
        plain = {k: v for k, v in os.environ.items() if not k.upper().startswith("COUNTERFIRE_")}
        self.process = await asyncio.create_subprocess_exec(
            *self._command, stdin=PIPE, stdout=PIPE, stderr=self._log, env=plain
        )
        assert self.process.stdout is not None
        with suppress(TimeoutError, psutil.NoSuchProcess):
            self._known = [psutil.Process(self.process.pid)]
            async with asyncio.timeout(_START_S):
                async for line in self.process.stdout:
                    if re.search(self._ready, line.decode()):
                        self._family()
                        if not self._converses:
                            self._draining = asyncio.create_task(_drain(self.process.stdout))
                        return line.decode()
        said = [line.removeprefix("counterfire: ") for line in self.log()[-1:]]
        raise LoadError(said[0] if said else f"{self._command[0]} did not start.")

    def log(self) -> list[str]:
        """The last lines."""
        self._log.seek(max(self._log.seek(0, os.SEEK_END) - _LOG_BYTES, 0))
        return self._log.read().decode(errors="replace").splitlines()[-_LOG_LINES:]

    def starved_s(self) -> float:
        """How long its most starved process has waited for a core. Only Linux tells."""
        most = 0
        for member in self._known:
            with suppress(OSError):
                most = max(most, int(Path(f"/proc/{member.pid}/schedstat").read_text().split()[1]))
        return most / 1e9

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


async def _drain(output: asyncio.StreamReader) -> None:
    """A full pipe would stop the program."""
    while await output.read(_LOG_BYTES):
        pass
