"""The store on Redis. All of a shard's keys share a tag, so one script can write them together."""

import asyncio
from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import Final

from counterfire_server.store.archive import Archive
from counterfire_server.store.formats import FORMAT, require_format
from counterfire_server.store.interface import (
    SHARDS,
    Entries,
    LeasedError,
    Ledger,
    Stored,
    Write,
    spread,
)
from counterfire_server.store.queued_ledger import QueuedLedger
from counterfire_server.store.redis_archive import RedisArchive
from counterfire_server.store.redis_commit import calls_for, outcomes
from counterfire_server.store.redis_ledger import RedisLedger
from counterfire_server.store.redis_line import RedisLine
from counterfire_server.store.redis_primaries import Primaries
from counterfire_server.store.redis_scripts import Command, script

_WATERMARK: Final = 0.8  # of `maxmemory`
_CARDS_A_SHARD: Final = 16


class RedisStore:
    def __init__(
        self, url: str, *, allow_volatile: bool = False, replicas: int | None = None
    ) -> None:
        self._line = RedisLine(Primaries(url, replicas))
        self._beats = RedisLine(self._line.primaries, urgent=True)
        self.ledger: Ledger = QueuedLedger(RedisLedger(self._line))
        self.archive: Archive = RedisArchive(self._line, self._tag, self._tags)
        self._allow_volatile = allow_volatile
        self.shards = SHARDS

    async def open(self) -> None:
        if not self._allow_volatile:
            await self._line.primaries.require_safe()
        # A full Redis refuses even a write that would change nothing, and must still open.
        while (shards := await self._line.one(("GET", "cf:shards"))) is None:
            await self._line.one(("SETNX", "cf:format", FORMAT))
            await self._line.one(("SETNX", "cf:shards", SHARDS))
        require_format(await self._line.one(("GET", "cf:format")))
        self.shards = int(shards)

    async def close(self) -> None:
        await self._line.primaries.close()

    async def beat(self, node: str, alive_ms: int, stopped_ms: int = 0) -> bool:
        keys = ([*_clock_keys(tag), f"{tag}stopped"] for tag in self._tags())
        beats = [script("beat", k, node, alive_ms, stopped_ms) for k in keys]
        return any(await self._beats.run(beats))

    async def orphans(self) -> tuple[list[str], list[str]]:
        names = "heads", "due", "nodes", "stopped"
        keys = ([tag + name for name in names] for tag in self._tags())
        found = await self._line.run([script("orphans", k) for k in keys])
        live, orphans = zip(*found, strict=True)
        return sorted({n.decode() for n in chain(*live)}), [m.decode() for m in chain(*orphans)]

    async def roll_call(self, node: str, entry: bytes) -> Entries:
        keys = [self._tags()[0] + name for name in ("nodes", "addresses")]
        found = await self._line.one(script("roll_call", keys, node, entry), confirm=False)
        return {name.decode(): data for name, data in zip(found[::2], found[1::2], strict=True)}

    async def probe(self) -> None:
        slots = self._line.by_slot((f"{tag}heads" for tag in self._tags()), str)
        calls = [script("probe", keys[:1]) for keys in slots.values()]
        await self._beats.run(calls, confirm=False)

    async def nearly_full(self) -> bool:
        for info in await asyncio.gather(*(s.info("memory") for s in await self._line.servers())):
            if 0 < int(info.get("maxmemory", 0)) * _WATERMARK < int(info["used_memory"]):
                return True
        return False

    async def roster(self, match: str) -> bytes | None:
        return await self._read(("HGET", f"{self._tag(match)}rosters", match))

    async def owner(self, match: str) -> str | None:
        keys = [self._tag(match) + name for name in ("heads", "due", "nodes")]
        owner: bytes | None = await self._line.one(script("owner", keys, match), confirm=False)
        return owner.decode() if owner else None

    async def claim(self, match: str, lease: str) -> Stored | None:
        tag = self._tag(match)
        names = "heads", "rosters", "states", "due", f"log:{match}", f"chunks:{match}"
        keys = [tag + name for name in (*names, "nodes", "asleep", "downtime", "stopped")]
        answer = await self._line.one(script("claim", keys, match, lease))
        if answer == 1:
            raise LeasedError(match)
        return Stored(*answer) if answer else None

    async def commit(self, writes: list[Write]) -> list[bool]:
        calls = calls_for(writes, self._tags())
        answers = await self._line.run([call.command() for call in calls])
        return outcomes(len(writes), calls, answers)

    async def due(self, before: int) -> list[str]:
        found = await self._line.run(
            [("ZRANGEBYSCORE", f"{tag}due", 0, before) for tag in self._tags()], confirm=False
        )
        return [match.decode() for shard in found for match in shard]

    async def rest(self, node: str, leases: Mapping[str, str]) -> None:
        by_shard: dict[str, list[str]] = {}
        for match, lease in leases.items():
            by_shard.setdefault(self._tag(match), []).extend((match, lease))
        names = "heads", "due", "asleep", "nodes", "downtime"
        await self._line.run(
            [script("rest", [tag + n for n in names], node, *by_shard[tag]) for tag in by_shard]
        )

    async def sleepers(self, node: str, before: int, most: int) -> list[str]:
        share = -(-most // self.shards)
        keys = ([f"{tag}asleep", *_clock_keys(tag)] for tag in self._tags())
        asks = [script("sleepers", k, node, before, share) for k in keys]
        found = await self._line.run(asks, confirm=False)
        return [match.decode() for match in chain(*found)]

    async def cards(self) -> Entries:
        samples = await self._line.run(
            [("HRANDFIELD", f"{tag}cards", _CARDS_A_SHARD, "WITHVALUES") for tag in self._tags()]
        )
        found = list(chain(*samples))
        return {match.decode(): card for match, card in zip(found[::2], found[1::2], strict=True)}

    async def filed(self, cards: Entries) -> None:
        await self._line.run(
            [script("filed", [f"{self._tag(match)}cards"], match, cards[match]) for match in cards]
        )

    async def chunk(self, match: str, index: int) -> bytes | None:
        return await self._read(("LINDEX", f"{self._tag(match)}chunks:{match}", index))

    async def keep_content(self, digest: str, content: bytes) -> None:
        key = f"cf:content:{digest}"
        if await self._line.run([("EXISTS", key)]) == [0]:
            await self._line.run([("SET", key, content)])

    async def content(self, digest: str) -> bytes | None:
        return await self._read(("GET", f"cf:content:{digest}"))

    def _tag(self, match: str) -> str:
        return self._tags()[spread(match) % self.shards]

    def _tags(self) -> list[str]:
        return _tags_of(self.shards)

    async def _read(self, command: Command) -> bytes | None:
        found: bytes | None = await self._line.one(command)
        return found


def _clock_keys(tag: str) -> tuple[str, str]:
    return f"{tag}nodes", f"{tag}downtime"


@cache
def _tags_of(shards: int) -> list[str]:
    return [f"cf:{{{shard}}}:" for shard in range(shards)]
