"""A paused match tells nobody anything more until the store has taken a write made since.

That write is the test of its lease. If it is refused, another node has the match, and whatever
this one had to say is dropped unsent.
"""

import asyncio
from contextlib import suppress
from itertools import islice
from time import monotonic
from typing import Final

from counterfire_server.matches.match import Match

_TOLD_A_BREATH: Final = 200  # matches, between which the loop gets a turn


class _Pause:
    def __init__(self, since: float) -> None:
        self.since = since
        self.needs = 0  # writes stored
        self.ended: asyncio.Event | None = None  # if anyone waits for it


def silence(match: Match) -> int:
    """Hold every seat's messages. Returns the count of stored writes that would release them."""
    needs = match.journal.staged().after + 1
    for seat in match.seats:
        seat.needs = needs
    return needs


class Pauses:
    def __init__(self) -> None:
        self._pauses: dict[Match, _Pause] = {}
        self._untold: dict[Match, None] = {}

    def __len__(self) -> int:
        return len(self._pauses)

    def earliest(self) -> float:
        return min((pause.since for pause in self._pauses.values()), default=monotonic())

    def begin(self, matches: list[Match], since: float) -> None:
        """All stop at once, and are told in slices. One that is paused already keeps its start."""
        for match in matches:
            if not match.over:
                self._pauses.setdefault(match, _Pause(since)).needs = silence(match)
                if not match.paused:
                    match.paused = True
                    self._untold[match] = None
        self._tell_some()

    def answered(self, match: Match) -> None:
        pause = self._pauses[match]
        if match.journal.committed >= pause.needs:
            self.forget(match)
            match.unpause(round((monotonic() - pause.since) * 1000))

    def forget(self, match: Match) -> None:
        self._tell(match)
        pause = self._pauses.pop(match, None)
        if pause is not None and pause.ended is not None:
            pause.ended.set()

    async def wait(self, match: Match, most_s: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(most_s):
                while pause := self._pauses.get(match):
                    pause.ended = pause.ended or asyncio.Event()
                    await pause.ended.wait()

    def _tell(self, match: Match) -> None:
        if match in self._untold:
            del self._untold[match]
            match.announce_pause()

    def _tell_some(self) -> None:
        for match in list(islice(self._untold, _TOLD_A_BREATH)):
            self._tell(match)
        if self._untold:
            asyncio.get_running_loop().call_soon(self._tell_some)
