"""What a match has yet to store, and the stretch of its history that it keeps at hand."""

from collections.abc import Callable, Iterator
from typing import Final

from counterfire_server.matches.records import (
    CHANGES,
    Record,
    WindowRecord,
    deflate,
    fields_of,
    inflate,
    read_records,
)
from counterfire_server.store.interface import Stored, Write

# Counted in windows, not bytes: otherwise how far back a resume reached would show how busy the
# enemy had been.
WINDOWS_A_CHUNK: Final = 16


class Journal:
    """Changes gather in one write while the write before it is on its way to the store."""

    def __init__(self, match: str, lease: str, stored: Stored | None = None) -> None:
        self._match = match
        self._lease = lease
        self.on_staged: Callable[[], object] = lambda: None
        self._staged: Write | None = None
        self.taken = self.committed = stored.writes if stored else 0
        self.chunks = stored.chunks if stored else 0
        self._last_chunk = stored.last_chunk if stored else None
        self._log = [r for r in stored.log if fields_of(r)[0] != CHANGES] if stored else []

    @property
    def settled(self) -> bool:
        return self._staged is None and self.committed == self.taken

    def staged(self) -> Write:
        """The write that is gathering. It is stored once `committed` passes its `after`."""
        if self._staged is None:
            self._staged = Write(self._match, self._lease, self.taken, None, [], [])
            self.on_staged()
        return self._staged

    def add(self, record: bytes) -> Write:
        write = self.staged()
        write.records.append(record)
        self._log.append(record)
        return write

    def seal(self, window: int, *, last: bool) -> bool:
        """As a window opens, turn the log into a chunk if it is time to, and say whether."""
        sealing = last or window % WINDOWS_A_CHUNK == 0
        if sealing:
            write = self.staged()
            self._last_chunk = deflate(b"".join(self._log))
            write.chunks.append(self._last_chunk)
            write.records = []
            self.chunks += 1
            self._log = []
        return sealing

    def take(self, due: int | None) -> Write:
        write = self.staged()
        write.due = due
        self._staged = None
        self.taken += 1
        return write

    def recent(self) -> Iterator[Record]:
        """The last chunk and the log, oldest first."""
        earlier = inflate(self._last_chunk) if self._last_chunk else b""
        return read_records([earlier, *self._log])

    def recent_windows(self) -> list[WindowRecord]:
        return [record for record in self.recent() if isinstance(record, WindowRecord)]
