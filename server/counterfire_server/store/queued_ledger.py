"""Any client can cause a call to the ledger. Leases and commits must not wait behind them all."""

import asyncio
from collections.abc import Sequence
from typing import Final

from counterfire_server.store.interface import Changes, Ledger

_AT_ONCE: Final = 4


class QueuedLedger:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def read(self, keys: Sequence[str]) -> list[bytes | None]:
        async with self._places:
            return await self._ledger.read(keys)

    async def scan(self, prefix: str, after: str | None, limit: int) -> list[tuple[str, bytes]]:
        async with self._places:
            return await self._ledger.scan(prefix, after, limit)

    async def count(self, prefix: str, before: str | None = None) -> int:
        async with self._places:
            return await self._ledger.count(prefix, before)

    async def swap(self, expected: Changes, changes: Changes) -> bool:
        async with self._places:
            return await self._ledger.swap(expected, changes)
