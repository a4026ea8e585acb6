"""Export files: a line that names the version, blocks of rows, and the SHA-256 of all that.

A block is its length in four bytes, then a zstd frame of msgpack. The last block is empty.
"""

import hashlib
import os
import re
from collections import Counter
from collections.abc import AsyncIterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO, Final

import msgspec
from zstandard import ZstdError

from counterfire_protocol.records import FORMAT, FormatError, deflate, inflate
from counterfire_server.store.archive import Row

VERSION: Final = 1
_FIRST_LINE: Final = re.compile(rb"counterfire export (\d{1,9}), format (\d{1,9})\n")
_BLOCK_BYTES: Final = 256 * 1024  # before it is compressed; a block ends with the row that fills it
_MOST_BLOCK_BYTES: Final = 128 * 1024 * 1024
_ROWS: Final = msgspec.msgpack.Decoder(list[Row])

Tally = Counter[type[Row]]


async def write_export(batches: AsyncIterable[Sequence[Row]], path: Path) -> Tally:
    tally: Tally = Counter()
    digest = hashlib.sha256()
    block: list[msgspec.Raw] = []
    size = 0
    with _whole_or_not_at_all(path) as file:

        def put(data: bytes) -> None:
            digest.update(data)
            file.write(data)

        def put_block() -> None:
            data = deflate(msgspec.msgpack.encode(block))
            put(len(data).to_bytes(4) + data)
            block.clear()

        put(b"counterfire export %d, format %d\n" % (VERSION, FORMAT))
        async for rows in batches:
            tally.update(map(type, rows))
            for row in rows:
                block.append(msgspec.Raw(msgspec.msgpack.encode(row)))
                size += len(block[-1])
                if size >= _BLOCK_BYTES:
                    put_block()
                    size = 0
        put_block()
        put(bytes(4))
        file.write(digest.digest())
    return tally


def read_export(file: BinaryIO) -> Iterator[list[Row]]:
    """Only at the end is the file known to be whole. Raises `FormatError` if it is not."""
    file.seek(0)
    line = file.readline(64)
    if not (versions := _FIRST_LINE.fullmatch(line)):
        raise FormatError("it is not a file that `counterfire admin export` wrote")
    if int(versions[1]) > VERSION or int(versions[2]) > FORMAT:
        raise FormatError("a newer version of Counterfire wrote it, so upgrade this one")
    if int(versions[2]) < FORMAT:
        raise FormatError(f"it is in format {int(versions[2])}; this version reads only {FORMAT}")
    digest = hashlib.sha256(line)

    def take(size: int) -> bytes:
        data = file.read(size)
        if len(data) < size:
            raise FormatError("it is cut short, or damaged")
        digest.update(data)
        return data

    while size := int.from_bytes(take(4)):
        if size > _MOST_BLOCK_BYTES:
            raise FormatError("it is damaged")
        yield _rows(take(size))
    if digest.digest() != take(digest.digest_size) or file.read(1):
        raise FormatError("it is damaged")


def check_export(file: BinaryIO) -> Tally:
    return Counter(type(row) for rows in read_export(file) for row in rows)


def _rows(block: bytes) -> list[Row]:
    try:
        return _ROWS.decode(inflate(block, _MOST_BLOCK_BYTES))
    except (FormatError, ZstdError, msgspec.DecodeError, UnicodeError):
        raise FormatError("it is damaged") from None


@contextmanager
def _whole_or_not_at_all(path: Path) -> Iterator[BinaryIO]:
    # Only its owner can read what `mkstemp` makes, and an export holds every match's secret.
    descriptor, draft = mkstemp(".partial", f".{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
