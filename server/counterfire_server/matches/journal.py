"""What a match has yet to store, and the stretch of its history that it keeps at hand."""

from collections import deque
from collections.abc import Callable
from typing import Final

from counterfire_protocol.records import (
    UNSEALED,
    WindowRecord,
    deflate,
    kind_of,
    read_records,
    split_records,
)
from counterfire_server.store.interface import Stored
from counterfire_server.store.write import Write

# A resume reaches back this far too. Counted in bytes, that would show how busy the enemy had been.
WINDOWS_A_CHUNK: Final = 16


def _trimmed(data: bytes) -> bytes:
    """A copy. The packer and the compressor return bytes that keep all the room they might need."""
    return b"".join([data, b""])


class Journal:
    """Changes gather in one write while the write before it is on its way to the store."""

    def __init__(self, match: str, lease: str, stored: Stored | None = None) -> None:
        self._match = match
        self.lease = lease
        self.on_staged: Callable[[], object] | None = None
        self._staged: Write | None = None
        self.taken = self.committed = stored.writes if stored else 0
        self.chunks = stored.chunks if stored else 0
        self._windows: deque[bytes] = deque(maxlen=WINDOWS_A_CHUNK)
        logged = split_records(stored.log) if stored else []
        self._log = [record for record in logged if kind_of(record) not in UNSEALED]
        self._opened = len(self._log)  # where the commands that have yet to be joined begin
        self._due: int | None = None  # in the last write

    @property
    def settled(self) -> bool:
        return self._staged is None and self.committed == self.taken

    def staged(self) -> Write:
        """The write that is gathering. It is stored once `committed` passes its `after`."""
        if self._staged is None:
            self._staged = Write(self._match, self.lease, self.taken, None)
            if self.on_staged is not None:
                self.on_staged()
        return self._staged

    def add(self, record: bytes) -> Write:
        write = self.staged()
        write.records.append(record)
        self._log.append(record)
        return write

    def add_window(self, record: bytes) -> Write:
        commands = b"".join(self._log[self._opened :])
        del self._log[self._opened :]
        self._log.append(commands)
        record = _trimmed(record)
        self.remember(record)
        write = self.add(record)
        self._opened = len(self._log)
        return write

    def unsealed(self) -> bytes:
        """The records since the last chunk."""
        return b"".join(self._log)

    def remember(self, window_record: bytes) -> None:
        self._windows.append(window_record)

    def seal(self, window: int, *, last: bool) -> bool:
        """As a window opens, turn the log into a chunk if it is time to, and say whether."""
        sealing = last or window % WINDOWS_A_CHUNK == 0
        if sealing:
            write = self.staged()
            write.chunks.append(_trimmed(deflate(self.unsealed())))
            write.records = []
            self.chunks += 1
            self._log, self._opened = [], 0
        return sealing

    def take(self, due: int | None) -> Write:
        write = self.staged()
        write.same_due = due is not None and due == self._due
        write.due = self._due = due
        if len(write.records) > 1:  # a store's work is mostly for each entry, not for each byte
            write.records = [b"".join(write.records)]
        self._staged = None
        self.taken += 1
        return write

    def recent_windows(self, most: int = WINDOWS_A_CHUNK) -> list[WindowRecord]:
        latest = list(self._windows)[-most:]
        return [r for r in read_records(latest) if isinstance(r, WindowRecord)]
