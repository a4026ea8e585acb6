"""The store on Redis. All of a shard's keys share a tag, so one script can write them together."""

import asyncio
import hashlib
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Final

import hiredis
import msgspec
from redis.asyncio import BlockingConnectionPool
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from counterfire_server.store.interface import (
    SHARDS,
    LeasedError,
    Stored,
    StoreError,
    UnsafeStoreError,
    Write,
    spread,
)

Command = tuple[Any, ...]

_TIMEOUT_S: Final = 2
_CONNECTIONS: Final = 8
_WATERMARK: Final = 0.8  # of `maxmemory`
_SCRIPTS: Final = {
    name: (files(__package__) / f"{name}.lua").read_bytes() for name in ("commit", "claim", "beat")
}
_SHA: Final = {name: hashlib.sha1(script).hexdigest() for name, script in _SCRIPTS.items()}


class RedisStore:
    def __init__(self, url: str, *, allow_volatile: bool = False) -> None:
        # No retries here: the caller knows what is safe to repeat, and tells players meanwhile.
        try:
            self._pool = BlockingConnectionPool.from_url(
                url,
                protocol=2,
                max_connections=_CONNECTIONS,
                timeout=_TIMEOUT_S,
                socket_timeout=_TIMEOUT_S,
                socket_connect_timeout=_TIMEOUT_S,
                retry=Retry(NoBackoff(), 0),
            )
            self._pool.make_connection()  # type: ignore[no-untyped-call]  # checks the options
        except (ValueError, TypeError, RedisError):
            # The library's own words can quote a password.
            raise StoreError(
                "That is not a Redis URL. One looks like redis://HOST:PORT, or "
                "redis://USER:PASSWORD@HOST:PORT/DB."
            ) from None
        self._allow_volatile = allow_volatile
        self.shards = SHARDS

    async def open(self) -> None:
        memory, persistence = await self._run([("INFO", "memory"), ("INFO", "persistence")])
        if not self._allow_volatile:
            if b"maxmemory_policy:noeviction" not in memory:
                raise UnsafeStoreError(
                    "Redis could evict matches. Set `maxmemory-policy noeviction`"
                )
            if b"aof_enabled:1" not in persistence:
                raise UnsafeStoreError(
                    "Redis would lose matches on a restart. Set `appendonly yes`"
                )
        _, shards = await self._run([("SETNX", "cf:shards", SHARDS), ("GET", "cf:shards")])
        self.shards = int(shards)

    async def close(self) -> None:
        await self._pool.disconnect()

    async def beat(self, node: str, alive_ms: int) -> None:
        await self._run(
            [("EVALSHA", _SHA["beat"], 1, f"{tag}nodes", node, alive_ms) for tag in self._tags()]
        )

    async def nearly_full(self) -> bool:
        (memory,) = await self._run([("INFO", "memory")])
        sizes = dict(re.findall(rb"(\w+):(\d+)\r", memory))
        return 0 < int(sizes.get(b"maxmemory", 0)) * _WATERMARK < int(sizes[b"used_memory"])

    async def roster(self, match: str) -> bytes | None:
        return await self._read(("HGET", f"{self._tag(match)}rosters", match))

    async def claim(self, match: str, lease: str) -> Stored | None:
        tag = self._tag(match)
        keys = (*_shard_keys(tag), f"{tag}log:{match}", f"{tag}chunks:{match}", f"{tag}nodes")
        (answer,) = await self._run([("EVALSHA", _SHA["claim"], len(keys), *keys, match, lease)])
        if answer == 1:
            raise LeasedError(match)
        return Stored(*answer) if answer else None

    async def commit(self, writes: list[Write]) -> list[bool]:
        by_shard: dict[str, list[Write]] = {}
        for write in writes:
            by_shard.setdefault(self._tag(write.match), []).append(write)
        answers = await self._run([_commit(tag, batch) for tag, batch in by_shard.items()])
        refused = {
            id(write)
            for batch, taken in zip(by_shard.values(), answers, strict=True)
            if not all(taken)
            for write, stored in zip(batch, taken, strict=True)
            if not stored
        }
        return [id(write) not in refused for write in writes]

    async def due(self, before: int) -> list[str]:
        found = await self._run([("ZRANGEBYSCORE", f"{tag}due", 0, before) for tag in self._tags()])
        return [match.decode() for shard in found for match in shard]

    async def chunk(self, match: str, index: int) -> bytes | None:
        return await self._read(("LINDEX", f"{self._tag(match)}chunks:{match}", index))

    async def keep_content(self, digest: str, content: bytes) -> None:
        key = f"cf:content:{digest}"
        if await self._run([("EXISTS", key)]) == [0]:
            await self._run([("SET", key, content)])

    async def content(self, digest: str) -> bytes | None:
        return await self._read(("GET", f"cf:content:{digest}"))

    def _tag(self, match: str) -> str:
        return f"cf:{{{spread(match) % self.shards}}}:"

    def _tags(self) -> list[str]:
        return [f"cf:{{{shard}}}:" for shard in range(self.shards)]

    async def _read(self, command: Command) -> bytes | None:
        found: bytes | None = (await self._run([command]))[0]
        return found

    async def _run(self, commands: Sequence[Command]) -> list[Any]:
        task = asyncio.current_task()
        assert task is not None
        cancels = task.cancelling()
        try:
            try:
                return await self._pipeline(commands)
            except NoScriptError:
                await self._pipeline([("SCRIPT", "LOAD", script) for script in _SCRIPTS.values()])
                return await self._pipeline(commands)
        except (RedisError, OSError) as error:
            raise StoreError(f"Redis: {error}") from error
        finally:
            # redis-py sends through `wait_for`, which before Python 3.12 can swallow a cancel.
            if task.cancelling() > cancels:
                raise asyncio.CancelledError

    async def _pipeline(self, commands: Sequence[Command]) -> list[Any]:
        """One round trip. redis-py's own pipeline packs each argument in Python."""
        connection = await self._pool.get_connection()  # type: ignore[no-untyped-call]
        try:
            await connection.send_packed_command(b"".join(map(hiredis.pack_command, commands)))
            return [await connection.read_response() for _ in commands]
        except BaseException:
            await connection.disconnect(nowait=True)  # it may hold unread replies
            raise
        finally:
            await self._pool.release(connection)


def _shard_keys(tag: str) -> tuple[str, ...]:
    return f"{tag}heads", f"{tag}rosters", f"{tag}states", f"{tag}due"


def _commit(tag: str, writes: list[Write]) -> Command:
    keys = list(_shard_keys(tag))
    rows = []
    blobs: list[bytes] = []
    for write in writes:
        keys += (f"{tag}log:{write.match}", f"{tag}chunks:{write.match}")
        before = f"{write.lease} {write.after}" if write.after else ""
        after = f"{write.lease} {write.after + 1}"
        due = "" if write.due is None else str(write.due)
        rows.append((write.match, before, after, due, len(write.chunks), len(write.records)))
        blobs += (write.roster or b"", write.state or b"", *write.chunks, *write.records)
    return ("EVALSHA", _SHA["commit"], len(keys), *keys, msgspec.msgpack.encode(rows), *blobs)
