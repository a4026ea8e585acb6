"""The store in one SQLite file, so that a first run needs no service."""

import asyncio
import shutil
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Final, TypeVar

from counterfire_server.store.interface import SHARDS, LeasedError, Stored, StoreError, Write

T = TypeVar("T")

_SPARE_BYTES: Final = 256 * 1024 * 1024

_SCHEMA: Final = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS nodes (
    id TEXT PRIMARY KEY, beat INTEGER NOT NULL, alive INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS contents (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS matches (
    id TEXT PRIMARY KEY, lease TEXT NOT NULL, writes INTEGER NOT NULL, due INTEGER,
    roster BLOB, state BLOB);
CREATE INDEX IF NOT EXISTS matches_due ON matches (due) WHERE due IS NOT NULL;
CREATE TABLE IF NOT EXISTS log (n INTEGER PRIMARY KEY, match TEXT NOT NULL, data BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS log_match ON log (match);
CREATE TABLE IF NOT EXISTS chunks (
    match TEXT NOT NULL, n INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (match, n));
"""


class SqliteStore:
    """One thread owns the connection, so that waiting for the disk never holds the event loop."""

    _db: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self.shards = SHARDS

    async def open(self) -> None:
        await self._in_thread(self._connect)
        await self._change("INSERT OR IGNORE INTO settings VALUES ('shards', ?)", SHARDS)
        (self.shards,) = await self._column("SELECT value FROM settings WHERE name = 'shards'")

    async def close(self) -> None:
        await self._in_thread(self._db.close)
        self._thread.shutdown()

    async def beat(self, node: str, alive_ms: int) -> None:
        await self._change("REPLACE INTO nodes VALUES (?, ?, ?)", node, _now(), alive_ms)

    async def nearly_full(self) -> bool:
        disk = await self._in_thread(lambda: shutil.disk_usage(self._path.parent))
        return disk.free < _SPARE_BYTES

    async def roster(self, match: str) -> bytes | None:
        found = await self._column("SELECT roster FROM matches WHERE id = ?", match)
        return found[0] if found else None

    async def claim(self, match: str, lease: str) -> Stored | None:
        return await self._transaction(lambda: self._claim(match, lease))

    async def commit(self, writes: list[Write]) -> list[bool]:
        return await self._transaction(lambda: [self._write(write) for write in writes])

    async def due(self, before: int) -> list[str]:
        return await self._column("SELECT id FROM matches WHERE due <= ?", before)

    async def chunk(self, match: str, index: int) -> bytes | None:
        found = await self._column(
            "SELECT data FROM chunks WHERE match = ? AND n = ?", match, index
        )
        return found[0] if found else None

    async def keep_content(self, digest: str, content: bytes) -> None:
        await self._change("INSERT OR IGNORE INTO contents VALUES (?, ?)", digest, content)

    async def content(self, digest: str) -> bytes | None:
        found = await self._column("SELECT data FROM contents WHERE digest = ?", digest)
        return found[0] if found else None

    def _connect(self) -> None:
        # The file holds every match's secret. SQLite gives its side files the same mode.
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch(mode=0o600)
        self._db = sqlite3.connect(self._path, isolation_level=None, timeout=2)
        self._db.executescript(_SCHEMA)

    def _claim(self, match: str, lease: str) -> Stored | None:
        run = self._db.execute
        row = run("SELECT lease, writes, due, roster, state FROM matches WHERE id = ?", [match])
        if not (head := row.fetchone()):
            return None
        old_lease, writes, due, roster, state = head
        if due is not None:
            owner = old_lease.partition(":")[0]
            node = run("SELECT beat, alive FROM nodes WHERE id = ?", [owner]).fetchone()
            if node and owner != lease.partition(":")[0]:
                outage = _now() - node[0]
                if outage < node[1]:
                    raise LeasedError(match)
                due += outage
            run("UPDATE matches SET lease = ?, due = ? WHERE id = ?", [lease, due, match])
        log = [data for (data,) in run("SELECT data FROM log WHERE match = ? ORDER BY n", [match])]
        last = run(
            "SELECT n + 1, data FROM chunks WHERE match = ? ORDER BY n DESC LIMIT 1", [match]
        )
        chunks, last_chunk = last.fetchone() or (0, None)
        return Stored(writes, due, roster, state, log, chunks, last_chunk)

    def _write(self, write: Write) -> bool:
        run = self._db.execute
        match = write.match
        if write.after == 0:
            run("INSERT OR IGNORE INTO matches VALUES (?, ?, 0, 0, '', '')", [match, write.lease])
        taken = run(
            "UPDATE matches SET writes = writes + 1, due = ?, roster = coalesce(?, roster),"
            " state = coalesce(?, state) WHERE id = ? AND lease = ? AND writes = ?",
            [write.due, write.roster, write.state, match, write.lease, write.after],
        )
        if not taken.rowcount:
            head = run("SELECT lease, writes FROM matches WHERE id = ?", [match]).fetchone()
            return bool(head == (write.lease, write.after + 1))
        for chunk in write.chunks:
            run("DELETE FROM log WHERE match = ?", [match])
            run(
                "INSERT INTO chunks SELECT :match, coalesce(max(n) + 1, 0), :data"
                " FROM chunks WHERE match = :match",
                {"match": match, "data": chunk},
            )
        for record in write.records:
            run("INSERT INTO log (match, data) VALUES (?, ?)", [match, record])
        return True

    async def _change(self, sql: str, *values: object) -> None:
        await self._in_thread(lambda: self._db.execute(sql, values))

    async def _column(self, sql: str, *values: object) -> list[Any]:
        return await self._in_thread(lambda: [row[0] for row in self._db.execute(sql, values)])

    async def _transaction(self, work: Callable[[], T]) -> T:
        def whole() -> T:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                return work()

        return await self._in_thread(whole)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{self._path}: {error}") from error


def _now() -> int:
    return time.time_ns() // 1_000_000
