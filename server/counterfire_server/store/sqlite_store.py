"""The store in one SQLite file, so that a first run needs no service."""

import shutil
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from counterfire_server.store.archive import Archive
from counterfire_server.store.formats import FORMAT, require_format
from counterfire_server.store.interface import SHARDS, Entries, LeasedError, Ledger, Stored, Write
from counterfire_server.store.liveness import Pulse, after_beat, seems_alive
from counterfire_server.store.queued_ledger import QueuedLedger
from counterfire_server.store.sqlite_archive import SqliteArchive
from counterfire_server.store.sqlite_file import SqliteFile
from counterfire_server.store.sqlite_ledger import SqliteLedger

_CARDS_AT_ONCE: Final = 256
_SPARE_BYTES: Final = 256 * 1024 * 1024

_SCHEMA: Final = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS nodes (
    id TEXT PRIMARY KEY, beat INTEGER NOT NULL, alive INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS addresses (node TEXT PRIMARY KEY, entry BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS contents (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS matches (
    id TEXT PRIMARY KEY, lease TEXT NOT NULL, writes INTEGER NOT NULL, due INTEGER,
    roster BLOB, state BLOB);
-- A match that sleeps has no lease, and its `due` is its deadline less the downtime until then.
CREATE INDEX IF NOT EXISTS matches_awake ON matches (due) WHERE due IS NOT NULL AND lease != '';
CREATE INDEX IF NOT EXISTS matches_asleep ON matches (due) WHERE lease = '';
INSERT OR IGNORE INTO settings VALUES ('downtime', 0);
CREATE TABLE IF NOT EXISTS log (n INTEGER PRIMARY KEY, match TEXT NOT NULL, data BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS log_match ON log (match);
CREATE TABLE IF NOT EXISTS chunks (
    match TEXT NOT NULL, n INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (match, n));
CREATE TABLE IF NOT EXISTS cards (match TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS ledger (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
"""
_FIRST_SETTINGS: Final = """
INSERT INTO settings SELECT * FROM (VALUES ('shards', ?), ('format', ?))
WHERE NOT EXISTS (SELECT 1 FROM settings WHERE name = 'shards')
"""


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._file = SqliteFile(path)
        self.ledger: Ledger = QueuedLedger(SqliteLedger(self._file))
        self.archive: Archive = SqliteArchive(self._file)
        self.shards = SHARDS

    async def open(self) -> None:
        await self._file.open(_SCHEMA)
        await self._file.rows(_FIRST_SETTINGS, SHARDS, FORMAT)
        settings = dict(await self._file.rows("SELECT name, value FROM settings"))
        require_format(settings.get("format"))
        self.shards = settings["shards"]

    async def close(self) -> None:
        await self._file.close()

    async def beat(self, node: str, alive_ms: int, stopped_ms: int = 0) -> bool:
        def beat() -> bool:
            db, now = self._file.db, _now()
            db.execute("UPDATE settings SET value = ? WHERE name = 'downtime'", [self._downtime()])
            # Here beats fail when commits do, so only the last one needs `stopped_ms`.
            at = now if alive_ms else now - stopped_ms
            pulses = after_beat(self._pulses(), node, at, alive_ms)
            db.executemany("REPLACE INTO nodes VALUES (?, ?, ?)", [(n, *pulses[n]) for n in pulses])
            lately = now - alive_ms // 4  # its players get this long to come back first
            return alive_ms > 0 and not all(pulse.lives_at(lately) for pulse in pulses.values())

        return await self._file.transaction(beat)

    async def orphans(self) -> tuple[list[str], list[str]]:
        def orphans() -> tuple[list[str], list[str]]:
            db, now, pulses = self._file.db, _now(), self._pulses()
            live = sorted(node for node, pulse in pulses.items() if pulse.lives_at(now))
            if not live:  # the last beat is where the downtime starts
                return [], []
            sql = "SELECT id, lease FROM matches WHERE due IS NOT NULL AND lease != '' ORDER BY due"
            owners = {match: lease.partition(":")[0] for match, lease in db.execute(sql)}
            spent = pulses.keys() - {*live, *owners.values()}
            db.executemany("DELETE FROM nodes WHERE id = ?", [(node,) for node in spent])
            return live, [match for match, owner in owners.items() if owner not in live]

        return await self._file.transaction(orphans)

    async def roll_call(self, node: str, entry: bytes) -> Entries:
        def roll_call() -> Entries:
            run, live = self._file.db.execute, "(SELECT id FROM nodes WHERE beat + alive > ?)"
            run(
                f"INSERT OR IGNORE INTO addresses SELECT id, ? FROM {live} WHERE id = ?",
                [entry, _now(), node],
            )
            run(f"DELETE FROM addresses WHERE node NOT IN {live}", [_now()])
            return dict(run("SELECT * FROM addresses"))

        return await self._file.transaction(roll_call)

    async def probe(self) -> None:
        """Here a beat needs the disk as a commit does."""

    async def nearly_full(self) -> bool:
        disk = await self._file.in_thread(lambda: shutil.disk_usage(self._file.path.parent))
        # Deleting matches does not shrink the file, but leaves pages for new ones.
        (reusable,) = await self._file.column(
            "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
        )
        return disk.free + int(reusable) < _SPARE_BYTES

    async def roster(self, match: str) -> bytes | None:
        found = await self._file.column("SELECT roster FROM matches WHERE id = ?", match)
        return found[0] if found else None

    async def owner(self, match: str) -> str | None:
        found = await self._file.column(
            "SELECT id FROM nodes WHERE beat + alive > ? AND id = (SELECT"
            " substr(lease, 1, instr(lease, ':') - 1) FROM matches WHERE id = ? AND due NOT NULL)",
            _now(),
            match,
        )
        return found[0] if found else None

    async def claim(self, match: str, lease: str) -> Stored | None:
        return await self._file.transaction(lambda: self._claim(match, lease))

    async def commit(self, writes: list[Write]) -> list[bool]:
        return await self._file.transaction(lambda: [self._write(write) for write in writes])

    async def due(self, before: int) -> list[str]:
        return await self._file.column(
            "SELECT id FROM matches WHERE due <= ? AND lease != ''", before
        )

    async def rest(self, node: str, leases: Mapping[str, str]) -> None:
        def rest() -> None:
            down = self._downtime()
            self._file.db.executemany(
                "UPDATE matches SET lease = '', due = due - ?"
                " WHERE id = ? AND lease = ? AND due IS NOT NULL",
                [(down, match, lease) for match, lease in leases.items()],
            )

        await self._file.transaction(rest)

    async def sleepers(self, node: str, before: int, most: int) -> list[str]:
        def sleepers() -> list[str]:
            sql = "SELECT id FROM matches WHERE lease = '' AND due <= ? ORDER BY due LIMIT ?"
            return [m for (m,) in self._file.db.execute(sql, [before - self._downtime(), most])]

        return await self._file.in_thread(sleepers)

    async def cards(self) -> Entries:
        return dict(await self._file.rows("SELECT * FROM cards LIMIT ?", _CARDS_AT_ONCE))

    async def filed(self, cards: Entries) -> None:
        sql = "DELETE FROM cards WHERE match = ? AND data = ?"
        await self._file.transaction(lambda: self._file.db.executemany(sql, cards.items()))

    async def chunk(self, match: str, index: int) -> bytes | None:
        found = await self._file.column(
            "SELECT data FROM chunks WHERE match = ? AND n = ?", match, index
        )
        return found[0] if found else None

    async def keep_content(self, digest: str, content: bytes) -> None:
        await self._file.rows("INSERT OR IGNORE INTO contents VALUES (?, ?)", digest, content)

    async def content(self, digest: str) -> bytes | None:
        found = await self._file.column("SELECT data FROM contents WHERE digest = ?", digest)
        return found[0] if found else None

    def _pulses(self) -> dict[str, Pulse]:
        rows = self._file.db.execute("SELECT * FROM nodes")
        return {node: Pulse(*pulse) for node, *pulse in rows}

    def _downtime(self) -> int:
        """For how long no node has been alive, in all, counting an outage that has yet to end."""
        noted, last, until = self._file.db.execute(
            "SELECT value, (SELECT max(beat) FROM nodes), (SELECT max(beat + alive) FROM nodes)"
            " FROM settings WHERE name = 'downtime'"
        ).fetchone()
        now = _now()
        return int(noted if last is None or now < until else noted + now - last)

    def _claim(self, match: str, lease: str) -> Stored | None:
        run = self._file.db.execute
        row = run("SELECT lease, writes, due, roster, state FROM matches WHERE id = ?", [match])
        if not (head := row.fetchone()):
            return None
        old_lease, writes, due, roster, state = head
        adopted = False
        if due is not None:
            owner, claimer = old_lease.partition(":")[0], lease.partition(":")[0]
            adopted = owner not in ("", claimer)
            pulses, now = self._pulses(), _now()
            if not old_lease:
                due += self._downtime()
            elif owner in pulses and owner != claimer:
                if seems_alive(pulses[owner], pulses.get(claimer), now):
                    raise LeasedError(match)
                due += max(now - pulses[owner].beat, 0)
            run("UPDATE matches SET lease = ?, due = ? WHERE id = ?", [lease, due, match])
        log = [data for (data,) in run("SELECT data FROM log WHERE match = ? ORDER BY n", [match])]
        last = run(
            "SELECT n + 1, data FROM chunks WHERE match = ? ORDER BY n DESC LIMIT 1", [match]
        )
        chunks, last_chunk = last.fetchone() or (0, None)
        return Stored(writes, due, roster, state, log, chunks, last_chunk, adopted)

    def _write(self, write: Write) -> bool:
        run = self._file.db.execute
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
        if write.card is not None:
            run("REPLACE INTO cards VALUES (?, ?)", [match, write.card])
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


def _now() -> int:
    return time.time_ns() // 1_000_000
