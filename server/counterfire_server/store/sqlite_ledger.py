"""The ledger in a table of the SQLite file."""

from collections.abc import Sequence

from counterfire_server.store.interface import Changes, end_of
from counterfire_server.store.sqlite_file import SqliteFile


class SqliteLedger:
    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    async def read(self, keys: Sequence[str]) -> list[bytes | None]:
        def read() -> list[bytes | None]:
            with self._file.db:
                self._file.db.execute("BEGIN")  # or another process could swap between two keys
                return [self._value(key) for key in keys]

        return await self._file.in_thread(read)

    async def scan(self, prefix: str, after: str | None, limit: int) -> list[tuple[str, bytes]]:
        start = ">=" if after is None else ">"
        sql = f"SELECT key, value FROM ledger WHERE key {start} ? AND key < ? ORDER BY key LIMIT ?"
        rows = await self._file.rows(sql, prefix + (after or ""), end_of(prefix), limit)
        return [(key.removeprefix(prefix), value) for key, value in rows]

    async def count(self, prefix: str, before: str | None = None) -> int:
        end = end_of(prefix) if before is None else prefix + before
        sql = "SELECT count(*) FROM ledger WHERE key >= ? AND key < ?"
        return int((await self._file.column(sql, prefix, end))[0])

    async def swap(self, expected: Changes, changes: Changes) -> bool:
        def swap() -> bool:
            if any(self._value(key) != value for key, value in expected.items()):
                return False
            for key, value in changes.items():
                if value is None:
                    self._file.db.execute("DELETE FROM ledger WHERE key = ?", [key])
                else:
                    self._file.db.execute("REPLACE INTO ledger VALUES (?, ?)", [key, value])
            return True

        return await self._file.transaction(swap)

    def _value(self, key: str) -> bytes | None:
        row = self._file.db.execute("SELECT value FROM ledger WHERE key = ?", [key]).fetchone()
        return row[0] if row else None
