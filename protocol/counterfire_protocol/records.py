"""A match's history, as stores and replay files hold it. Each record starts with its format."""

from collections.abc import Iterable, Iterator
from typing import Any, Final, NamedTuple

import msgpack
import msgspec
import zstandard

from counterfire_protocol.acts import RefereeCommand
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.designs import Purchase
from counterfire_protocol.orders import Order
from counterfire_protocol.replies import Result

FORMAT: Final = 3
COMMAND: Final = 0
WINDOW: Final = 1
CHANGES: Final = 2  # to the state, since the last window; these never enter a chunk
TALK: Final = 8  # chat and markers, which are no part of the history either
UNSEALED: Final = CHANGES, TALK

# Far above any real chunk; it keeps a damaged replay file from filling the memory.
_MOST_INFLATED: Final = 128 * 1024 * 1024

deflate: Final = zstandard.ZstdCompressor(level=1, write_checksum=True).compress


class FormatError(Exception):
    """Stored bytes that this version cannot read."""


class CommandRecord(NamedTuple):
    """A seat's message as it took effect, with its acknowledgement.

    `refused` has the order for each refusal in `ack`, or None for one that was malformed. If the
    player `left` before the start, the record says only that the seat's units were dealt again.
    A referee's command is the `deed`.
    """

    seat: int
    id: int
    orders: list[Order]
    ready: bool
    resigned: bool
    ack: bytes
    undo: bool = False
    force: list[Purchase] | None = None
    refused: list[Order | None] | None = None
    left: bool = False
    deed: RefereeCommand | None = None


class WindowRecord(NamedTuple):
    """The packed frames that opened `window` and the mark after them, for each side; the truth."""

    window: int
    marks: list[int]
    frames: list[bytes]
    truth: list[Any]
    result: Result | None


Record = CommandRecord | WindowRecord


class _Head(msgspec.Struct, array_like=True):
    format: Any
    kind: Any


_read_head: Final = msgspec.msgpack.Decoder(_Head).decode


def versioned(*fields: object) -> bytes:
    return pack((FORMAT, *fields))


def fields_of(stored: bytes) -> list[Any]:
    return _current(unpack(stored))


def kind_of(record: bytes) -> int:
    """Its other fields are skipped, which is far quicker than reading them."""
    head = _read_head(record)
    return int(_current([head.format, head.kind])[0])


def split_records(entries: Iterable[bytes]) -> list[bytes]:
    """Each entry of a log holds all the records of one write."""
    records = []
    unpacker = msgpack.Unpacker()
    for entry in entries:
        base = start = unpacker.tell()
        unpacker.feed(entry)
        while start < base + len(entry):
            unpacker.skip()
            records.append(entry[start - base : unpacker.tell() - base])
            start = unpacker.tell()
    return records


def read_records(packed: Iterable[bytes]) -> Iterator[Record]:
    unpacker = msgpack.Unpacker()
    for data in packed:
        unpacker.feed(data)
        for record in unpacker:
            kind, *fields = _current(record)
            if kind not in UNSEALED:
                yield CommandRecord(*fields) if kind == COMMAND else WindowRecord(*fields)


def inflate(chunk: bytes, most: int = _MOST_INFLATED) -> bytes:
    if not 0 <= zstandard.frame_content_size(chunk) <= most:
        raise FormatError("it unpacks to more than any real match does")
    return zstandard.decompress(chunk)


def _current(record: list[Any]) -> list[Any]:
    if record[0] != FORMAT:
        raise FormatError(
            f"it was stored in format {record[0]}, and this version reads only {FORMAT}"
        )
    return record[1:]
