"""A match's past, told from its stored frames and truth. No turn is run again."""

from collections.abc import Iterator
from typing import Final, cast

import msgpack
import zstandard

from counterfire_protocol.codec import Raw
from counterfire_protocol.gallery import WINDOWS_A_PART
from counterfire_protocol.records import WINDOW, CommandRecord, WindowRecord, inflate, read_records
from counterfire_protocol.replays import past_commands
from counterfire_server.matches.journal import WINDOWS_A_CHUNK

_COMMAND_BYTES_A_WINDOW: Final = 256 * 1024


def review_parts(windows: int) -> int:
    return max(-(-windows // WINDOWS_A_PART), 1)


def chunk_of(part: int) -> int:
    return part * WINDOWS_A_PART // WINDOWS_A_CHUNK


def share_of(chunk: bytes) -> int:
    """The bytes for which a part is charged: each reads through its whole chunk."""
    return zstandard.frame_content_size(chunk) * WINDOWS_A_PART // WINDOWS_A_CHUNK


def span_of(part: int, windows: int) -> range:
    """The windows in a part, counting from 1."""
    return range(part * WINDOWS_A_PART + 1, min((part + 1) * WINDOWS_A_PART, windows) + 1)


def read_part(chunk: bytes, wanted: range) -> list[dict[str, object]]:
    return [past for _, past in past_windows(inflate(chunk), wanted)]


def past_windows(packed: bytes, wanted: range) -> Iterator[tuple[int, dict[str, object]]]:
    """Orders can far outweigh the windows' records, so the rest are passed over unread."""
    unpacker = msgpack.Unpacker()
    unpacker.feed(packed)
    opened = listed = 0  # where this window's commands begin, and where those that fit end
    while (start := unpacker.tell()) < len(packed):
        fields = unpacker.read_array_header()
        _, kind, number = unpacker.unpack(), unpacker.unpack(), unpacker.unpack()
        for _ in range(fields - 3):
            unpacker.skip()
        end = unpacker.tell()
        if kind != WINDOW:
            listed = end if end - opened <= _COMMAND_BYTES_A_WINDOW else listed
            continue
        if number in wanted:
            *commands, record = read_records([packed[opened:listed], packed[start:end]])
            assert isinstance(record, WindowRecord)
            past = {
                "frames": [Raw(frames) for frames in record.frames],
                "facts": record.truth,
                "commands": past_commands(cast(list[CommandRecord], commands)),
                **({"cut": True} if listed < start else {}),
            }
            yield number, past
        opened = listed = end
