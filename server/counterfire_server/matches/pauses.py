"""A paused match tells nobody anything more until the store has taken a write made since.

That write is the test of its lease. If it is refused, another node has the match, and whatever
this one had to say is dropped unsent.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from counterfire_server.matches.match import Match


@dataclass(slots=True)
class _Pause:
    since: float
    needs: int = 0  # writes stored
    ended: asyncio.Event = field(default_factory=asyncio.Event)


def silence(match: Match) -> int:
    """Hold every seat's messages. Returns the count of stored writes that would release them."""
    needs = match.journal.staged().after + 1
    for seat in match.seats:
        seat.needs = needs
    return needs


class Pauses:
    def __init__(self) -> None:
        self._pauses: dict[Match, _Pause] = {}

    def __len__(self) -> int:
        return len(self._pauses)

    def earliest(self) -> float:
        return min((pause.since for pause in self._pauses.values()), default=monotonic())

    def begin(self, match: Match, since: float) -> None:
        """One that is paused already keeps its start, so its clock is put back once."""
        if match.over:
            return
        pause = self._pauses.setdefault(match, _Pause(since))
        pause.needs = silence(match)
        if not match.paused:
            match.pause()

    def answered(self, match: Match) -> None:
        pause = self._pauses[match]
        if match.journal.committed >= pause.needs:
            self.forget(match)
            match.unpause(round((monotonic() - pause.since) * 1000))

    def forget(self, match: Match) -> None:
        if pause := self._pauses.pop(match, None):
            pause.ended.set()

    async def wait(self, match: Match, most_s: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(most_s):
                while pause := self._pauses.get(match):
                    await pause.ended.wait()
