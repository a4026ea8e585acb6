"""What the server asks of a store. A store keeps bytes, and knows nothing of the game."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final, Protocol

from counterfire_server.store.archive import Archive
from counterfire_server.store.write import Write as Write

# A new store takes this many shards and keeps the number for good.
SHARDS: Final = 16

Entries = dict[str, bytes]
Changes = Mapping[str, bytes | None]  # None stands for no entry


class StoreError(Exception):
    """The store is down or full. Every call can safely be made again."""


class UnsafeStoreError(Exception):
    """The store is set up so that it could lose matches."""


class LeasedError(Exception):
    """A node that is still alive owns the match."""


@dataclass(slots=True)
class Stored:
    """A match as the store has it. `due` has been put back by the time it spent without a node."""

    writes: int
    due: int | None
    roster: bytes
    state: bytes
    log: list[bytes]
    chunks: int
    last_chunk: bytes | None
    adopted: bool = False  # it was another node's, and not asleep


class Ledger(Protocol):
    """Everything outside a match, as entries in the order of their keys. No value is empty."""

    async def read(self, keys: Sequence[str]) -> list[bytes | None]: ...

    async def scan(self, prefix: str, after: str | None, limit: int) -> list[tuple[str, bytes]]:
        """The first entries under a prefix. Their keys, like `after`, leave the prefix out."""

    async def count(self, prefix: str, before: str | None = None) -> int: ...

    async def swap(self, expected: Changes, changes: Changes) -> bool:
        """Make all of the changes if the ledger holds what is expected, and otherwise none."""


class Store(Protocol):
    """A lease is a node's id, a colon and a random token. It lasts while the node keeps beating."""

    shards: int
    ledger: Ledger
    archive: Archive

    async def open(self) -> None: ...

    async def close(self) -> None: ...

    async def beat(self, node: str, alive_ms: int, stopped_ms: int = 0) -> bool:
        """Keep all of a node's leases for this much longer, and say whether to look for `orphans`.

        0 gives them up. An heir puts clocks back to the last beat, less its `stopped_ms`.
        """

    async def orphans(self) -> tuple[list[str], list[str]]:
        """The live nodes in order, and the awake matches of any other.

        Dead nodes that hold none are forgotten.
        """

    async def roll_call(self, node: str, entry: bytes) -> Entries:
        """Each live node's entry, with this one among them if it is alive. The rest are deleted."""

    async def probe(self) -> None:
        """Fail if a commit would, where a beat would not."""

    async def nearly_full(self) -> bool:
        """Whether the room that is left should be kept for the matches that have begun."""

    async def roster(self, match: str) -> bytes | None:
        """Look at a match without taking it."""

    async def owner(self, match: str) -> str | None:
        """The live node that holds a match. One that is over, asleep or unknown has none."""

    async def claim(self, match: str, lease: str) -> Stored | None:
        """Take a match, shutting out every earlier lease. One that is over needs no lease."""

    async def commit(self, writes: list[Write]) -> list[bool]:
        """Whether each is stored, of at most one for a match. Repeating one changes nothing."""

    async def due(self, before: int) -> list[str]:
        """The matches that are awake, and need a node by this time."""

    async def rest(self, node: str, leases: Mapping[str, str]) -> None:
        """Put to sleep each of these matches that still has its lease. Any node can claim it.

        Its deadline is put back only by the time for which no node at all is alive.
        """

    async def sleepers(self, node: str, before: int, most: int) -> list[str]:
        """The first of those asleep that need a node by this time: about `most` of them."""

    async def cards(self) -> Entries:
        """Some of the outbox, by match: all of it, if it is small."""

    async def filed(self, cards: Entries) -> None:
        """Take these out of the outbox. Any that has been replaced since stays there."""

    async def chunk(self, match: str, index: int) -> bytes | None: ...

    async def keep_content(self, digest: str, content: bytes) -> None:
        """Store a scenario, map and catalogue once for all the matches that use them."""

    async def content(self, digest: str) -> bytes | None: ...


def spread(match: str) -> int:
    """The number from which a match's shard and tick slot come."""
    return zlib.crc32(match.encode())


def refiled(before: Entries, after: Entries) -> dict[str, bytes | None]:
    """The changes that turn one set of entries into another."""
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    return dict.fromkeys(before.keys() - after.keys()) | changed


def end_of(prefix: str) -> str:
    """The first key after all those under a prefix."""
    return prefix[:-1] + chr(ord(prefix[-1]) + 1) if prefix else chr(0x10FFFF)
