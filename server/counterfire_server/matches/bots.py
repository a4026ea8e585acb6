"""What the server needs of whatever runs its bots, and how long people wait for them."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from counterfire_server.matches.match import Match


class BotHost(Protocol):
    names: list[str]

    def seat(self, match: str, bot: str, token: str) -> None:
        """Have a bot resume its seat, as any client would. This must not block."""

    def release(self, match: str) -> None:
        """This node no longer runs the match."""


def only_bots(match: Match) -> bool:
    """An open seat counts as a person's."""
    return all(seat.automatic for seat in match.players)


class Patience:
    """Says ready for the server's own bots when they keep a person waiting, whatever the cause."""

    def __init__(self, wait_s: float, advance: Callable[[Match], None]) -> None:
        self._wait_s = wait_s
        self._advance = advance
        self._timers: dict[tuple[Match, int], asyncio.TimerHandle] = {}

    def watch(self, match: Match) -> None:
        """Call this whenever a seat may have become ready."""
        if _waits_for_own_bots(match) and (match, match.window) not in self._timers:
            self._timers[match, match.window] = asyncio.get_running_loop().call_later(
                self._wait_s, self._run_out, match, match.window
            )

    def _run_out(self, match: Match, window: int) -> None:
        del self._timers[match, window]
        if match.window == window and _waits_for_own_bots(match):
            for seat in match.players:
                seat.ready |= seat.bot is not None
            self._advance(match)


def _waits_for_own_bots(match: Match) -> bool:
    for seat in match.players:
        if seat.bot is None and match.waits_for(seat):
            return False
    running = match.result is None and not match.paused and match.recess is None
    return running and not match.terms.fixed_tick and not only_bots(match)
