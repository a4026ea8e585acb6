"""The process in which a server runs its bots, so that their thinking never delays a turn.

It reads one JSON line for each seat to take or match to leave, and ends when its input does.
"""

import asyncio
import gc
import json
import logging
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from counterfire.bot import Bot, play
from counterfire.bots import BUILT_IN
from counterfire.game import Game
from counterfire.transport import Socket
from counterfire_protocol.errors import RequestError
from counterfire_protocol.links import socket_url
from counterfire_protocol.orders import Order

log = logging.getLogger(__name__)

_RETRY_S: Final = 2
_NICENESS: Final = 5
_GC_THRESHOLD: Final = 50_000  # hundreds of briefings make a full collection slow
_THINKING_S: Final = 30  # for one window's orders against a person
_ALARM_S: Final = 2  # of processor time
_GIVE_WAY_S: Final = 0.05  # so that matches between bots never quite stop


class SpinningError(Exception):
    """A bot went on computing, while all the others stood still."""


class Turnstile:
    """Matches between bots get one message at a time, and wait while people's opponents think."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._thinking: set[Game] = set()
        self._quiet = asyncio.Event()

    def begin(self, game: Game) -> None:
        if not _only_bots(game):
            self._thinking.add(game)
            self._quiet.clear()

    def end(self, game: Game) -> None:
        self._thinking.discard(game)
        if not self._thinking:
            self._quiet.set()

    async def admit(self, game: Game) -> None:
        if _only_bots(game):
            async with self._queue:
                await asyncio.sleep(0)
                if self._thinking:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._quiet.wait(), _GIVE_WAY_S)


def _only_bots(game: Game) -> bool:
    return all(seat["bot"] for seat in game.seats if seat["role"] == "player")


class Sitter(Bot):
    """Keeps one seat played. It is also its game's transport, to put messages in the queue."""

    _socket: Socket

    def __init__(self, url: str, bot: type[Bot], turnstile: Turnstile) -> None:
        self._url = url
        self._bot = bot
        self._turnstile = turnstile
        self._game: Game | None = None
        self._player: Bot | None = None
        self._retired = False

    async def sit(self, token: str) -> None:
        while True:
            try:
                async with await Game.resume(self._dial, token) as self._game:
                    await self._play(self._game)
                return
            except RequestError as error:
                log.info("%s left %s: %s", self._bot.__name__, self._url, error)
                return
            except Exception:
                log.exception("%s lost %s, and will try again.", self._bot.__name__, self._url)
                await asyncio.sleep(_RETRY_S)

    async def _play(self, game: Game) -> None:
        while game.result is None:
            try:
                await play(self, game)
            except Exception as error:
                if error is game.failure:
                    raise
                log.exception(
                    "%s failed in window %d of match %s. Its units keep their plans.",
                    *(self._bot.__name__, game.window, game.match),
                )
                self._player = None  # its memory may be the cause
                self._retired |= isinstance(error, SpinningError)
                with suppress(RequestError):  # the window may have closed meanwhile
                    await game.ready()

    async def orders(self, game: Game) -> Iterable[Order]:
        # A match that wakes seats its bots again, in a window that they may have played.
        if self._retired or any(s.get("ready") for s in game.seats if s["seat"] == game.seat):
            return []
        self._player = self._player or self._bot()
        self._turnstile.begin(game)
        try:
            async with asyncio.timeout(None if _only_bots(game) else _THINKING_S):
                return await self._player.orders(game)
        finally:
            self._turnstile.end(game)

    async def send(self, data: bytes) -> None:
        await self._socket.send(data)

    async def receive(self) -> bytes:
        data = await self._socket.receive()
        if self._game is not None:
            await self._turnstile.admit(self._game)
        return data

    async def close(self) -> None:
        await self._socket.close()

    async def _dial(self) -> "Sitter":
        self._socket = await Socket.open(self._url)
        return self


async def interrupt_spinners() -> None:
    """Raises in a task that two alarms running have caught, with no turn for this one between."""
    suspect: object = None

    def alarm(*_: object) -> None:
        nonlocal suspect
        if (task := asyncio.current_task()) and task is suspect:
            raise SpinningError("It never gave way to the other bots, so it plays no more.")
        suspect = task

    if sys.platform != "win32":
        signal.signal(signal.SIGVTALRM, alarm)
        try:
            while True:
                suspect = None
                signal.setitimer(signal.ITIMER_VIRTUAL, _ALARM_S, _ALARM_S)
                await asyncio.sleep(_ALARM_S / 2)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


async def _serve() -> None:
    turnstile = Turnstile()
    seated: defaultdict[str, list[asyncio.Task[None]]] = defaultdict(list)
    watchdog = asyncio.create_task(interrupt_spinners())
    while line := await asyncio.to_thread(sys.stdin.readline):
        job = json.loads(line)
        if "token" in job:
            url = socket_url(job["server"], job["match"])
            sitter = Sitter(url, BUILT_IN[job["bot"]], turnstile)
            seated[job["match"]].append(asyncio.create_task(sitter.sit(job["token"])))
        else:
            for task in seated.pop(job["match"], []):
                task.cancel()
    watchdog.cancel()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which closes our input
    if sys.platform != "win32":
        os.nice(_NICENESS)
    gc.freeze()
    gc.set_threshold(_GC_THRESHOLD)
    asyncio.run(_serve())


if __name__ == "__main__":
    main()
