"""A finished match, told from its stored frames and truth. No turn is run again."""

from typing import Final

from counterfire_protocol.codec import Raw, pack
from counterfire_server.matches.journal import WINDOWS_A_CHUNK
from counterfire_server.matches.records import WindowRecord, inflate, read_records

# Few enough that a part of a very large battle still fits in a client's outbox.
WINDOWS_A_PART: Final = 4


def review_parts(windows: int) -> int:
    return -(-windows // WINDOWS_A_PART)


def chunk_of(part: int) -> int:
    return part * WINDOWS_A_PART // WINDOWS_A_CHUNK


def review_message(request_id: int, part: int, parts: int, chunk: bytes) -> bytes:
    windows = [
        {"frames": [Raw(frames) for frames in record.frames], "facts": record.truth}
        for record in read_records([inflate(chunk)])
        if isinstance(record, WindowRecord) and (record.window - 1) // WINDOWS_A_PART == part
    ]
    return pack({"type": "review", "id": request_id, "parts": parts, "windows": windows})
