"""Runs the server's bots in a worker process, which is started when the first one is needed."""

import asyncio
import json
import logging
import sys
from contextlib import suppress
from typing import Final

from counterfire.bots import BUILT_IN
from counterfire_server.monitoring.logs import MANNER, event

log = logging.getLogger(__name__)

_WORKER: Final = "counterfire_server.cli.bot_worker"
_RESTART_S: Final = 1


class WorkerHost:
    def __init__(self) -> None:
        self.names = list(BUILT_IN)
        self._server = ""
        self._seated: dict[str, list[tuple[str, str]]] = {}
        self._wanted = asyncio.Event()
        self._input: asyncio.StreamWriter | None = None

    def seat(self, match: str, bot: str, token: str) -> None:
        self._seated.setdefault(match, []).append((bot, token))
        self._wanted.set()
        self._send(server=self._server, match=match, bot=bot, token=token)

    def release(self, match: str) -> None:
        if self._seated.pop(match, None):
            self._send(match=match)

    async def run(self, server: str) -> None:
        """Keep a worker going. Tokens go on its input, since anyone can list a command line."""
        self._server = server
        await self._wanted.wait()
        while True:
            # -P keeps the working folder off its import path.
            worker = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", _WORKER, *MANNER.values(), stdin=asyncio.subprocess.PIPE
            )
            self._input = worker.stdin
            try:
                for match, seats in self._seated.items():
                    for bot, token in seats:
                        self._send(server=server, match=match, bot=bot, token=token)
                status = await worker.wait()
                log.warning("The bots' process ended.", extra=event("bots_ended", status=status))
            finally:
                self._input = None
                with suppress(ProcessLookupError):
                    worker.kill()
                await worker.wait()
            await asyncio.sleep(_RESTART_S)

    def _send(self, **job: str) -> None:
        if self._input is not None and not self._input.is_closing():
            self._input.write(json.dumps(job).encode() + b"\n")
