"""Dump, restore and deletion on SQLite. A transaction makes each of them whole."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Iterable, Sequence
from functools import partial
from itertools import starmap
from typing import Final

from msgspec.structs import astuple

from counterfire_server.store.archive import (
    CardRow,
    ChunkRow,
    ContentRow,
    EntryRow,
    LogRow,
    MatchRow,
    NodeRow,
    Row,
    half_imported,
    require_vacant,
)
from counterfire_server.store.sqlite_file import SqliteFile

_ROWS_AT_ONCE: Final = 64

_MATCHES: Final = (
    "SELECT id, lease, writes, due + (lease = '') * value, roster, state"
    " FROM matches, settings WHERE name = 'downtime'"
)

# How each kind of row is read, and how it is written.
_TABLES: Final[dict[type[Row], tuple[str, str]]] = {
    NodeRow: ("SELECT id, beat FROM nodes", "REPLACE INTO nodes VALUES (?, ?, 0)"),
    ContentRow: ("SELECT * FROM contents", "REPLACE INTO contents VALUES (?, ?)"),
    MatchRow: (_MATCHES, "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)"),
    LogRow: ("SELECT match, data FROM log ORDER BY n", "INSERT INTO log VALUES (NULL, ?, ?)"),
    ChunkRow: ("SELECT * FROM chunks ORDER BY match, n", "INSERT INTO chunks VALUES (?, ?, ?)"),
    CardRow: ("SELECT * FROM cards", "INSERT INTO cards VALUES (?, ?)"),
    EntryRow: ("SELECT * FROM ledger", "INSERT INTO ledger VALUES (?, ?)"),
}


class SqliteArchive:
    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    async def exists(self) -> bool:
        return await self._file.in_thread(self._file.path.is_file)

    async def served(self) -> bool:
        return await self._file.in_thread(self._served)

    async def require_whole(self) -> None:
        if await self._file.rows("SELECT 1 FROM settings WHERE name = 'importing'"):
            raise half_imported()

    async def dump(self) -> AsyncGenerator[Sequence[Row]]:
        # A reader keeps the view that it began with, and holds up no writer.
        await self._file.rows("BEGIN")
        try:
            for kind, (select, _) in _TABLES.items():
                cursor = await self._file.in_thread(partial(self._file.db.execute, select))
                while rows := await self._file.in_thread(partial(cursor.fetchmany, _ROWS_AT_ONCE)):
                    yield list(starmap(kind, rows))
        finally:
            await self._file.in_thread(self._file.db.rollback)

    async def restore(self, batches: Iterable[Sequence[Row]]) -> None:
        run = self._file.db.execute

        def begin() -> None:
            filled = run("SELECT 1 FROM matches UNION ALL SELECT 1 FROM ledger LIMIT 1").fetchall()
            require_vacant(served=self._served(), filled=bool(filled))
            run("REPLACE INTO settings VALUES ('importing', 1)")

        def fill() -> None:
            begin()
            run("DELETE FROM nodes")
            run("REPLACE INTO settings VALUES ('downtime', 0)")
            for rows in batches:
                for row in rows:
                    run(_TABLES[type(row)][1], astuple(row))
            run("DELETE FROM settings WHERE name = 'importing'")

        # The mark goes in on its own, or an interruption would leave an empty store to be served.
        await self._file.transaction(begin)
        await self._file.transaction(fill)

    async def forget(self, matches: Sequence[str]) -> None:
        def forget() -> None:
            run = self._file.db.execute
            for match in matches:
                if run("DELETE FROM matches WHERE id = ? AND due IS NULL", [match]).rowcount:
                    for table in ("log", "chunks", "cards"):
                        run(f"DELETE FROM {table} WHERE match = ?", [match])

        await self._file.transaction(forget)

    async def rosters(self) -> AsyncIterator[tuple[str, bytes]]:
        sql, after = "SELECT id, roster FROM matches WHERE id > ? ORDER BY id LIMIT ?", ""
        while rows := await self._file.rows(sql, after, _ROWS_AT_ONCE):
            for after, roster in rows:
                yield after, roster

    async def digests(self) -> set[str]:
        return set(await self._file.column("SELECT digest FROM contents"))

    async def forget_contents(self, digests: Collection[str]) -> None:
        for digest in digests:
            await self._file.rows("DELETE FROM contents WHERE digest = ?", digest)

    def _served(self) -> bool:
        sql = "SELECT 1 FROM nodes WHERE alive > 0 AND beat + alive > ?"
        return bool(self._file.db.execute(sql, [time.time() * 1000]).fetchall())
