"""One thread owns the connection, so that waiting for the disk never holds the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from counterfire_server.store.interface import StoreError

T = TypeVar("T")


class SqliteFile:
    db: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = ThreadPoolExecutor(1, "sqlite")

    async def open(self, schema: str) -> None:
        def connect() -> None:
            # The file holds every match's secret. SQLite gives its side files the same mode.
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            self.db = sqlite3.connect(self.path, isolation_level=None, timeout=2)
            self.db.executescript(schema)

        await self.in_thread(connect)

    async def close(self) -> None:
        if hasattr(self, "db"):  # otherwise it was never opened
            await self.in_thread(self.db.close)
        self._thread.shutdown()

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return await self.in_thread(lambda: self.db.execute(sql, values).fetchall())

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.rows(sql, *values)]

    async def transaction(self, work: Callable[[], T]) -> T:
        def whole() -> T:
            with self.db:
                self.db.execute("BEGIN IMMEDIATE")
                return work()

        return await self.in_thread(whole)

    async def in_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{self.path}: {error}") from error
