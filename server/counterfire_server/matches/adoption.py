"""Taking up the matches that have no live node, and that no player has asked for."""

import asyncio
import random
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, Final

from counterfire_protocol.errors import RequestError
from counterfire_server.matches.match import Clock
from counterfire_server.store.interface import StoreError, spread

if TYPE_CHECKING:
    from counterfire_server.matches.node import Node

_TAKERS: Final = 2  # of the node's loads at once; the rest are for people who return
_BEATS_TO_SHARE: Final = 1.5  # by when every node has heard of the death
_LEASES_OVERDUE: Final = 2  # so that a dead node's matches are shared out before this


class Adoption:
    def __init__(self, node: "Node", clock: Clock) -> None:
        self._node = node
        self._clock = clock

    async def run(self) -> None:
        leases = self._node.leases
        await self.rescue()
        while True:
            await leases.bereaved.wait()
            await asyncio.sleep(leases.beat_s / 2)  # for players to bring their matches with them
            if not self._node.at_capacity:
                await self.rescue()
            leases.bereaved.clear()

    async def sweep(self) -> None:
        """A match that raised, or whose claim lost its answer, is leased to a node that lives."""
        node = self._node
        while True:
            await asyncio.sleep(node.leases.lease_s)
            with suppress(StoreError):
                held = {*node.matches, *node.dormitory.leases}  # some may fall asleep meanwhile
                before = self._clock() - _LEASES_OVERDUE * node.settings.lease_ms
                await self._take([m for m in await node.store.due(before) if m not in held])

    async def rescue(self) -> None:
        """Each node takes its share, and then any takes what is left."""
        node, beat_s = self._node, self._node.leases.beat_s
        began = monotonic()
        with suppress(StoreError):
            live, orphans = await node.store.orphans()
            if orphans:
                if not node.strain.high:
                    await self._take([m for m in orphans if _heir(m, live) == node.id])
                await asyncio.sleep(max(began + _BEATS_TO_SHARE * beat_s - monotonic(), 0))
                still = set((await node.store.orphans())[1])
                left = [match for match in orphans if match in still]
                random.shuffle(left)  # other nodes have the same list
                if left and node.strain.high:
                    await asyncio.sleep(2 * beat_s)
                await self._take(left)

    async def _take(self, matches: list[str]) -> None:
        node, queue = self._node, iter(matches)

        async def take() -> None:
            for match in queue:
                if not node.ready or node.at_capacity:
                    return
                if match not in node.matches:
                    with suppress(RequestError):
                        node.tidy(await node.match(match))

        await asyncio.gather(*(take() for _ in range(_TAKERS)))


def _heir(match: str, live: list[str]) -> str:
    return live[spread(match) % len(live)]
