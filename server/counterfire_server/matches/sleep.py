"""A match that nobody attends, and that has nothing due soon, waits in the store alone."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Final

from counterfire_protocol.errors import RequestError
from counterfire_server.matches.match import Match
from counterfire_server.store.interface import StoreError

if TYPE_CHECKING:
    from counterfire_server.matches.node import Node

_SHORTEST_ROUND_MS: Final = 50
_LONGEST_ROUND_MS: Final = 500
_ROUNDS_AHEAD: Final = 3  # a match is woken this early, so that its own timer keeps the deadline
_WOKEN_A_ROUND: Final = 128
_WAKERS: Final = 2  # of the node's loads at once; the rest are for people who return
_MATCHES_A_BREATH: Final = 32
_BOTS_MS: Final = 60_000  # after which a bot that has not played no longer keeps a match awake


class Dormitory:
    def __init__(self, node: "Node", clock: Callable[[], int]) -> None:
        self._node = node
        self._clock = clock
        self._idle_ms = round(node.settings.sleep_s * 1000)
        self._round_ms = min(max(self._idle_ms, _SHORTEST_ROUND_MS), _LONGEST_ROUND_MS)
        self._ahead_ms = _ROUNDS_AHEAD * self._round_ms
        self._drowsy: dict[Match, int] = {}  # those that may be unattended, and when each may sleep
        self.leases: dict[str, str] = {}  # to be given up, by match

    def note(self, match: Match) -> None:
        """Someone has left the match, or asked for it. They may be back in a moment."""
        self._drowsy[match] = self._clock() + self._idle_ms

    def forget(self, match: Match) -> None:
        self._drowsy.pop(match, None)

    def unattended(self, match: Match) -> bool:
        return match in self._drowsy and not attended(match)

    async def run(self) -> None:
        while True:
            woken = 0
            with suppress(StoreError):
                await self._put_to_sleep()
                woken = await self._wake()
            if not woken:
                await asyncio.sleep(self._round_ms / 1000)

    async def _put_to_sleep(self) -> None:
        node = self._node
        for count, match in enumerate(list(self._drowsy), 1):
            if attended(match):
                self.forget(match)
            elif match in self._drowsy and self._sleepy(match):
                # It goes from memory first, so that nothing can be written with the lease after.
                node.drop(match, "The match has gone to sleep.")
                self.leases[match.id] = match.journal.lease
            if count % _MATCHES_A_BREATH == 0:
                await asyncio.sleep(0)
        while self.leases:
            some = dict(islice(self.leases.items(), _WOKEN_A_ROUND))
            await node.store.rest(node.id, some)
            for match_id in some:
                del self.leases[match_id]

    def _sleepy(self, match: Match) -> bool:
        now, since = self._clock(), self._drowsy[match]
        if now < since or match.due is None or match.paused or not match.journal.settled:
            return False
        if match.due <= now + self._ahead_ms + self._idle_ms:
            return False
        thinking = any(seat.bot and match.waits_for(seat) for seat in match.players)
        opened = since if match.shown_due is None else match.due - match.terms.clock_ms
        return not thinking or now >= max(since, opened) + _BOTS_MS

    async def _wake(self) -> int:
        node = self._node
        if node.at_capacity or not node.ready:
            return 0
        # Those that cannot be loaded stay at the head of the queue, so it looks past them.
        before, most = self._clock() + self._ahead_ms, _WOKEN_A_ROUND + len(node.quarantined)
        due = [m for m in await node.store.sleepers(node.id, before, most) if m not in node.matches]
        random.shuffle(due)  # other nodes have the same list
        return sum(await asyncio.gather(*(self._wake_some(due) for _ in range(_WAKERS))))

    async def _wake_some(self, due: list[str]) -> int:
        woken = 0
        while due:
            with suppress(RequestError):
                match = await self._node.match(due.pop())
                woken += 1
                self._node.tidy(match)  # it may have been ended since it was listed
                if match in self._drowsy:
                    self._drowsy[match] = self._clock()
        return woken


def attended(match: Match) -> bool:
    return match.watched or any(seat.link is not None and seat.bot is None for seat in match.seats)
