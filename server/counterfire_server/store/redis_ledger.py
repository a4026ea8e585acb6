"""The ledger on Redis: a hash of the entries, and their keys in a sorted set."""

from collections.abc import Sequence
from itertools import chain
from typing import Final

from counterfire_server.store.interface import Changes, end_of
from counterfire_server.store.redis_line import RedisLine
from counterfire_server.store.redis_scripts import script

ENTRIES: Final = "cf:{ledger}:entries"
ORDER: Final = "cf:{ledger}:order"
_KEYS: Final = ENTRIES, ORDER


class RedisLedger:
    def __init__(self, line: RedisLine) -> None:
        self._line = line

    async def read(self, keys: Sequence[str]) -> list[bytes | None]:
        return list(await self._line.one(("HMGET", ENTRIES, *keys))) if keys else []

    async def scan(self, prefix: str, after: str | None, limit: int) -> list[tuple[str, bytes]]:
        start = f"[{prefix}" if after is None else f"({prefix}{after}"
        found = await self._line.one(script("scan", _KEYS, start, f"({end_of(prefix)}", limit))
        return [(key.decode().removeprefix(prefix), value) for key, value in found]

    async def count(self, prefix: str, before: str | None = None) -> int:
        end = end_of(prefix) if before is None else prefix + before
        return int(await self._line.one(("ZLEXCOUNT", ORDER, f"[{prefix}", f"({end}")))

    async def swap(self, expected: Changes, changes: Changes) -> bool:
        pairs = ((key, value or b"") for key, value in chain(expected.items(), changes.items()))
        return bool(await self._line.one(script("swap", _KEYS, len(expected), *chain(*pairs))))
