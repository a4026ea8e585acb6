"""Dump, restore and deletion on Redis, which has no snapshots: each watches for other writers."""

import secrets
from collections.abc import (
    AsyncGenerator,
    AsyncIterator,
    Callable,
    Collection,
    Iterable,
    Iterator,
    Sequence,
)
from typing import Any, Final, assert_never

from counterfire_server.store.archive import (
    CardRow,
    ChunkRow,
    ContentRow,
    EntryRow,
    LogRow,
    MatchRow,
    NodeRow,
    RefusedError,
    Row,
    half_imported,
    require_vacant,
)
from counterfire_server.store.redis_ledger import ENTRIES, ORDER, RedisLedger
from counterfire_server.store.redis_line import RedisLine, beside
from counterfire_server.store.redis_scripts import Command, key_of, script

_IMPORTING: Final = "cf:importing"
_CONTENT: Final = "cf:content:"
_MATCHES_AT_ONCE: Final = 32
_ITEMS_AT_ONCE: Final = {"log": 256, "chunks": 4}  # of each of those matches
_KEYS_AT_ONCE: Final = 1000


class RedisArchive:
    def __init__(
        self, line: RedisLine, tag: Callable[[str], str], tags: Callable[[], list[str]]
    ) -> None:
        self._line = line
        self._tag = tag
        self._tags = tags

    async def exists(self) -> bool:
        return bool(await self._line.one(("EXISTS", "cf:shards")))

    async def served(self) -> bool:
        nodes = await self._nodes()
        seconds, microseconds = await self._line.primaries.of(self._tags()[0]).one("TIME")
        now = int(seconds) * 1000 + int(microseconds) // 1000
        return any(alive and beat + alive > now for _, beat, alive in nodes)

    async def require_whole(self) -> None:
        if await self._line.one(("EXISTS", _IMPORTING)):
            raise half_imported()

    async def dump(self) -> AsyncGenerator[Sequence[Row]]:
        async with self._line.watching(self._signs_of_life()) as unless_changed:
            if await self.served():
                raise RefusedError(
                    "A server is running on this Redis, which cannot be read at one instant. "
                    "Stop every server before you export."
                )
            yield [NodeRow(node, beat) for node, beat, _ in await self._nodes()]
            for digest in await self.digests():
                yield [ContentRow(digest, await self._line.one(("GET", _CONTENT + digest)))]
            async for tag, matches in self._matches():
                async for rows in self._dump_matches(tag, matches):
                    yield rows
            ledger, after = RedisLedger(self._line), None
            while entries := await ledger.scan("", after, _KEYS_AT_ONCE):
                yield [EntryRow(key, value) for key, value in entries]
                after = entries[-1][0]
            if not await unless_changed([]):
                raise RefusedError(
                    "The store changed during the export. "
                    "Stop every server and other command, and export again."
                )

    async def restore(self, batches: Iterable[Sequence[Row]]) -> None:
        mine = secrets.token_bytes(16)
        async with self._line.watching(self._signs_of_life()) as unless_changed:
            again = await self._line.one(("EXISTS", _IMPORTING))
            signs = ENTRIES, *self._in_each_shard("heads")
            found = any(await self._line.run([("EXISTS", key) for key in signs]))
            require_vacant(served=await self.served(), filled=found and not again)
            if not await unless_changed([("SET", _IMPORTING, mine)]):
                raise RefusedError("Something else is writing to this store. Stop it first.")

        # A transaction stays within a slot, so on a Cluster each has its own copy of the flag.
        flags = [_IMPORTING, *(beside(key, "importing") for key in signs)]
        flag_of = {slot: same[0] for slot, same in self._line.by_slot(flags, str).items()}
        copies = list(flag_of.values())[1:]
        await self._line.run([("SET", copy, mine) for copy in copies])

        async def write(commands: Sequence[Command]) -> None:
            for slot, some in self._line.by_slot(commands, key_of).items():
                flag = flag_of.get(slot)  # content may have none, but is the same whoever writes it
                async with self._line.watching([flag or key_of(some[0])]) as unless_changed:
                    ours = await self._line.one(("GET", flag or _IMPORTING), confirm=False) == mine
                    if not (ours and await unless_changed(some)):
                        raise RefusedError("Another import has taken over this store.")

        for leftovers in ("cf:{*", f"{_CONTENT}*") if again else ():
            async for keys in self._keys(leftovers):
                await write([("DEL", key) for key in keys])
        await write([("DEL", f"{tag}nodes", f"{tag}downtime") for tag in self._tags()])
        for rows in batches:
            await write([command for row in rows for command in self._commands(row)])
        await write([("DEL", copy) for copy in copies])
        await write([("DEL", _IMPORTING)])

    async def forget(self, matches: Sequence[str]) -> None:
        def forget(match: str) -> Command:
            names = "due", "heads", "rosters", "states", "cards", f"log:{match}", f"chunks:{match}"
            return script("forget", [self._tag(match) + name for name in (*names, "asleep")], match)

        await self._line.run([forget(match) for match in matches])

    async def rosters(self) -> AsyncIterator[tuple[str, bytes]]:
        async for tag, matches in self._matches():
            rosters = await self._line.one(("HMGET", f"{tag}rosters", *matches))
            for match, roster in zip(matches, rosters, strict=True):
                if roster is not None:
                    yield match, roster

    async def digests(self) -> set[str]:
        found = self._keys(f"{_CONTENT}*")
        return {key.decode().removeprefix(_CONTENT) async for keys in found for key in keys}

    async def forget_contents(self, digests: Collection[str]) -> None:
        for digest in digests:
            await self._line.one(("DEL", _CONTENT + digest))

    async def _dump_matches(self, tag: str, matches: list[str]) -> AsyncIterator[Sequence[Row]]:
        hashes = "heads", "rosters", "states", "cards"
        reads = [("HMGET", tag + name, *matches) for name in hashes]
        reads += [("ZMSCORE", tag + name, *matches) for name in ("due", "asleep")]
        down, *columns = await self._line.run([("GET", f"{tag}downtime"), *reads])
        rows: list[Row] = []
        for match, head, roster, state, card, due, asleep in zip(matches, *columns, strict=True):
            if head is not None:  # otherwise it has just been deleted, which the watch will tell
                lease, _, writes = head.decode().rpartition(" ")
                due = None if due is None else int(float(due))
                if asleep is not None:
                    due = int(float(asleep)) + int(down or 0)
                rows.append(MatchRow(match, lease, int(writes), due, roster, state))
            if card is not None:
                rows.append(CardRow(match, card))
        yield rows
        async for items in self._lists(tag, "log", matches):
            yield [LogRow(match, data) for match, _, data in items]
        async for items in self._lists(tag, "chunks", matches):
            yield [ChunkRow(*item) for item in items]

    async def _lists(
        self, tag: str, name: str, matches: list[str]
    ) -> AsyncIterator[list[tuple[str, int, bytes]]]:
        start, step = 0, _ITEMS_AT_ONCE[name]
        while matches:
            reads = [("LRANGE", f"{tag}{name}:{m}", start, start + step - 1) for m in matches]
            runs = dict(zip(matches, await self._line.run(reads), strict=True))
            yield [(m, n, data) for m, run in runs.items() for n, data in enumerate(run, start)]
            matches = [match for match, run in runs.items() if len(run) == step]
            start += step

    def _commands(self, row: Row) -> Iterator[Command]:
        match row:
            case NodeRow(node, beat):
                for key in self._in_each_shard("nodes"):
                    yield "HSET", key, node, f"{beat} 0"
            case ContentRow(digest, data):
                yield "SET", _CONTENT + digest, data
            case MatchRow(match, lease, writes, due, roster, state):
                tag = self._tag(match)
                yield "HSET", f"{tag}heads", match, f"{lease} {writes}"
                yield "HSET", f"{tag}rosters", match, roster
                yield "HSET", f"{tag}states", match, state
                if due is not None:
                    yield "ZADD", tag + ("due" if lease else "asleep"), due, match
            case LogRow(match, data):
                yield "RPUSH", f"{self._tag(match)}log:{match}", data
            case ChunkRow(match, _, data):
                yield "RPUSH", f"{self._tag(match)}chunks:{match}", data
            case CardRow(match, data):
                yield "HSET", f"{self._tag(match)}cards", match, data
            case EntryRow(key, value):
                yield "HSET", ENTRIES, key, value
                yield "ZADD", ORDER, 0, key
            case _:
                assert_never(row)

    async def _matches(self) -> AsyncIterator[tuple[str, list[str]]]:
        """A shard's ids are read at once, since a scan can give one twice."""
        for tag in self._tags():
            matches = [match.decode() for match in await self._line.one(("HKEYS", f"{tag}heads"))]
            for start in range(0, len(matches), _MATCHES_AT_ONCE):
                yield tag, matches[start : start + _MATCHES_AT_ONCE]

    async def _nodes(self) -> list[tuple[str, int, int]]:
        """Each one's last beat, and how long that keeps it alive. Every shard has a copy."""
        found = await self._line.one(("HGETALL", self._in_each_shard("nodes")[0]))
        beats = (value.split() for value in found[1::2])
        pairs = zip(found[::2], beats, strict=True)
        return [(node.decode(), int(beat), int(alive)) for node, (beat, alive) in pairs]

    async def _keys(self, pattern: str) -> AsyncIterator[list[bytes]]:
        for server in await self._line.servers():
            cursor: Any = 0
            while cursor != b"0":
                scan = "SCAN", cursor, "MATCH", pattern, "COUNT", _KEYS_AT_ONCE
                cursor, keys = await server.one(*scan)
                if keys:
                    yield keys

    def _in_each_shard(self, name: str) -> list[str]:
        return [tag + name for tag in self._tags()]

    def _signs_of_life(self) -> list[str]:
        """Every change to the store touches one of these."""
        shards = (key for name in ("heads", "cards", "nodes") for key in self._in_each_shard(name))
        return [_IMPORTING, ENTRIES, *shards]
