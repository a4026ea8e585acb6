"""A match goes to the node that its players reach, if nobody is at it where it is.

So one that was created or adopted elsewhere is relayed for no more than its first upgrade.
"""

import asyncio
from collections import Counter
from contextlib import suppress

from counterfire_protocol.errors import RequestError
from counterfire_server.matches.match import Match
from counterfire_server.matches.node import Node
from counterfire_server.matches.sleep import attended
from counterfire_server.store.interface import StoreError


class Placement:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._sockets: Counter[str] = Counter()  # by match, with a seat or not
        self._leaving: dict[str, asyncio.Task[None]] = {}
        self._newcomers: set[str] = set()  # they stay a while, so that none can be made to bounce

    @property
    def has_room(self) -> bool:
        node = self._node
        return node.ready and not node.at_capacity and not node.strain.high

    def opened(self, match: str) -> None:
        self._sockets[match] += 1

    def closed(self, match: str) -> None:
        self._sockets[match] -= 1
        if not self._sockets[match]:
            del self._sockets[match]

    def can_move(self, match: Match) -> bool:
        """Only who is connected decides, and that is public."""
        if match.over or match.paused or match.id in self._newcomers or attended(match):
            return False
        return self._sockets[match.id] <= sum(seat.bot is not None for seat in match.seats)

    def give_up(self, match: Match) -> None:
        # It goes from memory first, so that nothing can be written with the lease after.
        self._node.drop(match, "The match has moved to another server process.")
        self._leaving[match.id] = task = asyncio.create_task(self._rest(match))
        task.add_done_callback(lambda _: self._leaving.pop(match.id, None))

    async def left(self, match: str) -> None:
        """Returns once the store has heard of any `give_up`."""
        if task := self._leaving.get(match):
            await asyncio.shield(task)

    async def take(self, match: str) -> bool:
        node = self._node
        with suppress(RequestError):
            node.tidy(await node.match(match))
            self._newcomers.add(match)
            loop = asyncio.get_running_loop()
            loop.call_later(node.settings.sleep_s, self._newcomers.discard, match)
            return True
        return False

    async def _rest(self, match: Match) -> None:
        node = self._node
        try:
            await node.store.rest(node.id, {match.id: match.journal.lease})
        except StoreError:
            node.dormitory.leases[match.id] = match.journal.lease
