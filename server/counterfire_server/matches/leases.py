"""The heartbeat that keeps all of a node's leases."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Final

from counterfire_server.store.interface import StoreError

if TYPE_CHECKING:
    from counterfire_server.matches.node import Node

_BEATS_A_LEASE: Final = 3


class Leases:
    def __init__(self, node: "Node") -> None:
        self._node = node
        self.beat_s = node.settings.lease_ms / _BEATS_A_LEASE / 1000

    async def run(self) -> None:
        node = self._node
        while True:
            await asyncio.sleep(self.beat_s)
            with suppress(StoreError):
                await node.store.beat(node.id, node.settings.lease_ms)
